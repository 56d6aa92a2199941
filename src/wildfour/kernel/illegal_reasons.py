"""Reason codes for illegal actions. Interpreted, because no hot path needs a reason.

`legality` decides whether an action is legal, and this module only classifies why it is not. The
inputs are the public state and the seat's own masks, so a reason cannot leak a hidden card.
"""

from enum import Enum, auto

from wildfour.kernel.bitset import has_bit
from wildfour.kernel.cards import ALL_CARDS, CARD_FACES, NUMBERS, SEVEN, WILD_FOUR, is_wild
from wildfour.kernel.legality import (
    LegalMasks,
    can_challenge,
    get_permitted_mask,
    get_stackable_mask,
    get_swap_mask,
    has_valid_choice,
    is_bluff,
    is_well_formed,
)
from wildfour.kernel.moves import (
    ACCEPT,
    CATCH,
    CHALLENGE,
    MOVE_COUNT,
    MULTIPLE_FLAG,
    NAME_COLOR,
    PASS,
    UNO,
    get_move,
    is_play,
)
from wildfour.kernel.piles import can_draw
from wildfour.kernel.rule_options import FOUR_CHALLENGE, FOUR_HONEST
from wildfour.kernel.state import DRAWN, MULTIPLE, NAMING, NOBODY, OVER, PENALTY, Public


class IllegalReason(Enum):
    """Why an action is illegal."""

    # In any phase.
    MALFORMED = auto()  # The integer encodes no action.
    ROUND_OVER = auto()
    NO_CALL_OWED = auto()
    CALLS_DISABLED = auto()  # `uno_penalty` is 0.
    CHALLENGES_DISABLED = auto()
    CATCH_SELF = auto()
    CATCH_PARTNER = auto()
    NOBODY_TO_CATCH = auto()
    NOT_IN_HAND = auto()
    ACTION_FINISH = auto()  # `no_action_finish` forbids this last card.
    BLUFF_FORBIDDEN = auto()  # `wild_four=honest` forbids this Wild Draw Four.

    # The card is playable, but the choice is missing or invalid.
    NEEDS_COLOR = auto()
    NEEDS_SEAT = auto()
    SWAP_DISABLED = auto()
    SWAP_WITH_LAST_CARD = auto()

    # The card is playable, but not with MULTIPLE_FLAG.
    MULTIPLES_DISABLED = auto()
    MULTIPLE_OF_ACTION_CARD = auto()
    MULTIPLE_OUT_OF_TURN = auto()
    MULTIPLE_OF_DRAWN_CARD = auto()
    MULTIPLE_WITHOUT_SECOND_CARD = auto()
    MULTIPLE_WITH_SWAP = auto()

    # Out of turn.
    OUT_OF_TURN = auto()
    CHALLENGE_OUT_OF_TURN = auto()
    JUMP_WITH_WILD = auto()
    JUMP_WITHOUT_TWIN = auto()
    JUMP_DURING_MULTIPLE = auto()
    JUMP_TOO_LATE = auto()

    # The move belongs to another phase.
    NO_COLOR_TO_NAME = auto()
    NOTHING_TO_ACCEPT = auto()
    NOTHING_TO_CHALLENGE = auto()

    # In the NAMING phase.
    MUST_NAME_COLOR = auto()

    # In the MULTIPLE phase.
    MUST_CONTINUE = auto()

    # In the PENALTY phase.
    NOT_CHALLENGEABLE = auto()
    CHALLENGE_AFTER_DEFLECTION = auto()
    PENALTY_PENDING = auto()  # Under `deflect`, `two_on_four` or a `wild_four` with no challenge.
    WILD_FOUR_PENDING = auto()
    WILD_FOUR_PENDING_STACKABLE = auto()
    DRAW_TWO_PENDING = auto()
    DRAW_TWO_PENDING_FOUR_STACKABLE = auto()

    # In the DRAWN phase.
    DRAWN_CARD_PLAYABLE = auto()
    DRAWN_CARD_FORCED = auto()
    DRAWN_CARD_UNPLAYABLE = auto()

    # In the TURN phase.
    NO_MATCH = auto()
    NO_MATCH_ON_WILD = auto()
    PASS_WITH_PLAYABLE_CARD = auto()
    PASS_BEFORE_DRAW = auto()
    DRAW_WITH_PLAYABLE_CARD = auto()
    EMPTY_PILES_MUST_PLAY = auto()
    EMPTY_PILES_MUST_PASS = auto()


