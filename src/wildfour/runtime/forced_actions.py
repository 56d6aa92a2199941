"""Skipping the decisions in which a seat has exactly one legal action."""

from wildfour.jit.decorators import entry_point, kernel
from wildfour.kernel.bitset import count_bits, find_lowest_bit, has_bit
from wildfour.kernel.legality import get_choice_mask, get_legal_masks
from wildfour.kernel.moves import is_play, with_choice
from wildfour.runtime.compiled_driver import Lineup, PolicyCaller, RoundState, Sights, advance_round
from wildfour.runtime.round_loop import NEEDS_INPUT, NO_ACTION


@entry_point
def find_forced_action(state: RoundState, lineup: Lineup, seat: int) -> int:
    """Return the only action in the mask of `seat`, which is being asked to act, or NO_ACTION."""
    legal_mask, swap_mask, multiple_mask = get_legal_masks(state, seat)
    # A seat that is out of turn may also decline.
    if (seat != state.turn) | (count_bits(legal_mask) != 1) | (multiple_mask != 0):
        return NO_ACTION
    move = find_lowest_bit(legal_mask)
    choice_mask = get_choice_mask(move, swap_mask)
    can_add_call = has_bit(lineup.manual_caller_mask, seat) & is_play(move)
    if can_add_call | (count_bits(choice_mask) > 1):
        return NO_ACTION
    return with_choice(move, find_lowest_bit(choice_mask)) if choice_mask else move


@kernel
def advance_to_choice(
    state: RoundState,
    lineup: Lineup,
    sights: Sights,
    skipping_mask: int,
    seat: int,
    action: int,
    call_policy: PolicyCaller,
) -> tuple[int, int]:
    """Like `advance_round`, but also apply the forced actions of the seats in `skipping_mask`."""
    while True:
        seat, exit_code = advance_round(state, lineup, sights, seat, action, call_policy)
        if exit_code != NEEDS_INPUT or not has_bit(skipping_mask, seat):
            return seat, exit_code
        action = find_forced_action(state, lineup, seat)
        if action == NO_ACTION:
            return seat, exit_code
