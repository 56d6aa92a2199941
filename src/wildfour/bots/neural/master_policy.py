"""The policy of `master`: its network chooses every play, bluff and challenge."""

from math import log

from wildfour.bots.bluffing import ALWAYS, NEVER, can_bluff
from wildfour.bots.manners import CALL_MOVES_MASK, get_call_move
from wildfour.bots.neural.candidates import MAX_CANDIDATES, expand_moves, limit_stalling
from wildfour.bots.neural.features import Floats, Ints
from wildfour.bots.neural.master_features import FEATURE_BUFFER_SIZE, write_features
from wildfour.bots.neural.master_network import WEIGHT_COUNT, score_actions
from wildfour.bots.neural.network import find_argmax, load_weights
from wildfour.bots.teamwork import get_harmful_mask, get_min_opponent_size
from wildfour.jit.decorators import kernel
from wildfour.jit.external_arrays import copy_aligned, create_array_getter
from wildfour.jit.stack_alloc import allocate_floats, allocate_ints
from wildfour.kernel.bitset import has_bit
from wildfour.kernel.cards import SAME_FACE_MASKS, SEVEN, WILD_FOUR
from wildfour.kernel.dice import fraction
from wildfour.kernel.moves import ACCEPT, CHALLENGE, get_choice, get_move
from wildfour.kernel.partners import get_partner
from wildfour.kernel.sight import Sight
from wildfour.kernel.state import Public

NETWORK_NAMES = ("duel", "crowd")  # For two players, and for more.
WEIGHTS = copy_aligned(load_weights("master", NETWORK_NAMES))
_get_weights = create_array_getter("wildfour_master_weights", WEIGHTS)

_MIN_UNIFORM = 1e-12  # Keeps a logarithm finite.


@kernel
def _remove_partner_swaps(public_state: Public, seat: int, actions: Ints, action_count: int) -> int:
    """Remove swaps with the partner if one with an opponent would shed cards. Return the count."""
    if get_min_opponent_size(public_state, seat) >= public_state.sizes[seat] - 1:
        return action_count
    kept_count = 0
    for index in range(action_count):
        action = actions[kept_count] = actions[index]
        is_seven = has_bit(SAME_FACE_MASKS[SEVEN], get_move(action))
        kept_count += not (is_seven and get_choice(action) == get_partner(public_state, seat))
    return kept_count


@kernel
def generate_master_candidates(public_state: Public, sight: Sight, actions: Ints) -> int:
    """Write the `actions` that the settings in `sight` allow, or a call. Return the count."""
    move_mask = sight.options
    if move_mask & CALL_MOVES_MASK:
        actions[0] = get_call_move(sight)
        return 1
    if has_bit(move_mask, CHALLENGE):
        # A bot that never bluffs assumes that opponents do not, until it observes a bluff.
        is_trusted = sight.bluff_setting == NEVER and not sight.fours_bluffed[public_state.accused]
        if sight.challenge_setting == ALWAYS:
            move_mask &= ~(1 << ACCEPT)
        elif sight.challenge_setting == NEVER or is_trusted:
            move_mask &= ~(1 << CHALLENGE)
    if can_bluff(public_state, sight):
        if sight.bluff_setting == ALWAYS:
            move_mask = 1 << WILD_FOUR
        elif sight.bluff_setting == NEVER:
            move_mask &= ~(1 << WILD_FOUR)
    if public_state.partners and sight.seat != public_state.turn:
        move_mask &= ~get_harmful_mask(public_state, sight.seat)
    move_mask = limit_stalling(public_state, sight, move_mask)
    action_count = expand_moves(public_state, sight, move_mask, actions)
    if public_state.partners & public_state.seven_zero:
        return _remove_partner_swaps(public_state, sight.seat, actions, action_count)
    return action_count


@kernel
def select_action_index(
    public_state: Public, sight: Sight, actions: Ints, action_count: int, scores: Floats
) -> int:
    """Return the index of the best action, after adding noise to the `scores` of risky ones.

    The noise is logistic, so bluffs and challenges are mixed at the odds that the scores give.
    """
    risky_mask = sight.options & 1 << CHALLENGE | can_bluff(public_state, sight) << WILD_FOUR
    if risky_mask:
        uniform = max(fraction(sight), _MIN_UNIFORM)
        noise = log(uniform / (1 - uniform))
        for index in range(action_count):
            scores[index] += noise * has_bit(risky_mask, get_move(actions[index]))
    return find_argmax(scores, action_count)


@kernel
def choose_master(public_state: Public, sight: Sight) -> int:
    actions = allocate_ints(MAX_CANDIDATES)
    action_count = generate_master_candidates(public_state, sight, actions)
    if action_count == 1:
        return int(actions[0])
    features, colors = allocate_floats(FEATURE_BUFFER_SIZE), allocate_ints(MAX_CANDIDATES)
    write_features(public_state, sight, actions, action_count, features, colors)
    weights = _get_weights()[WEIGHT_COUNT * (public_state.players > 2) :]
    scores = allocate_floats(MAX_CANDIDATES)
    score_actions(weights, features, colors, action_count, scores)
    return int(actions[select_action_index(public_state, sight, actions, action_count, scores)])
