"""Drawing on a `Canvas` of character cells. This package performs no I/O."""
