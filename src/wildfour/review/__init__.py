"""Hints during a round, and reviews of played rounds."""

from wildfour.review.hints import Hint, hint
from wildfour.review.levels import fit_level
from wildfour.review.mistakes import Mistake
from wildfour.review.rounds import Review, review_round

__all__ = ["Hint", "Mistake", "Review", "fit_level", "hint", "review_round"]
