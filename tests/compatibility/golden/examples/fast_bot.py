"""A bot at kernel speed: wildfour simulate --bots examples/fast_bot.py:blocker,casual"""

from numba import njit

from wildfour.bots.casual import choose_casual
from wildfour.bots.manners import any_card, honest_plays
from wildfour.kernel.cards import NUMBERS, WILDS
from wildfour.kernel.state import seat_after


@njit
def blocker(table, me):
    """Throws a Skip, Reverse or Draw Two at a short hand, and otherwise plays like `casual`."""
    attacks = honest_plays(table, me) & ~NUMBERS & ~WILDS
    if attacks and table.sizes[seat_after(table, me.seat)] <= 3:
        return any_card(me, attacks)
    return choose_casual(table, me)


blocker.remembers = False  # It never reads its memory of other hands, so none need be kept.
