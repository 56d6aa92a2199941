"""Runs a table on an event loop, and connects it to storage and to clients."""
