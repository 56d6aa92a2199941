"""Observations, masks, action IDs and rewards: shared by environments, policy bots and datasets."""
