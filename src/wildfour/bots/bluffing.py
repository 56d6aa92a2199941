"""Mixed strategies for bluffing and challenging, which adapt to each opponent's statistics."""

from math import exp

from wildfour.inference.beliefs import estimate_void_probability
from wildfour.jit.decorators import kernel
from wildfour.kernel.bitset import has_bit
from wildfour.kernel.cards import COLOR_MASKS, WILD_FOUR
from wildfour.kernel.dice import fraction
from wildfour.kernel.effects import WRONG_CHALLENGE_CARD_COUNT
from wildfour.kernel.legality import is_challengeable_bluff
from wildfour.kernel.sight import Sight, get_unseen_cards
from wildfour.kernel.state import Public, seat_after

# Values of `Sight.bluff_setting` and `Sight.challenge_setting`.
MIXED, NEVER, ALWAYS = range(3)
SETTINGS_BY_NAME = {"yes": MIXED, "no": NEVER, "always": ALWAYS}

# The prior for an unknown opponent, weighted as this many observed Wild Draw Fours.
PRIOR_BLUFF_RATE, PRIOR_CHALLENGE_RATE, PRIOR_WEIGHT = 0.15, 0.3, 1.5
PRIOR_COLOR_ODDS = 2.0  # The odds that a hand holds the colour, without other evidence.
TURN_VALUE_IN_CARDS = 1.5
CHALLENGE_TEMPERATURE = 0.05  # The scale of the sigmoid from bluff to challenge probability.


@kernel
def estimate_challenge_rate(sight: Sight, seat: int) -> float:
    challenge_count = sight.fours_challenged[seat] + PRIOR_CHALLENGE_RATE * PRIOR_WEIGHT
    return challenge_count / (sight.fours_faced[seat] + PRIOR_WEIGHT)


@kernel
def estimate_bluff_probability(public_state: Public, sight: Sight) -> float:
    """Combine the accused seat's bluff rate with the probability that it held the colour."""
    accused = public_state.accused
    # A bot that never bluffs assumes that opponents do not, until it observes a bluff.
    prior_rate = 0.0 if sight.bluff_setting == NEVER else PRIOR_BLUFF_RATE
    bluff_rate = (sight.fours_bluffed[accused] + prior_rate * PRIOR_WEIGHT) / (
        sight.fours_judged[accused] + PRIOR_WEIGHT
    )
    unseen_cards = get_unseen_cards(public_state, sight)
    color_mask = COLOR_MASKS[public_state.accused_color]
    void_probability = estimate_void_probability(sight, accused, unseen_cards, color_mask)
    hold_probability = min(1 - void_probability, 0.9) if void_probability else 1.0
    bluff_weight = bluff_rate * hold_probability
    honest_weight = (1 - bluff_rate) * (1 - hold_probability) * PRIOR_COLOR_ODDS
    return bluff_weight / (bluff_weight + honest_weight) if bluff_weight else 0.0


@kernel
def sample_challenge_decision(public_state: Public, sight: Sight) -> bool:
    """Return whether to challenge the pending Wild Draw Four."""
    if sight.challenge_setting != MIXED:
        return sight.challenge_setting == ALWAYS
    # A correct challenge saves the cards and the turn, and gives the cards to one opponent.
    gain = public_state.pending * (1 + 1 / (public_state.players - 1)) + TURN_VALUE_IN_CARDS
    break_even = WRONG_CHALLENGE_CARD_COUNT / (WRONG_CHALLENGE_CARD_COUNT + gain)
    bluff_probability = estimate_bluff_probability(public_state, sight)
    logit = (break_even - bluff_probability) / CHALLENGE_TEMPERATURE
    return bluff_probability > 0 and fraction(sight) < 1 / (1 + exp(logit))


@kernel
def can_bluff(public_state: Public, sight: Sight) -> bool:
    return has_bit(sight.options, WILD_FOUR) and is_challengeable_bluff(public_state, sight.held)


@kernel
def sample_bluff_decision(public_state: Public, sight: Sight) -> bool:
    """Return whether to consider a bluff: less often if the next seat challenges often."""
    if sight.bluff_setting != MIXED:
        return sight.bluff_setting == ALWAYS
    next_seat = seat_after(public_state, sight.seat)
    return fraction(sight) > 1.4 * estimate_challenge_rate(sight, next_seat)
