"""One page for each stage of a table: its content, and its key and click bindings."""
