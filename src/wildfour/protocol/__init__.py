"""Wire messages and requests, with no logic."""
