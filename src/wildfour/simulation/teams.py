"""The seats that win together, as the kernel defines them."""

from wildfour.game.rules import Rules
from wildfour.game.state_builder import create_empty_state
from wildfour.kernel.bitset import has_bit
from wildfour.kernel.partners import get_team_mask


def get_teams(player_count: int, rules: Rules) -> list[tuple[int, ...]]:
    """Return each team's seats, in seat order. Raise if `rules` forbid `player_count`."""
    state, seats = create_empty_state(player_count, rules), range(player_count)
    team_masks = dict.fromkeys(get_team_mask(state, seat) for seat in seats)
    return [tuple(seat for seat in seats if has_bit(mask, seat)) for mask in team_masks]
