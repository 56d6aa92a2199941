"""A table's state: the stored log, from which roster and match are rebuilt, and presence."""
