"""The Python API over the kernel: rules, rounds, views, matches, events and records."""
