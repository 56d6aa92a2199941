"""Creating bots by name."""

import inspect
from collections.abc import Callable
from importlib import import_module
from typing import cast

from wildfour.bots.compiled import CompiledBot
from wildfour.bots.custom import is_file_spec, load_bot
from wildfour.bots.options import parse_option
from wildfour.runtime.runner import Bot

# Each class is in the module named by its key, which is imported on first use.
_CLASS_NAMES = {
    "random": "RandomBot",
    "casual": "CasualBot",
    "expert": "ExpertBot",
    "master": "MasterBot",
}
NAMES = tuple(_CLASS_NAMES)
LEVELS = {"easy": "casual", "medium": "expert", "hard": "master"}


def resolve_built_in_name(name: str) -> str:
    """Return the item of NAMES that `name`, a bot or a level in any case, stands for."""
    normalized_name = str(name).strip().lower()
    normalized_name = LEVELS.get(normalized_name, normalized_name)
    if normalized_name not in _CLASS_NAMES:
        raise ValueError(f"There is no bot {name!r}: try {', '.join(NAMES)}.")
    return normalized_name


def get_built_in_class(name: str) -> type[CompiledBot]:
    name = resolve_built_in_name(name)
    module = import_module(f"wildfour.bots.{name}")
    return cast(type[CompiledBot], getattr(module, _CLASS_NAMES[name]))


def make(spec: str, seed: int | None = None) -> Bot:
    """Create a bot from its name and any options, as in `casual` or `master:bluff=no`."""
    if is_file_spec(spec):
        return load_bot(spec, seed)
    name, *option_specs = [part.strip() for part in spec.lower().split(":")]
    name = resolve_built_in_name(name)
    bot_class: Callable[..., Bot] = get_built_in_class(name)
    defaults = {
        parameter.name: parameter.default
        for parameter in inspect.signature(bot_class).parameters.values()
        if parameter.kind is parameter.KEYWORD_ONLY
    }
    options = dict(parse_option(name, option_spec, defaults) for option_spec in option_specs)
    return bot_class(seed, **options)
