"""The line-oriented client, for screen readers and pipes. It emits no escape sequences."""
