"""The public properties that `Round` and `View` share."""

from typing import Literal, get_args

from wildfour.game.cards import CARDS, Card, Color, decode_cards, decode_color
from wildfour.game.ranking import list_team_seats, rank_round
from wildfour.game.validation import validate_int
from wildfour.kernel.partners import get_partner
from wildfour.kernel.scoring import get_score_change
from wildfour.kernel.state import NOBODY, OVER, Public, get_discards

type Phase = Literal["turn", "drawn", "penalty", "naming", "over", "multiple"]
PHASES: tuple[Phase, ...] = get_args(Phase.__value__)  # In the kernel's order.


class Position:
    """Typed accessors for the kernel's public state. A subclass provides `_state`."""

    __slots__ = ()

    @property
    def _state(self) -> Public:
        raise NotImplementedError

    @property
    def players(self) -> int:
        return self._state.players

    @property
    def dealer(self) -> int:
        return self._state.dealer

    @property
    def turn(self) -> int:
        """The seat in turn. It stays on the winner when the round ends."""
        return self._state.turn

    @property
    def phase(self) -> Phase:
        """The decision that the seat in turn has to make, or `over`."""
        return PHASES[self._state.phase]

    @property
    def direction(self) -> int:
        """1 for clockwise (seats 0, 1, 2, ...), and -1 for anticlockwise."""
        return self._state.direction

    @property
    def top(self) -> Card:
        return CARDS[self._state.top]

    @property
    def color(self) -> Color | None:
        """The colour in force: None until one is named for a turned-up Wild."""
        return decode_color(self._state.color)

    @property
    def pending(self) -> int:
        """Penalty cards owed by the seat in turn."""
        return self._state.pending

    @property
    def counts(self) -> tuple[int, ...]:
        """The size of each hand."""
        return tuple(self._state.sizes[: self._state.players])

    @property
    def draw_count(self) -> int:
        return self._state.draw_count

    @property
    def discards(self) -> tuple[Card, ...]:
        """The cards under the top card, sorted."""
        return decode_cards(get_discards(self._state))

    @property
    def discard_count(self) -> int:
        return len(self.discards)

    @property
    def uncalled(self) -> int | None:
        """The seat that has not called Uno and can be caught."""
        seat = self._state.uncalled
        return None if seat == NOBODY else seat

    @property
    def jump_open(self) -> bool:
        """Whether a jump-in is legal for any seat that holds the top card's twin."""
        return self._state.jump_open

    def partner(self, seat: int) -> int | None:
        """Return the seat opposite `seat` under the `partners` option, and otherwise None."""
        partner = get_partner(self._state, validate_int("seat", seat, 0, self.players - 1))
        return None if partner == NOBODY else partner

    @property
    def winner(self) -> int | None:
        """The seat that went out."""
        seat = self._state.winner
        return None if seat == NOBODY else seat

    @property
    def winners(self) -> tuple[int, ...]:
        """`winner` and its partner, in ascending order. Empty until the round ends."""
        return list_team_seats(self._state, self._state.winner)

    @property
    def ranks(self) -> tuple[int, ...]:
        """Each seat's rank: 1 for `winners`, then by points left. Empty until the round ends."""
        return rank_round(self._state)

    @property
    def points(self) -> int:
        """What the round added to the winner's score: 0 until it ends."""
        return self._state.points

    @property
    def hand_points(self) -> tuple[int, ...]:
        """The points left in each hand: 0 until the round ends."""
        return tuple(self._state.hand_points[: self._state.players])

    @property
    def score_changes(self) -> tuple[int, ...]:
        """What the round added to each seat's score: 0 until it ends."""
        state = self._state
        return tuple(
            get_score_change(state, seat) if state.phase == OVER else 0
            for seat in range(state.players)
        )

    @property
    def scores(self) -> tuple[int, ...]:
        """The match's scores, with this round's points once it has ended."""
        return tuple(self._state.scores[: self._state.players])

    @property
    def target(self) -> int | None:
        """The score that ends the match, or None for a single round."""
        return self._state.target or None
