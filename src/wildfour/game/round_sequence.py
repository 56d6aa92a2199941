"""The rounds and scores of a match. `match.Match` extends it with saving and loading."""

from collections.abc import Sequence

from wildfour.game.cards import Card
from wildfour.game.errors import IllegalAction
from wildfour.game.limits import Target
from wildfour.game.match_history import EMPTY_HISTORY
from wildfour.game.ranking import list_team_seats, rank_match
from wildfour.game.round import Round
from wildfour.game.rules import Rules
from wildfour.game.seeds import validate_seed
from wildfour.game.state_builder import create_empty_state
from wildfour.game.validation import normalize_name, validate_int
from wildfour.kernel.scoring import find_winner_by_score, get_match_winner, get_next_dealer
from wildfour.kernel.state import NOBODY, State

_MAX_SCORE = 2**31 - 1


class RoundSequence:
    """Consecutive rounds of one match, with none dealt initially. `scores` precede the first."""

    def __init__(
        self,
        players: int,
        rules: Rules,
        target: Target,
        seed: int | None,
        names: Sequence[str] | None,
        scores: Sequence[int] | None,
    ) -> None:
        state = create_empty_state(players, rules, target)  # Validates the three arguments.
        self.players, self.rules, self.target = state.players, rules, state.target or None
        self.seed = validate_seed(seed)
        for parameter, values in (("names", names), ("scores", scores)):
            if values is not None and (isinstance(values, str) or len(values) != players):
                raise ValueError(
                    f"{parameter} must have one entry for each of the {players} seats."
                )
        self.names = None if names is None else tuple(map(normalize_name, names))
        self._initial_scores = _validate_scores(state, rules, scores or [0] * self.players)
        self.rounds: list[Round] = []
        self._first_round_number = 1
        self._earlier_event_logs = EMPTY_HISTORY

    @property
    def round(self) -> Round:
        """The round in play, or the one that has just ended."""
        return self.rounds[-1]

    @property
    def round_number(self) -> int:
        """The 1-based number of `round`."""
        return self._first_round_number + len(self.rounds) - 1

    @property
    def scores(self) -> tuple[int, ...]:
        return self.round.scores if self.rounds else self._initial_scores

    @property
    def winner(self) -> int | None:
        """The first of `winners`."""
        seat = get_match_winner(self.round.state)
        return None if seat == NOBODY else seat

    @property
    def winners(self) -> tuple[int, ...]:
        """Every seat that has won the match, in ascending order. Empty until it ends."""
        return list_team_seats(self.round.state, get_match_winner(self.round.state))

    @property
    def ranks(self) -> tuple[int, ...]:
        """Each seat's rank by score, from 1. A single round has the ranks of that round."""
        return rank_match(self.round.state)

    def deal(self, *, secret: bytes | None = None) -> Round:
        """Start the next round. Pass `secret` if its hash has already been published."""
        return self.deal_round(*self.get_next_deal(), secret, ())

    def get_next_deal(self) -> tuple[int, int]:
        """Return the next round's number and dealer."""
        if self.round.winner is None:
            raise IllegalAction("round_in_play", "Finish this round before dealing the next.")
        if self.winner is not None:
            raise IllegalAction("match_over", "The match is over.")
        return self.round_number + 1, get_next_dealer(self.round.state)

    def deal_round(
        self,
        round_number: int,
        dealer: int | None,
        secret: bytes | None,
        forced_cards: Sequence[Card],
    ) -> Round:
        """Deal and append a round. `forced_cards` are drawn first."""
        state = create_empty_state(self.players, self.rules, self.target)
        state.scores[: self.players] = self.scores
        earlier_event_logs = self._earlier_event_logs
        if self.rounds:
            earlier_event_logs = earlier_event_logs.with_round(self.round.event_log)
        game = Round.deal_in_match(
            state,
            self.rules,
            earlier_event_logs,
            seed=self.seed,
            round_number=round_number,
            dealer=dealer,
            secret=secret,
            forced_cards=forced_cards,
        )
        self._first_round_number = round_number - len(self.rounds)
        self._earlier_event_logs = earlier_event_logs
        self.rounds.append(game)
        return game


def _validate_scores(state: State, rules: Rules, scores: Sequence[int]) -> tuple[int, ...]:
    """Write `scores` to the empty `state`, and return them if a round could follow them."""
    # Under `lowest`, a tie continues the match past its target.
    can_exceed_target = state.target and rules.scoring == "lowest"
    max_score = _MAX_SCORE if can_exceed_target else max(state.target - 1, 0)
    scores = tuple(validate_int("A score", score, 0, max_score) for score in scores)
    state.scores[: state.players] = scores
    for seat, score in enumerate(scores):
        if any(scores[member] != score for member in list_team_seats(state, seat)):
            raise ValueError(f"Partners share a score, but scores is {list(scores)}.")
    if can_exceed_target and find_winner_by_score(state) != NOBODY:
        raise ValueError(f"The scores {list(scores)} have already ended a match to {state.target}.")
    return scores
