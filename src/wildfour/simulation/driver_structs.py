"""Constructors for the structs that the compiled driver takes."""

from collections.abc import Sequence
from typing import cast

from wildfour.bots import Bot
from wildfour.bots.checked_bot import has_checked_bot
from wildfour.bots.compiled import CompiledBot, Policy, compile_policy
from wildfour.game.rules import Rules
from wildfour.game.state_builder import create_empty_state
from wildfour.jit.structs import copy_struct, create_struct_array
from wildfour.kernel.sight import Sight
from wildfour.runtime.compiled_driver import Lineup, RoundState, Sights, memory_updater
from wildfour.runtime.runner import is_manual_caller


def create_round_state(player_count: int, rules: Rules, target: int | None = None) -> RoundState:
    state = RoundState()
    copy_struct(state, create_empty_state(player_count, rules, target))
    return state


def create_lineup(bots: Sequence[Bot | None]) -> tuple[Lineup, Sights]:
    """Describe one bot per seat to compiled code. None is a seat that the caller plays."""
    lineup, sights = Lineup(), []
    for seat, bot in enumerate(bots):
        lineup.manual_caller_mask |= bool(bot is not None and is_manual_caller(bot)) << seat
        sights.append(bot.sight.copy() if isinstance(bot, CompiledBot) else Sight())
        sights[-1].seat = seat
        if isinstance(bot, CompiledBot):
            lineup.memory_mask |= bool(bot.remembers) << seat
    lineup.needs_validation = has_checked_bot(bots)
    resolve_addresses(lineup, bots)
    return lineup, create_struct_array(sights)


def resolve_addresses(lineup: Lineup, bots: Sequence[Bot | None]) -> None:
    """Set the function addresses. They are valid in one process, so call this after unpickling."""
    for seat, bot in enumerate(bots):
        lineup.policy_addresses[seat] = bot.address if isinstance(bot, CompiledBot) else 0
    if lineup.memory_mask:
        lineup.memory_updater_address = compile_policy(cast(Policy, memory_updater))
