"""The data of a view. `round.View` extends it with `sample`, which constructs a `Round`."""

from functools import cached_property

import msgspec

from wildfour.game.actions import Action, decode_legal_actions
from wildfour.game.cards import Card, decode_cards
from wildfour.game.event_decoding import decode_event_log
from wildfour.game.events import Event
from wildfour.game.match_history import MatchHistory
from wildfour.game.position import Position
from wildfour.game.rules import Rules
from wildfour.inference.memory_update import observe_history
from wildfour.jit.structs import copy_struct
from wildfour.kernel.cards import WILD_FOUR
from wildfour.kernel.illegal_reasons import IllegalReason, get_illegal_reason
from wildfour.kernel.legality import LegalMasks, is_challengeable_bluff
from wildfour.kernel.multiset import CardMultiset
from wildfour.kernel.sight import Sight
from wildfour.kernel.state import NOBODY, Public


class SeatView(msgspec.Struct, Position, frozen=True, dict=True):
    """The information available to `seat`, or to a spectator if `seat` is None.

    The fields after `rules` are in the kernel's encoding, and the properties decode them.
    """

    seat: int | None
    rules: Rules
    public_bytes: bytes
    hand_multiset: CardMultiset
    legal_masks: LegalMasks
    event_log: bytes
    earlier_event_logs: MatchHistory

    @cached_property
    def _state(self) -> Public:
        return self.public_state

    @property
    def legal(self) -> tuple[Action, ...]:
        """This seat's legal actions, each play once and without a call."""
        return decode_legal_actions(*self.legal_masks)

    @property
    def hand(self) -> tuple[Card, ...]:
        """This seat's cards, sorted by colour and face."""
        return decode_cards(self.hand_multiset)

    @property
    def would_bluff(self) -> bool:
        """Whether this seat may now play a Wild Draw Four that would lose a challenge."""
        can_play_wild_four = bool(self.legal_masks[0] >> WILD_FOUR & 1)
        return can_play_wild_four and is_challengeable_bluff(self._state, self.hand_multiset[0])

    @cached_property
    def history(self) -> tuple[Event, ...]:
        """The round's events so far, redacted for this seat."""
        return decode_event_log(self.event_log)

    @cached_property
    def earlier_rounds(self) -> tuple[tuple[Event, ...], ...]:
        """The events of the match's earlier rounds, redacted for a spectator."""
        return tuple(map(decode_event_log, self.earlier_event_logs))

    @property
    def public_state(self) -> Public:
        """A copy of the kernel's public state."""
        return Public.from_buffer_copy(self.public_bytes)

    def get_illegal_reason(self, action: Action) -> IllegalReason | None:
        """Return the kernel's reason for rejecting `action`, or None if it is legal."""
        seat = NOBODY if self.seat is None else self.seat
        held_mask = self.hand_multiset[0]
        return get_illegal_reason(self._state, seat, held_mask, self.legal_masks, action.code)

    def populate_sight(self, sight: Sight, *, include_history: bool = False) -> Public:
        """Write this seat's hand and legal moves to `sight`, and return a copy of the public state.

        With `include_history`, also rebuild the memory in `sight` from the match's events.
        """
        sight.seat = NOBODY if self.seat is None else self.seat
        sight.held, sight.spare = self.hand_multiset
        sight.options = self.legal_masks[0]
        public_state = self.public_state
        if include_history:
            copy_struct(sight, self.earlier_event_logs.get_opponent_stats(public_state))
            observe_history(sight, public_state, self.event_log)
        return public_state

    def __repr__(self) -> str:
        return (
            f"<View of seat {self.seat}: hand {' '.join(self.hand)!r}, top {self.top}, "
            f"color {self.color}, counts {self.counts}, turn {self.turn}>"
        )
