"""The HTTP and WebSocket server, which hosts live tables and stores them in a database."""
