"""The state of a round: a public prefix, followed by the hidden fields."""

from ctypes import c_int8, c_int16, c_int32, c_int64, c_uint8, c_uint32
from typing import Annotated

from wildfour.jit.decorators import kernel
from wildfour.jit.lowering import lower_to_upcast
from wildfour.jit.selection import select
from wildfour.jit.structs import IntArray, define_struct
from wildfour.kernel.cards import DECK_SIZE
from wildfour.kernel.multiset import CardMultiset
from wildfour.kernel.rule_options import Int8, RuleOptions

MIN_PLAYERS, MAX_PLAYERS = 2, 10
NOBODY = -1

# Values of `phase`, with the moves of the seat in turn.
TURN = 0  # Play or draw.
DRAWN = 1  # Play the drawn card or pass.
PENALTY = 2  # Accept, challenge, stack or deflect.
NAMING = 3  # Name the colour of a turned-up Wild.
OVER = 4
MULTIPLE = 5  # Play another card of the top card's number.

# No action moves more than the whole deck, so one action overflows neither buffer.
EVENT_BUFFER_SIZE = 256
ENTROPY_BUFFER_SIZE = 256

SeatArray = Annotated[IntArray, c_int64 * MAX_PLAYERS]


@define_struct
class Public(RuleOptions):
    """The rule options, and the part of the state that every seat can see."""

    jump_open: bool  # Whether the other copy of the top card may be played out of turn.
    penalty_card: Int8  # In the PENALTY phase, the newest Draw Two or Wild Draw Four.
    hand_points: Annotated[IntArray, c_int16 * MAX_PLAYERS]  # By seat: 0 until the round ends.
    players: int
    dealer: int
    phase: int
    turn: int
    direction: int
    top: int
    color: int
    pending: int  # The number of penalty cards owed.
    uncalled: int  # The seat that can be caught, or NOBODY.
    accused: int  # The seat that played the latest Wild Draw Four.
    accused_color: int  # The colour in force before that card.
    draw_count: int
    discards_held: int
    discards_spare: int
    sizes: SeatArray
    winner: int  # The seat that went out.
    points: int  # What the round added to the score of `winner`.
    target: int  # 0 in a match of one round.
    scores: SeatArray


@define_struct
class State(Public):
    """The complete state of a round."""

    held: SeatArray
    spare: SeatArray
    drawn: int  # The card that the seat in turn has just drawn.
    challenge_held: int  # The hand of `accused` just after its Wild Draw Four.
    challenge_spare: int
    pile: Annotated[IntArray, c_uint8 * DECK_SIZE]  # The draw pile, in arbitrary order.

    # Statistics, which no rule reads.
    turn_count: int  # Passes, and plays without `+`.
    max_hand_size: int  # The largest hand so far.

    # The three sources of randomness: the generator, `entropy_buffer` and `forced_draws`.
    rng_state: int
    uses_entropy_buffer: bool
    entropy_read_count: int
    forced_draw_count: int
    forced_mismatch_count: int  # Forced draws that differed from the randomly selected card.

    # The events of the latest action.
    muted_event_mask: int  # The kinds that are not emitted, because nothing reads them.
    event_count: int
    events: Annotated[IntArray, c_int32 * EVENT_BUFFER_SIZE]

    forced_draws: Annotated[IntArray, c_int8 * DECK_SIZE]  # A stack: the last is drawn first.
    entropy_buffer: Annotated[IntArray, c_uint32 * ENTROPY_BUFFER_SIZE]


@lower_to_upcast(Public)
def get_public_state(state: State) -> Public:
    """Return the prefix of `state` that a bot may read: a copy, or in compiled code a cast."""
    return Public.from_buffer_copy(state)


@kernel
def get_hand(state: State, seat: int) -> CardMultiset:
    return state.held[seat], state.spare[seat]


@kernel
def set_hand(state: State, seat: int, hand: CardMultiset, hand_size: int) -> None:
    state.held[seat], state.spare[seat] = hand
    state.sizes[seat] = hand_size


@kernel
def get_discards(public_state: Public) -> CardMultiset:
    """Return the discards under the top card."""
    return public_state.discards_held, public_state.discards_spare


@kernel
def seat_after(public_state: Public, seat: int) -> int:
    """Return the seat that follows `seat` in the direction of play."""
    seat += public_state.direction
    seat = select(seat == public_state.players, 0, seat)
    return select(seat < 0, public_state.players - 1, seat)
