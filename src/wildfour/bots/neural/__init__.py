"""The networks and features of `expert` and `master`."""
