"""A match that can gain seats between rounds, and end before its target. A table plays one.

Neither adjustment changes a round, so each round's record is an ordinary one.
"""

from wildfour.game.match import Match
from wildfour.game.ranking import list_leaders


class AdjustableMatch(Match):
    is_final_round = False  # If true, `round` ends the match whatever the scores are.

    @property
    def winner(self) -> int | None:
        return next(iter(self.winners), None) if self.is_final_round else super().winner

    @property
    def winners(self) -> tuple[int, ...]:
        """After a final round, every seat of rank 1: tied seats share the win."""
        if self.is_final_round and self.round.winner is not None:
            return list_leaders(self.round.state)
        return super().winners

    @property
    def opening_score(self) -> int:
        """The score of the last rank, which gives a new seat a lead over no other seat."""
        return self.scores[self.ranks.index(max(self.ranks))]
