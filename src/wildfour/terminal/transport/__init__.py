"""Connections from a `Client` to a table, in this process or on a server."""
