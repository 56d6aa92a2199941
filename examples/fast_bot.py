"""A bot at kernel speed: wildfour simulate --bots examples/fast_bot.py:blocker,casual"""

from numba import njit

from wildfour.bots.casual import choose_casual
from wildfour.bots.manners import any_card, honest_plays
from wildfour.kernel.cards import NUMBERS, WILDS
from wildfour.kernel.state import seat_after


@njit
def blocker(table, me, max_size=3):
    """Play an action card if the next seat has at most `max_size` cards, or play as `casual`."""
    action_card_mask = honest_plays(table, me) & ~NUMBERS & ~WILDS
    if action_card_mask and table.sizes[seat_after(table, me.seat)] <= max_size:
        return any_card(me, action_card_mask)
    return choose_casual(table, me)


blocker.remembers = False  # It never reads its memory of other hands, so skip the updates.
