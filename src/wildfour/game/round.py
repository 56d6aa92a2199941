"""`Round`, which holds every card, and `View`, which holds what one seat may know.

Each constructs the other, through `Round.view` and `View.sample`, so they share this module.
"""

import random
from collections.abc import Sequence
from ctypes import sizeof
from typing import Any, Self

from wildfour.game.actions import ACTIONS_BY_NOTATION, Action, decode_legal_actions
from wildfour.game.cards import CARDS, Card, decode_cards
from wildfour.game.errors import IllegalAction
from wildfour.game.event_decoding import (
    decode_event_log,
    decode_groups,
    decode_visible_segment,
    redact_events,
)
from wildfour.game.events import Event
from wildfour.game.match_history import EMPTY_HISTORY, MatchHistory
from wildfour.game.position import Position
from wildfour.game.refusals import explain_illegal_action
from wildfour.game.rules import OFFICIAL_RULES, Rules
from wildfour.game.seat_view import SeatView
from wildfour.game.seeds import (
    SECRET_BYTES,
    derive_rng_state,
    force_draws,
    generate_secret,
    refill_entropy,
)
from wildfour.game.state_builder import (
    CardList,
    arrange_cards,
    create_empty_state,
    emit_snapshot_events,
)
from wildfour.game.validation import validate_int
from wildfour.inference.memory_update import observe_history
from wildfour.inference.sampling import sample_state
from wildfour.kernel.dealing import deal_round
from wildfour.kernel.event_buffer import EVENT_BYTES
from wildfour.kernel.legality import LegalMasks, get_legal_masks
from wildfour.kernel.multiset import EMPTY
from wildfour.kernel.python_results import apply_and_report
from wildfour.kernel.sight import Sight
from wildfour.kernel.state import NOBODY, Public, State, get_hand

_NO_CACHED_SEAT = object()
_NO_LEGAL_MOVES: LegalMasks = (0, 0, 0)
_PUBLIC_STATE_BYTES = sizeof(Public)
_EVENT_BUFFER_OFFSET: int = State.events.offset  # type: ignore[attr-defined]

# `Round.secret`, the secret that the entropy is expanded from, and the count of generated blocks.
type _EntropyState = tuple[bytes | None, bytes | None, int]


class View(SeatView, frozen=True):
    """An immutable, hashable snapshot of a round for one seat, or for a spectator."""

    def sample(self, seed: int | None = None) -> "Round":  # noqa: UP037 (for inspect.signature)
        """Return a round whose hidden cards are random, and consistent with this view's history."""
        state = State(rng_state=derive_rng_state(seed, "sampled draws"))
        sight = Sight(rng_state=derive_rng_state(seed, "sampled hands"))
        public_state = self.populate_sight(sight)
        observe_history(sight, public_state, self.event_log)
        sample_state(state, public_state, sight)
        return Round.from_state(state, self.rules, self.event_log, self.earlier_event_logs)