def get_illegal_reason(
    public_state: Public, seat: int, held_mask: int, legal_masks: LegalMasks, action: int
) -> IllegalReason | None:
    """Return why `seat` may not take `action`, or None if it may.

    `held_mask` and `legal_masks` are those of `seat`. A spectator is NOBODY, with every mask 0.
    """
    move, (legal_mask, _, multiple_mask) = get_move(action), legal_masks
    if not is_well_formed(action) or move >= MOVE_COUNT:
        return IllegalReason.MALFORMED
    if has_bit(legal_mask, move):
        if action & MULTIPLE_FLAG:
            return _get_multiple_reason(public_state, seat, multiple_mask, action)
        if has_valid_choice(public_state, seat, action):
            return None
        return _get_choice_reason(public_state, seat, move)
    if public_state.phase == OVER:
        return IllegalReason.ROUND_OVER
    if move in (UNO, CATCH):
        return _get_call_reason(public_state, seat, move)
    if move == CHALLENGE and public_state.wild_four != FOUR_CHALLENGE:
        return IllegalReason.CHALLENGES_DISABLED
    if is_play(move) and not has_bit(held_mask, move):
        return IllegalReason.NOT_IN_HAND
    if seat != public_state.turn:
        return _get_out_of_turn_reason(public_state, seat, move)
    return _get_in_turn_reason(public_state, held_mask, legal_mask, move)


def _is_forbidden_card(public_state: Public, seat: int, move: int) -> bool:
    permitted_mask = get_permitted_mask(public_state, public_state.sizes[seat])
    return is_play(move) and not has_bit(permitted_mask, move)


def _get_call_reason(public_state: Public, seat: int, move: int) -> IllegalReason:
    if not public_state.uno_penalty:
        return IllegalReason.CALLS_DISABLED
    if move == UNO:
        return IllegalReason.NO_CALL_OWED
    if NOBODY in (seat, public_state.uncalled):
        return IllegalReason.NOBODY_TO_CATCH
    return (
        IllegalReason.CATCH_SELF if seat == public_state.uncalled else IllegalReason.CATCH_PARTNER
    )


def _get_multiple_reason(
    public_state: Public, seat: int, multiple_mask: int, action: int
) -> IllegalReason | None:
    if has_bit(multiple_mask, get_move(action)):
        is_valid = has_valid_choice(public_state, seat, action)
        return None if is_valid else IllegalReason.MULTIPLE_WITH_SWAP
    if not public_state.multiples:
        return IllegalReason.MULTIPLES_DISABLED
    if not has_bit(NUMBERS, get_move(action)):
        return IllegalReason.MULTIPLE_OF_ACTION_CARD
    if seat != public_state.turn:
        return IllegalReason.MULTIPLE_OUT_OF_TURN
    if public_state.phase == DRAWN:
        return IllegalReason.MULTIPLE_OF_DRAWN_CARD
    return IllegalReason.MULTIPLE_WITHOUT_SECOND_CARD


def _get_choice_reason(public_state: Public, seat: int, move: int) -> IllegalReason:
    if move == NAME_COLOR:
        return IllegalReason.MUST_NAME_COLOR
    if is_play(move) and is_wild(move):
        return IllegalReason.NEEDS_COLOR
    if not is_play(move) or CARD_FACES[move] != SEVEN:
        return IllegalReason.MALFORMED
    if get_swap_mask(public_state, seat):
        return IllegalReason.NEEDS_SEAT
    if public_state.seven_zero:
        return IllegalReason.SWAP_WITH_LAST_CARD
    return IllegalReason.SWAP_DISABLED


