"""Computes when moves and timeouts are due. It applies none of them."""
