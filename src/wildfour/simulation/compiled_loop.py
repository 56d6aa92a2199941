"""The compiled loop over a chunk of games, for lineups in which every bot is compiled.

Any lineup can run in the general loop. If all seats share one policy that needs no memory, the same
source is compiled with that policy inlined, and without the code that such a lineup never reaches.
"""

from collections.abc import Callable, Sequence
from functools import cache

from wildfour.bots.checked_bot import has_checked_bot
from wildfour.bots.compiled import CompiledBot, Policy
from wildfour.game.rules import OFFICIAL_RULES, Rules
from wildfour.jit.decorators import kernel, nogil_entry_point
from wildfour.kernel.event_buffer import ALL_KINDS
from wildfour.kernel.scoring import get_next_dealer
from wildfour.runtime.compiled_driver import (
    Lineup,
    PolicyCaller,
    RoundState,
    Sights,
    call_policy_by_address,
    run_round,
    seed_game,
)
from wildfour.runtime.round_loop import BOT_FAULT
from wildfour.runtime.runner import is_manual_caller
from wildfour.simulation.accumulator import Accumulator, accumulate_round
from wildfour.simulation.variants import (
    assume_house_rules_only,
    assume_official_rules,
    assume_plain_lineup,
    assume_unobserved,
    create_inlining_caller,
    find_shared_policy,
)

# The parameters are those of `_play_general_games`.
type GameLoop = Callable[[RoundState, Lineup, Sights, int, int, int, Accumulator], int]


def get_game_loop(bots: Sequence[CompiledBot], rules: Rules) -> GameLoop:
    """Return the fastest loop for `bots` and `rules`. Every loop gives the same totals."""
    if has_checked_bot(bots) or any(bot.remembers or is_manual_caller(bot) for bot in bots):
        return _play_general_games
    if (policy := find_shared_policy(bots)) is None:
        return _play_general_games
    # Each variant takes seconds to compile, so there is not one for each combination of rules.
    if rules == OFFICIAL_RULES:
        return _create_uniform_loop(policy, assume_official_rules)
    if all(option.is_house_rule for option, _ in rules.changed_options):
        return _create_uniform_loop(policy, assume_house_rules_only)
    return _create_uniform_loop(policy, assume_unobserved)


@kernel
def _play_games(
    state: RoundState,
    lineup: Lineup,
    sights: Sights,
    seed: int,
    start: int,
    stop: int,
    accumulator: Accumulator,
    call_policy: PolicyCaller,
) -> int:
    for game_index in range(start, stop):
        seed_game(state, sights, seed, game_index)
        dealer = first_dealer = game_index % state.players
        while True:
            if run_round(state, lineup, sights, dealer, call_policy) == BOT_FAULT:
                return game_index
            if accumulate_round(accumulator, state, game_index, first_dealer):
                break
            dealer = get_next_dealer(state)
    return stop


@nogil_entry_point
def _play_general_games(
    state: RoundState,
    lineup: Lineup,
    sights: Sights,
    seed: int,
    start: int,
    stop: int,
    accumulator: Accumulator,
) -> int:
    """Play `range(start, stop)`. Return `stop`, or the index of the game in which a bot failed."""
    state.muted_event_mask = 0 if lineup.memory_mask else ALL_KINDS
    return _play_games(
        state, lineup, sights, seed, start, stop, accumulator, call_policy_by_address
    )


@cache
def _create_uniform_loop(
    policy: Policy, specialize: Callable[[RoundState], RoundState]
) -> GameLoop:
    call_policy = create_inlining_caller(policy)

    @nogil_entry_point
    def play_uniform_games(
        state: RoundState,
        lineup: Lineup,
        sights: Sights,
        seed: int,
        start: int,
        stop: int,
        accumulator: Accumulator,
    ) -> int:
        plain_lineup = assume_plain_lineup(lineup)
        return _play_games(
            specialize(state), plain_lineup, sights, seed, start, stop, accumulator, call_policy
        )

    return play_uniform_games
