"""Persistence: the server's SQLite or PostgreSQL database, and the terminal's files."""
