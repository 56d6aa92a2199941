"""Picklable descriptions of bots, from which any process can instantiate them."""

import copy
import inspect
import os
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from wildfour import bots
from wildfour.bots.custom import BotFactory, BotFile, create_factory, format_exception, is_file_spec
from wildfour.bots.policy import PolicyBot
from wildfour.jit.checked import is_numba_function
from wildfour.kernel.state import MAX_PLAYERS, MIN_PLAYERS

# A name such as "casual" or "my_bot.py:MyBot", a class, an instance, or a Numba function.
type BotLike = Any


@dataclass(frozen=True, eq=False)
class BotSpec:
    name: str
    source: BotLike

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.source, str)

    def create_factory(self, *, copy_instance: bool = True) -> BotFactory:
        """Return a function from a seed to a bot. `copy_instance` never copies a `PolicyBot`."""
        source = self.source
        if isinstance(source, str):
            return partial(bots.make, source)
        if isinstance(source, BotFile):
            return partial(_create_seeded_bot, source.load_factory())
        if inspect.isclass(source) or is_numba_function(source):
            return partial(_create_seeded_bot, create_factory(source))
        if copy_instance and not isinstance(source, PolicyBot):
            return partial(_create_seeded_bot, self._copy_source)
        return lambda _: source

    def _copy_source(self, _seed: int | None) -> bots.Bot:
        try:
            return copy.deepcopy(self.source)  # type: ignore[no-any-return]
        except Exception as error:
            raise ValueError(
                f"Each game needs a copy of the {self.name} instance, but copy.deepcopy raised "
                f"{format_exception(error)}. Pass its class instead."
            ) from error


def parse_bot_spec(bot: BotLike) -> BotSpec:
    if isinstance(bot, str | os.PathLike):
        text = str(bot).strip()
        if is_file_spec(text):
            return BotSpec(_escape_unprintable(text), BotFile.read(text))
        return BotSpec(_escape_unprintable(text.lower()), text)
    if not is_numba_function(bot) and not hasattr(bot, "choose"):
        raise TypeError(
            f"bot must be a name, a Numba function or an object with choose(view), got {bot!r}."
        )
    return BotSpec(_escape_unprintable(getattr(bot, "__name__", type(bot).__name__)), bot)


def split_bots(value: str | Sequence[BotLike]) -> list[BotLike]:
    """Return a list of bots from comma-separated names, an iterable or a single bot."""
    if isinstance(value, str):
        return [name for name in value.split(",") if name.strip()]
    return [*value] if isinstance(value, Iterable) else [value]


def parse_bot_specs(value: str | Sequence[BotLike], learner_count: int = 0) -> tuple[BotSpec, ...]:
    """Parse one bot for each seat, apart from `learner_count` seats that the caller plays."""
    items = split_bots(value)
    minimum, maximum = MIN_PLAYERS - learner_count, MAX_PLAYERS - learner_count
    if not minimum <= len(items) <= maximum:
        raise ValueError(
            f"Give from {minimum} to {maximum} bots, one for each seat, not {len(items)}."
        )
    return tuple(map(parse_bot_spec, items))


def _create_seeded_bot(factory: BotFactory, seed: int | None) -> bots.Bot:
    """Also seed the bot's generator attributes, or every game would repeat one sequence."""
    bot = factory(seed)
    for offset, attribute in enumerate(getattr(bot, "__dict__", {}).values(), start=1):
        attribute_seed = None if seed is None else seed + offset
        if isinstance(attribute, random.Random):
            attribute.seed(attribute_seed)
        elif isinstance(attribute, np.random.Generator):
            attribute.bit_generator.state = type(attribute.bit_generator)(attribute_seed).state
    return bot


def _escape_unprintable(name: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in name)
