"""Training of the bots' weights: `python -m wildfour.training`. Play never imports it."""
