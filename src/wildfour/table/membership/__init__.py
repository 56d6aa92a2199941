"""Permissions, the host role, and the transfer of seats between devices."""
