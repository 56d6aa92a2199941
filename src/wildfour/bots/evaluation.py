"""Evaluating a position or its actions by rollouts."""

import random
import sys
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from wildfour.bots.compiled import Policy, compile_policy
from wildfour.bots.registry import get_built_in_class
from wildfour.bots.rollout_loop import RolloutLineup, run_rollouts
from wildfour.game.actions import Action
from wildfour.game.ranking import list_team_seats
from wildfour.game.round import Round, View
from wildfour.game.seeds import derive_rng_state
from wildfour.game.validation import validate_int
from wildfour.jit.structs import copy_struct
from wildfour.kernel.moves import DECLINE
from wildfour.kernel.sight import Sight
from wildfour.kernel.state import State
from wildfour.runtime.compiled_driver import memory_updater
from wildfour.runtime.round_loop import NO_ACTION

MAX_ROLLOUT_COUNT = 10**9
BATCH_SIZE = 1024  # Samples per compiled call. Python handles Ctrl-C only between calls.


class RolloutResults(NamedTuple):
    """Matrices with one row per sampled deal and one column per action."""

    winners: NDArray[np.int64]
    rewards: NDArray[np.float32]  # For the viewer, as `compute_reward` defines them.


class RolloutRunner:
    """Rolls out one position. Each call of `run` continues the same sequence of random numbers."""

    def __init__(self, view: View, action_codes: Sequence[int], seed: int) -> None:
        self._sight = Sight(
            assumes_no_voluntary_draw=True, rng_state=derive_rng_state(seed, "rollouts")
        )
        self._position, self._action_codes = State(), np.array(action_codes, np.int64)
        copy_struct(self._position, view.populate_sight(self._sight, include_history=True))

    @classmethod
    def from_round(cls, game: Round, seed: int) -> RolloutRunner:
        """Return a runner that continues `game` with its actual hands, and random draws."""
        runner = cls(game.view(None), [NO_ACTION], seed)
        runner._position = game.state.copy()
        runner._position.uses_entropy_buffer, runner._position.forced_draw_count = False, 0
        return runner

    def run(
        self, bot_names: tuple[str, ...], sample_count: int, action_budget: int = sys.maxsize
    ) -> RolloutResults:
        """Play up to `sample_count` deals with a built-in bot per seat, within `action_budget`."""
        shape = sample_count, len(self._action_codes)
        winners, rewards = np.empty(shape, np.int64), np.empty(shape, np.float32)
        lineup = _create_lineup(bot_names)
        row_count = run_rollouts(
            self._position, self._sight, lineup, self._action_codes, action_budget, winners, rewards
        )
        return RolloutResults(winners[:row_count], rewards[:row_count])


def rollouts(
    view: View,
    actions: Iterable[str | None],
    count: int,
    *,
    bots: str | Sequence[str] = "casual",
    seed: int | None = None,
) -> NDArray[np.float64]:
    """Return, for each of `actions`, the share of `count` rollouts that the viewer's side wins.

    Every action is played on the same `count` deals, which are consistent with `view`. `bots` names
    the built-in bot that plays on, or one for each seat. None among `actions` declines a jump-in.
    Without `seed`, one is drawn from `random`, which a simulation seeds.
    """
    if not isinstance(view, View):
        raise TypeError(f"view must be a View, such as game.view(0), not a {type(view).__name__}.")
    if isinstance(actions, str):
        raise TypeError(f"actions must be a list, such as [{actions!r}], not {actions!r}.")
    count = validate_int("count", count, 1, MAX_ROLLOUT_COUNT)
    action_codes = [_encode_legal_action(view, action) for action in actions]
    bot_names = expand_seat_values("bots", bots, view.players)
    win_counts = np.zeros(len(action_codes))
    if action_codes:
        runner = RolloutRunner(view, action_codes, random.getrandbits(63) if seed is None else seed)
        for start in range(0, count, BATCH_SIZE):
            winners = runner.run(bot_names, min(BATCH_SIZE, count - start)).winners
            win_counts += get_win_mask(view, cast(int, view.seat), winners).sum(axis=0)
    return win_counts / count


def get_win_mask(view: View, seat: int, winners: NDArray[np.int64]) -> NDArray[np.bool]:
    """Return which of `winners` are `seat` or its partner."""
    team_seats = list_team_seats(view.public_state, seat)
    return cast(NDArray[np.bool], (winners == team_seats[0]) | (winners == team_seats[-1]))


def expand_seat_values[T](name: str, values: str | Sequence[T], player_count: int) -> tuple[T, ...]:
    """Return one item per seat, from a sequence of them or from one name for all seats."""
    if isinstance(values, str):
        return cast(tuple[T, ...], (values,) * player_count)
    if len(values) != player_count:
        raise ValueError(f"{name} must have {player_count} items, one per seat, got {len(values)}.")
    return tuple(values)


def _encode_legal_action(view: View, action: str | None) -> int:
    if action is None and view.legal and view.seat != view.turn:
        return DECLINE
    if action is None or (parsed_action := Action(action)).without_call() not in view.legal:
        raise ValueError(f"actions must be among view.legal, {list(view.legal)}, not {action!r}.")
    return parsed_action.with_call().code


@lru_cache(maxsize=1024)
def _create_lineup(bot_names: tuple[str, ...]) -> RolloutLineup:
    lineup = RolloutLineup()
    for seat, bot_class in enumerate(map(get_built_in_class, bot_names)):
        lineup.policy_addresses[seat] = compile_policy(bot_class.policy)
        if bot_class.remembers:
            lineup.memory_updater_address = compile_policy(cast(Policy, memory_updater))
    return lineup
