"""Corrections to `expert`'s scores, for the options on which its networks were not trained.

`deflect` needs no term: they score a deflection as they do a stacked card, above accepting.
"""

from wildfour.bots.manners import get_multiple_plays
from wildfour.bots.neural.features import Floats, Ints, compute_afterstate
from wildfour.bots.teamwork import get_harmful_mask, get_min_opponent_size
from wildfour.inference.beliefs import estimate_void_probability
from wildfour.jit.decorators import kernel
from wildfour.kernel.bitset import has_bit
from wildfour.kernel.cards import ALL_CARDS, CARD_POINTS, COLOR_MASKS, WILDS
from wildfour.kernel.memory import NAMED_OFFSET
from wildfour.kernel.moves import get_move
from wildfour.kernel.multiset import count_cards
from wildfour.kernel.partners import get_partner
from wildfour.kernel.rule_options import SCORING_LOWEST
from wildfour.kernel.sight import Sight, get_unseen_cards
from wildfour.kernel.state import Public

GOING_OUT_BONUS = 100.0  # For a multiple that empties the hand.
EARLY_MULTIPLE_PENALTY = 5.0  # Per extra card of a multiple, while a single card also fits.
# Per point played, when an opponent holds one card. With two players, `lowest` ranks outcomes as
# `winner` does, which the network has learned.
DUEL_POINT_BONUS, CROWD_POINT_BONUS = 0.05, 0.8
PARTNER_COLOR_BONUS = 8.0  # For a colour that a partner with one card certainly holds.
PARTNER_NAMED_BONUS = 4.0  # For the colour that a partner with one card has named.
HARMFUL_PLAY_PENALTY = 6.0
HARMFUL_JUMP_PENALTY = 100.0  # The networks score any jump far above declining.


@kernel
def compute_multiple_bonus(public_state: Public, sight: Sight, played_count: int) -> float:
    """Return the value of playing `played_count` cards of one number now.

    They cost one turn whenever they are played, and until then they match several colours.
    """
    if played_count == public_state.sizes[sight.seat]:
        return GOING_OUT_BONUS
    single_mask = sight.options & ALL_CARDS & ~WILDS & ~get_multiple_plays(public_state, sight)
    return -EARLY_MULTIPLE_PENALTY * (played_count - 1) if single_mask else 0.0


@kernel
def compute_shedding_bonus(public_state: Public, sight: Sight, points: int) -> float:
    """Return the value of playing `points`, which grows as an opponent nears going out."""
    point_bonus = DUEL_POINT_BONUS if public_state.players == 2 else CROWD_POINT_BONUS
    return point_bonus * points / get_min_opponent_size(public_state, sight.seat)


@kernel
def compute_partner_bonus(public_state: Public, sight: Sight, action: int, color: int) -> float:
    """Return the value to the partner of `action`, which leaves `color` in force."""
    partner = get_partner(public_state, sight.seat)
    unseen_cards = get_unseen_cards(public_state, sight)
    void_probability = estimate_void_probability(sight, partner, unseen_cards, COLOR_MASKS[color])
    named_count = sight.color_stats[sight.row_indexes[partner]][NAMED_OFFSET + color]
    color_bonus = PARTNER_COLOR_BONUS * (1 - void_probability)
    color_bonus += PARTNER_NAMED_BONUS * min(named_count, 1.0)
    is_harmful = has_bit(get_harmful_mask(public_state, sight.seat), get_move(action))
    penalty = HARMFUL_PLAY_PENALTY if sight.seat == public_state.turn else HARMFUL_JUMP_PENALTY
    return color_bonus / public_state.sizes[partner] - penalty * is_harmful


@kernel
def adjust_scores(
    public_state: Public,
    sight: Sight,
    actions: Ints,
    action_count: int,
    scores: Floats,
) -> None:
    """Add the terms for `multiples`, `scoring=lowest` and `partners`."""
    is_lowest = public_state.scoring == SCORING_LOWEST
    if not (public_state.multiples | is_lowest | public_state.partners):
        return
    for index in range(action_count):
        action, bonus = actions[index], 0.0
        remaining_hand, top, color, _ = compute_afterstate(public_state, sight, action)
        played_count = public_state.sizes[sight.seat] - count_cards(remaining_hand)
        if played_count > 1:
            bonus += compute_multiple_bonus(public_state, sight, played_count)
        if is_lowest:
            bonus += compute_shedding_bonus(public_state, sight, played_count * CARD_POINTS[top])
        if public_state.partners:
            bonus += compute_partner_bonus(public_state, sight, action, color)
        scores[index] += bonus
