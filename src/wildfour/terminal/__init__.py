"""The terminal clients, for a table in this process or on a server."""
