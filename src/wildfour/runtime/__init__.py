"""Who acts next, and the loop over a round."""
