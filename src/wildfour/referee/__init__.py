"""Settles arguments at a table with real cards: questions, their search, and rulings."""