def _get_out_of_turn_reason(public_state: Public, seat: int, move: int) -> IllegalReason:
    if move == CHALLENGE:
        return IllegalReason.CHALLENGE_OUT_OF_TURN
    if not is_play(move) or not public_state.jump_in:
        return IllegalReason.OUT_OF_TURN
    if public_state.phase == MULTIPLE:
        return IllegalReason.JUMP_DURING_MULTIPLE
    if is_wild(move):
        return IllegalReason.JUMP_WITH_WILD
    if move != public_state.top:
        return IllegalReason.JUMP_WITHOUT_TWIN
    if _is_forbidden_card(public_state, seat, move):
        return IllegalReason.ACTION_FINISH
    return IllegalReason.JUMP_TOO_LATE


def _get_in_turn_reason(
    public_state: Public, held_mask: int, legal_mask: int, move: int
) -> IllegalReason:
    if public_state.phase == NAMING:
        return IllegalReason.MUST_NAME_COLOR
    if public_state.phase == MULTIPLE:
        return IllegalReason.MUST_CONTINUE
    if move == NAME_COLOR:
        return IllegalReason.NO_COLOR_TO_NAME
    if public_state.phase == PENALTY:
        return _get_penalty_phase_reason(public_state, move)
    if move == ACCEPT:
        return IllegalReason.NOTHING_TO_ACCEPT
    if move == CHALLENGE:
        return IllegalReason.NOTHING_TO_CHALLENGE
    can_play = bool(legal_mask & ALL_CARDS)
    if public_state.phase != DRAWN:
        return _get_turn_phase_reason(public_state, move, can_play=can_play)
    if not has_bit(legal_mask, PASS):
        return IllegalReason.DRAWN_CARD_FORCED
    if (
        move == WILD_FOUR
        and public_state.wild_four == FOUR_HONEST
        and is_bluff(held_mask, public_state.color)
    ):
        return IllegalReason.BLUFF_FORBIDDEN
    return IllegalReason.DRAWN_CARD_PLAYABLE if can_play else IllegalReason.DRAWN_CARD_UNPLAYABLE


def _get_penalty_phase_reason(public_state: Public, move: int) -> IllegalReason:
    if move == CHALLENGE:
        if public_state.penalty_card == WILD_FOUR:
            return IllegalReason.CHALLENGE_AFTER_DEFLECTION
        return IllegalReason.NOT_CHALLENGEABLE
    if _is_forbidden_card(public_state, public_state.turn, move):
        return IllegalReason.ACTION_FINISH
    can_stack_wild_four = has_bit(get_stackable_mask(public_state), WILD_FOUR)
    if move == WILD_FOUR and can_stack_wild_four:
        return IllegalReason.BLUFF_FORBIDDEN
    if public_state.deflect or public_state.two_on_four:
        return IllegalReason.PENALTY_PENDING
    if public_state.top == WILD_FOUR:
        if not can_challenge(public_state):
            return IllegalReason.PENALTY_PENDING
        if can_stack_wild_four:
            return IllegalReason.WILD_FOUR_PENDING_STACKABLE
        return IllegalReason.WILD_FOUR_PENDING
    if can_stack_wild_four:
        return IllegalReason.DRAW_TWO_PENDING_FOUR_STACKABLE
    return IllegalReason.DRAW_TWO_PENDING


def _get_turn_phase_reason(public_state: Public, move: int, *, can_play: bool) -> IllegalReason:
    if _is_forbidden_card(public_state, public_state.turn, move):
        return IllegalReason.ACTION_FINISH
    if move == WILD_FOUR:
        return IllegalReason.BLUFF_FORBIDDEN
    if is_play(move):
        if is_wild(public_state.top):
            return IllegalReason.NO_MATCH_ON_WILD
        return IllegalReason.NO_MATCH
    if move == PASS:
        return IllegalReason.PASS_WITH_PLAYABLE_CARD if can_play else IllegalReason.PASS_BEFORE_DRAW
    if can_draw(public_state):
        return IllegalReason.DRAW_WITH_PLAYABLE_CARD
    return IllegalReason.EMPTY_PILES_MUST_PLAY if can_play else IllegalReason.EMPTY_PILES_MUST_PASS
