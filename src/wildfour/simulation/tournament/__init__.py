"""Round robins on duplicate deals, with Bradley-Terry ratings."""
