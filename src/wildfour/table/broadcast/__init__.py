"""Builds the messages for each device, and collects a table's output."""
