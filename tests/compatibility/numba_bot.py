"""A Numba bot whose moves depend on every documented field of `table` and `me`."""

from numba import njit

from wildfour.bots.casual import choose_casual
from wildfour.kernel.dice import fraction, roll
from wildfour.kernel.memory import might_hold
from wildfour.kernel.moves import ACCEPT, CHALLENGE, DECLINE, DRAW, NAME_COLOR, PASS, with_choice
from wildfour.kernel.sight import own_hand
from wildfour.kernel.state import seat_after

WILD = 52


@njit
def choose_from_all_inputs(table, me):
    if me.seat != table.turn and fraction(me) < 0.5:
        return DECLINE
    next_seat = seat_after(table, me.seat)
    checksum = table.top + table.color + table.direction + table.phase + table.pending
    checksum += table.players + table.sizes[next_seat] + table.scores[next_seat]
    checksum += table.stacking + table.seven_zero + table.jump_in + table.draw_to_match
    checksum += table.no_action_finish + table.four_on_two + table.draw_by_choice
    checksum += me.held % 101 + own_hand(me)[1] % 103 + might_hold(me, next_seat) % 107
    for move in (NAME_COLOR, WILD):
        if me.options >> move & 1:
            return with_choice(move, (int(checksum) + roll(me, 4)) % 4)
    for move in (CHALLENGE, ACCEPT, DRAW, PASS):
        if me.options >> move & 1 and checksum % 2:
            return move
    return choose_casual(table, me)
