"""What a seat can deduce about hidden cards, and sampling of them."""
