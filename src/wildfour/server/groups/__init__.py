"""The HTTP endpoints of groups. docs/groups.md specifies them."""
