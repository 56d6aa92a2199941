"""The client that lets a bot play a seat at a hosted table."""
