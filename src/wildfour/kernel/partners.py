"""Teams: a pair of opposite seats under the `partners` option, and otherwise a single seat."""

from wildfour.jit.decorators import kernel
from wildfour.kernel.state import NOBODY, Public


@kernel
def get_partner(public_state: Public, seat: int) -> int:
    """Return the seat opposite `seat`, or NOBODY without `partners`."""
    if not public_state.partners:
        return NOBODY
    team_count = public_state.players >> 1
    return seat + team_count if seat < team_count else seat - team_count


@kernel
def get_team_mask(public_state: Public, seat: int) -> int:
    """Return the mask of `seat` and its partner, if it has one."""
    if not public_state.partners:
        return 1 << seat
    return 1 << seat | 1 << get_partner(public_state, seat)
