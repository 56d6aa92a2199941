"""Loading users' bots: a class, Numba function or policy in a file, given as `my_bot.py:MyBot`."""

import hashlib
import inspect
import re
import sys
import traceback
from annotationlib import Format
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from wildfour.bots.checked_bot import CheckedBot
from wildfour.bots.options import parse_option
from wildfour.bots.policy import PolicyBot
from wildfour.jit.checked import is_numba_function
from wildfour.runtime.runner import Bot

type BotFactory = Callable[[int | None], Bot]  # Takes a seed.

MAX_FILE_BYTES = 50_000_000

# The path ends at ".py", so it may contain colons, as in C:\bots\mine.py.
_FILE_SPEC_PATTERN = re.compile(r"(?P<path>.+?\.py)\s*(?::(?P<suffix>.*))?", re.IGNORECASE)


def is_file_spec(spec: str) -> bool:
    """Return whether `spec` names a bot in a file, rather than a built-in bot."""
    return _FILE_SPEC_PATTERN.fullmatch(spec.strip()) is not None


def load_bot(spec: str, seed: int | None = None) -> Bot:
    """Create the bot of a spec such as `my_bot.py:MyBot` or `my_bot.py:MyBot:depth=3`."""
    return BotFile.read(spec).load_factory()(seed)


@dataclass(frozen=True)
class BotFile:
    """A parsed file spec with the file's source, so that a remote worker can load the bot."""

    path: Path
    source: bytes
    name: str
    option_specs: tuple[str, ...]

    @classmethod
    def read(cls, spec: str) -> Self:
        match = _FILE_SPEC_PATTERN.fullmatch(spec.strip())
        if match is None:
            raise ValueError(f"Name your own bot as my_bot.py:MyBot, not {spec!r}.")
        path = Path(match["path"]).expanduser().absolute()
        if not path.is_file():
            raise ValueError(f"There is no file {match['path']}.")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ValueError(f"A bot's file can be at most {MAX_FILE_BYTES // 1_000_000} MB.")
        name, *option_specs = [part.strip() for part in (match["suffix"] or "").split(":")]
        return cls(path, path.read_bytes(), name, tuple(option_specs))

    def load_factory(self) -> BotFactory:
        """Execute `source`, once per process, and return the factory of the bot `name`."""
        module = _execute_module(self.path, self.source)
        definitions = {
            name: value for name, value in vars(module).items() if _is_bot_definition(value)
        }
        local_names = [
            name
            for name, value in definitions.items()
            if value.__module__ == module.__name__ or isinstance(value, PolicyBot)
        ]
        name = self.name or (local_names[0] if len(local_names) == 1 else "")
        if name not in definitions:
            problem = f"has no bot {name!r}" if name else "needs a bot's name after a colon"
            suggestion = (
                f"try {', '.join(f'{self.path.name}:{local_name}' for local_name in local_names)}"
                if local_names
                else "a bot is a class with choose(view), a Numba function of (table, me), "
                "or the result of from_policy(function)"
            )
            raise ValueError(f"{self.path.name} {problem}: {suggestion}.")
        if isinstance(definition := definitions[name], PolicyBot):
            for option_spec in self.option_specs:
                parse_option(name, option_spec, {})  # Raises, because it takes no options.
            return lambda _seed: definition
        return create_factory(definition, self.option_specs)


def create_factory(bot_definition: Any, option_specs: tuple[str, ...] = ()) -> BotFactory:
    """Return the factory for a bot class or a Numba function, with `name=value` options."""
    # Evaluating the annotations would raise if they name TYPE_CHECKING imports.
    signature = inspect.signature(bot_definition, annotation_format=Format.STRING)
    parameters, is_compiled = signature.parameters, is_numba_function(bot_definition)
    defaults = {
        name: parameter.default
        for name, parameter in parameters.items()
        if (is_compiled or name != "seed") and parameter.default is not parameter.empty
    }
    bot_name = bot_definition.__name__
    options = dict(parse_option(bot_name, option_spec, defaults) for option_spec in option_specs)
    if is_compiled:
        return partial(CheckedBot, bot_definition, option_values=(*(defaults | options).values(),))

    def create_bot(seed: int | None) -> Bot:
        seed_argument = {"seed": seed} if "seed" in parameters else {}
        try:
            bot: Bot = bot_definition(**options, **seed_argument)
        except Exception as error:
            raise ValueError(f"Making {bot_name} raised {format_exception(error)}") from error
        return bot

    return create_bot


def format_exception(error: BaseException) -> str:
    """Return the type and message of `error`, with its file and line in the user's code."""
    package_directory = str(Path(__file__).parent.parent)
    frames = traceback.extract_tb(error.__traceback__)
    user_frames = [frame for frame in frames if not frame.filename.startswith(package_directory)]
    summary = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
    if not user_frames:
        return summary
    last_frame = [frame for frame in user_frames if frame.filename == user_frames[0].filename][-1]
    filename = last_frame.filename
    location = last_frame.name if filename.startswith("<") else Path(filename).name
    return f"{summary} ({location}, line {last_frame.lineno})"


def _is_bot_definition(value: object) -> bool:
    is_bot_class = inspect.isclass(value) and hasattr(value, "choose")
    return is_bot_class or is_numba_function(value) or isinstance(value, PolicyBot)


@cache
def _execute_module(path: Path, source: bytes) -> ModuleType:
    module = ModuleType(f"wildfour_bot_{hashlib.sha256(bytes(path) + source).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Dataclasses and pickle look the module up by name.
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # Like a script, it may import sibling modules.
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise ValueError(f"Loading {path.name} raised {format_exception(error)}") from error
    return module
