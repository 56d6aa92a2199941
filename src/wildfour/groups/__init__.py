"""Lasting groups of players: their members, credentials, history and standings."""