class Round(Position):
    """A round from its deal to its score. Give players a `view`, never the round.

    A `seed` gives the same round on every machine. With none, a new 256-bit secret is used.
    """

    __slots__ = (
        "_cached_masks",
        "_cached_seat",
        "_earlier_event_logs",
        "_entropy_block_count",
        "_entropy_secret",
        "_event_log",
        "_seats",
        "_state",
        "_state_bytes",
        "rules",
        "secret",
    )
    _state: State
    rules: Rules
    _cached_seat: object  # The seat whose legal masks the latest action returned.
    _entropy_secret: bytes | None
    secret: bytes | None  # It determines every card: do not reveal it before the round ends.

    def __init__(
        self,
        players: int = 2,
        rules: Rules = OFFICIAL_RULES,
        seed: int | None = None,
        *,
        dealer: int | None = None,
    ) -> None:
        self._wrap_state(create_empty_state(players, rules), rules, b"", EMPTY_HISTORY)
        self._deal_cards(seed, 1, dealer, None, ())

    @classmethod
    def arrange(
        cls,
        hands: Sequence[CardList],
        *,
        top: str | None = None,
        color: str | None = None,
        draw: CardList = "",
        discard: CardList = "",
        turn: int = 0,
        direction: int = 1,
        dealer: int | None = None,
        rules: Rules = OFFICIAL_RULES,
        seed: int | None = None,
    ) -> Self:
        """Construct a position. `draw` lists the draw pile from its top.

        One `*` in any hand or pile stands for the unlisted cards; without one they are shuffled
        under the listed draw cards. Without `top`, a card is turned up as after `dealer`'s deal.
        """
        if isinstance(hands, str):
            raise TypeError(
                f"hands must list each seat's cards, as in ['R1 R2', 'G3 W'], not {hands!r}."
            )
        state = create_empty_state(len(hands), rules)
        last_seat = len(hands) - 1
        turn = validate_int("turn", turn, 0, last_seat)
        if direction not in (1, -1):
            raise ValueError(f"direction must be 1 or -1, not {direction!r}.")
        if top is None and (turn, direction) != (0, 1):
            raise ValueError(
                f"turn={turn} and direction={direction} require top: "
                "without it, the dealer and the first card set them."
            )
        game = cls.from_state(state, rules, b"", EMPTY_HISTORY)
        game._initialize_randomness(seed, 1, None)
        rng = (
            random.SystemRandom() if seed is None else random.Random(derive_rng_state(seed, "rest"))
        )
        arrange_cards(
            state,
            hands=hands,
            top=top,
            color=color,
            draw=draw,
            discard=discard,
            dealer=last_seat if dealer is None else validate_int("dealer", dealer, 0, last_seat),
            rng=rng,
        )
        if top is not None:
            state.turn, state.direction = turn, int(direction)
        game._append_segment()
        return game

    def legal(self, seat: int) -> tuple[Action, ...]:
        """Return the legal actions of `seat`, in or out of turn: each play once, without a call."""
        masks = self._cached_masks if seat == self._cached_seat else self._compute_masks(seat)
        return decode_legal_actions(*masks)

    def act(self, seat: int, action: str) -> tuple[Event, ...]:
        """Apply `action`, an `Action` or its notation, and return the events redacted for `seat`.

        An illegal action raises IllegalAction and changes nothing.
        """
        if seat not in self._seats:
            raise self._create_seat_error(seat)
        if type(action) is not Action:
            action = ACTIONS_BY_NOTATION.get(str(action)) or Action(action)
        segment, grouped_events, self._cached_seat, self._cached_masks = apply_and_report(
            self._state, seat, action.code
        )
        if not segment:
            raise explain_illegal_action(self.view(seat), action)
        self._event_log += segment
        if self._entropy_secret:
            self._refill_entropy(self._entropy_secret)
        return decode_groups(grouped_events)

    def view(self, seat: int | None) -> View:
        """Return all that `seat` may know. None gives a spectator's view."""
        if seat is None:
            viewer, hand, masks = NOBODY, EMPTY, _NO_LEGAL_MOVES
        else:
            masks = self._cached_masks if seat == self._cached_seat else self._compute_masks(seat)
            viewer = seat = int(seat)
            hand = get_hand(self._state, seat)
        public_bytes = self._state_bytes[:_PUBLIC_STATE_BYTES].tobytes()
        event_log = redact_events(self._event_log, viewer)
        return View(
            seat, self.rules, public_bytes, hand, masks, event_log, self._earlier_event_logs
        )

    def hand(self, seat: int) -> tuple[Card, ...]:
        """Return the cards of `seat`, sorted by colour and face."""
        if seat not in self._seats:
            raise self._create_seat_error(seat)
        return decode_cards(get_hand(self._state, seat))

    def latest(self, seat: int | None) -> tuple[Event, ...]:
        """Return the events of the latest action, or of the deal, redacted for `seat`."""
        if seat is not None and seat not in self._seats:
            raise self._create_seat_error(seat)
        return decode_visible_segment(self.latest_segment, NOBODY if seat is None else seat)

    @property
    def history(self) -> tuple[Event, ...]:
        """The round's events so far, unredacted."""
        return decode_event_log(self._event_log)

    def copy(self) -> Self:
        """Return an independent round that draws the same cards."""
        clone = self.from_state(
            self._state.copy(), self.rules, self._event_log, self._earlier_event_logs
        )
        clone.__setstate__(self.__getstate__())
        return clone

    __copy__ = copy

    # The remaining public members are internal to Wildfour: matches, records and compiled bots.

    @classmethod
    def from_state(
        cls,
        state: State,
        rules: Rules,
        event_log: bytes | bytearray,
        earlier_event_logs: MatchHistory,
    ) -> Self:
        """Wrap a kernel `state` without copying it."""
        game = cls.__new__(cls)
        game._wrap_state(state, rules, event_log, earlier_event_logs)
        return game

    @classmethod
    def from_snapshot(cls, state: State, rules: Rules) -> Self:
        """Wrap a `state` with no event log. Its history starts with a deal of the current hands."""
        game = cls.from_state(state, rules, b"", EMPTY_HISTORY)
        emit_snapshot_events(state)
        game._append_segment()
        return game

    @classmethod
    def deal_in_match(
        cls,
        state: State,
        rules: Rules,
        earlier_event_logs: MatchHistory,
        *,
        seed: int | None,
        round_number: int,
        dealer: int | None,
        secret: bytes | None,
        forced_cards: Sequence[Card],
    ) -> Self:
        """Deal a match's round on an empty `state`. `forced_cards` are drawn first."""
        game = cls.from_state(state, rules, b"", earlier_event_logs)
        game._deal_cards(seed, round_number, dealer, secret, forced_cards)
        return game

    def discard_secret(self) -> None:
        """Clear `secret`, because the cards so far were forced. Later draws still expand it."""
        self.secret = None

    @property
    def state(self) -> State:
        return self._state

    @property
    def event_log(self) -> bytes:
        return bytes(self._event_log)

    @property
    def latest_segment(self) -> bytes:
        """The encoded events of the latest action, or of the deal."""
        start = len(self._event_log) - self._state.event_count * EVENT_BYTES
        return bytes(self._event_log[start:])

    def _wrap_state(
        self,
        state: State,
        rules: Rules,
        event_log: bytes | bytearray,
        earlier_event_logs: MatchHistory,
    ) -> None:
        self._state, self.rules, self._earlier_event_logs = state, rules, earlier_event_logs
        self._state_bytes = memoryview(state).cast("B")
        self._seats = range(state.players)
        self._event_log = bytearray(event_log)
        self._cached_seat, self._cached_masks = _NO_CACHED_SEAT, _NO_LEGAL_MOVES
        self.__setstate__((None, None, 0))

    def _initialize_randomness(
        self, seed: int | None, round_number: int, secret: bytes | None
    ) -> None:
        if seed is not None and secret is None:
            self._state.rng_state = derive_rng_state(seed, f"round {round_number}")
            return
        if secret is not None and (not isinstance(secret, bytes) or len(secret) != SECRET_BYTES):
            # The message omits the value, which must not reach a log.
            actual = len(secret) if isinstance(secret, bytes) else type(secret).__name__
            raise ValueError(f"secret must be {SECRET_BYTES} bytes, not {actual}.")
        self.secret = self._entropy_secret = secret = secret or generate_secret()
        self._state.uses_entropy_buffer = True
        self._entropy_block_count = refill_entropy(self._state, secret, 0)

    def _deal_cards(
        self,
        seed: int | None,
        round_number: int,
        dealer: int | None,
        secret: bytes | None,
        forced_cards: Sequence[Card],
    ) -> None:
        self._initialize_randomness(seed, round_number, secret)
        if dealer is None:
            dealer = derive_rng_state(seed, "dealer") % self.players
        force_draws(self._state, forced_cards)
        deal_round(self._state, validate_int("dealer", dealer, 0, self.players - 1))
        self._append_segment()

    def _append_segment(self) -> None:
        """Append the kernel's event buffer to the log, and refill the entropy."""
        stop = _EVENT_BUFFER_OFFSET + self._state.event_count * EVENT_BYTES
        self._event_log += self._state_bytes[_EVENT_BUFFER_OFFSET:stop]
        if self._entropy_secret:
            self._refill_entropy(self._entropy_secret)

    def _refill_entropy(self, secret: bytes) -> None:
        self._entropy_block_count = refill_entropy(self._state, secret, self._entropy_block_count)

    def _compute_masks(self, seat: int) -> LegalMasks:
        if seat not in self._seats:
            raise self._create_seat_error(seat)
        return get_legal_masks(self._state, seat)

    def _create_seat_error(self, seat: object) -> IllegalAction:
        return IllegalAction(
            "no_such_seat", f"There is no seat {seat!r}: they run from 0 to {self.players - 1}."
        )

    def __reduce__(self) -> tuple[Any, ...]:
        arguments = self._state, self.rules, self._event_log, self._earlier_event_logs
        return self.from_state, arguments, self.__getstate__()

    def __getstate__(self) -> _EntropyState:
        return self.secret, self._entropy_secret, self._entropy_block_count

    def __setstate__(self, entropy_state: _EntropyState) -> None:
        self.secret, self._entropy_secret, self._entropy_block_count = entropy_state

    def __repr__(self) -> str:
        """Return an `arrange` call that rebuilds the position, if `arrange` can express it."""
        hands = [" ".join(self.hand(seat)) for seat in self._seats]
        if self.phase not in ("turn", "naming") or self.jump_open or self.uncalled is not None:
            return f"<Round: hands {hands}, top {self.top}, turn {self.turn}, {self.phase}>"
        forced_codes = self._state.forced_draws[: self._state.forced_draw_count]
        draw = " ".join(CARDS[code] for code in reversed(forced_codes))
        return (
            f"Round.arrange({hands}, top={self.top!r}, color={self.color!r}, "
            f"draw={draw!r}, discard={' '.join(self.discards)!r}, turn={self.turn}, "
            f"direction={self.direction}, dealer={self.dealer}, rules={self.rules!r})"
        )
