"""The integer encoding of actions.

A *move* is a card to play or one of the constants below, so a seat's legal moves fit in one mask.
An *action* is a move with its choice (a colour, or a seat to swap with) and optional flags.
"""

from wildfour.jit.decorators import kernel
from wildfour.kernel.cards import CARD_KIND_COUNT, get_color, is_wild

MOVE_COUNT = CARD_KIND_COUNT + 7
DRAW, PASS, ACCEPT, CHALLENGE, UNO, CATCH, NAME_COLOR = range(CARD_KIND_COUNT, MOVE_COUNT)

NO_CHOICE = -1
DECLINE = -1  # Returned instead of an action by a seat that does not act out of turn.

_CHOICE_SHIFT = 6
UNO_CALL_FLAG = 1 << 10
MULTIPLE_FLAG = 1 << 11  # The `+` of the notation: another card of the same number follows.
PLAY_FLAGS = UNO_CALL_FLAG | MULTIPLE_FLAG
ACTION_CODE_COUNT = 2 * MULTIPLE_FLAG


@kernel
def with_choice(move: int, choice: int) -> int:
    """Return the action that combines `move` with `choice`, a colour or a seat."""
    return move | (choice + 1) << _CHOICE_SHIFT


@kernel
def get_move(action: int) -> int:
    return action & ((1 << _CHOICE_SHIFT) - 1)


@kernel
def get_choice(action: int) -> int:
    return ((action & (UNO_CALL_FLAG - 1)) >> _CHOICE_SHIFT) - 1


@kernel
def get_resulting_color(action: int) -> int:
    """Return the colour in force after the play `action`: NO_COLOR for a turned-up Wild."""
    card, choice = get_move(action), get_choice(action)
    return choice if is_wild(card) and choice != NO_CHOICE else get_color(card)


@kernel
def is_play(action: int) -> bool:
    return get_move(action) < CARD_KIND_COUNT


@kernel
def add_uno_call(action: int) -> int:
    """Set UNO_CALL_FLAG if `action` is a play. It has effect only if the play leaves one card."""
    return action | is_play(action) * UNO_CALL_FLAG
