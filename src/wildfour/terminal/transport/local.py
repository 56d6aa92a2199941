"""The transport to an in-process table with bots, whose match is saved after every move."""

import asyncio
import shlex
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import msgspec

from wildfour import bots
from wildfour.bots import custom
from wildfour.game.limits import MAX_NAME_LENGTH
from wildfour.language.local import _, get_local_language
from wildfour.protocol.messages import Error, Message, Update
from wildfour.protocol.requests import AskHint, NewTable, Request
from wildfour.protocol.settings import TableSettings
from wildfour.storage.saves import MatchSetup, SavedMatch
from wildfour.table.config import TimingConfig
from wildfour.table.drivers import live
from wildfour.table.drivers.local import LocalTable
from wildfour.terminal.bot_levels import BOT_LEVELS
from wildfour.terminal.transport.warmup import Warmup

# Bots infer nothing from timing, so a forced move needs no long delay to conceal it.
DEFAULT_TIMING = TimingConfig(forced_move_delay=(1.2, 1.2))
# The table's bot speed scales the remaining delays.
FAST_TIMING = replace(DEFAULT_TIMING, settle_delay=0.7, forced_move_delay=(0.6, 0.6))
LOCKSTEP_TIMING = replace(
    TimingConfig().scale_delays(0),
    waits_for_decline=True,
    jump_choice_timeout=0,
    missed_call_probability=TimingConfig().missed_call_probability,
)


class LocalTransport:
    """The table writes its own log. This class maintains the record and the save directory."""

    _connection: live.TableConnection

    def __init__(
        self, table: LocalTable, saved_match: SavedMatch, setup: MatchSetup, warmup: Warmup
    ) -> None:
        self.saved_match, self.setup, self.warmup = saved_match, setup, warmup
        self.record_paths: list[Path] = []  # Of the matches finished in this session.
        self._table = table
        self._stage = "lobby"
        self._hint_task: asyncio.Task[None] | None = None

    @classmethod
    def create(
        cls,
        name: str,
        bot_specs: Sequence[str],
        settings: TableSettings,
        *,
        should_ask_rules: bool,
        seed: int | None = None,
        **dependencies: Any,
    ) -> Self:
        """Create a match. `bot_specs` has a level, or any spec of `bots.make`, for each bot."""
        levels = [
            next((level for level in BOT_LEVELS if level == spec.lower()), None)
            for spec in bot_specs
        ]
        setup = MatchSetup(
            seed=seed, bot_specs=() if all(levels) else tuple(map(_resolve_spec_path, bot_specs))
        )
        warmup = Warmup(setup.bot_specs or [str(level) for level in levels])
        request = NewTable(
            name, tuple(level or "medium" for level in levels), settings, not should_ask_rules
        )
        names = _generate_bot_names(setup.bot_specs, name)
        saved_match = SavedMatch.create(setup)
        try:
            table = LocalTable.create(
                request,
                saved_match.log_path,
                bot_names=names,
                **_get_dependencies(setup, warmup),
                **dependencies,
            )
        except BaseException:
            saved_match.delete()
            raise
        return cls(table, saved_match, setup, warmup)

    @classmethod
    def resume(cls, saved_match: SavedMatch, **dependencies: Any) -> Self:
        try:
            setup = saved_match.read_setup()
            warmup = Warmup(setup.bot_specs)
            table = LocalTable.resume(
                saved_match.log_path, **_get_dependencies(setup, warmup), **dependencies
            )
        except ValueError as error:
            raise ValueError(
                _(
                    "The match in {folder} cannot be resumed. {reason}",
                    folder=saved_match.directory,
                    reason=error,
                )
            ) from error
        return cls(table, saved_match, setup, warmup)

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Self]:
        try:
            self._save_record()
            self.warmup.start()
            async with self._table.connect() as self._connection:
                yield self
        finally:
            self.warmup.stop()
            self._save_record(force=True)
            if not self.saved_match.record_path.exists():
                self.saved_match.delete()

    @property
    def has_finished_round(self) -> bool:
        return self._table.finished_round_count > 0

    @property
    def is_compiling(self) -> bool:
        return self.warmup.is_delaying_play

    @property
    def compile_progress(self) -> tuple[int, int]:
        return self.warmup.progress

    def send(self, request: Request) -> None:
        if isinstance(request, AskHint):
            self._hint_task = asyncio.create_task(self._ask_hint(request))
        else:
            self._connection.send(request)

    def decline(self) -> None:
        self._connection.decline()

    async def receive(self) -> Message:
        return self._process_message(await self._connection.receive())

    async def receive_unless_idle(self) -> Message | None:
        if self._hint_task:
            await self._hint_task  # The table appears idle until the request is sent.
        message = await self._connection.receive_unless_idle()
        return message and self._process_message(message)

    async def fetch_record(self, replay_id: str) -> str:
        return self._table.get_record(finished_only=True) or ""

    async def _ask_hint(self, request: AskHint) -> None:
        await self.warmup.wait_for_hint()
        self._connection.send(request)

    def _process_message(self, message: Message) -> Message:
        if isinstance(message, Update):
            self.warmup.resume()
            self._save_record()
        elif isinstance(message, Error) and message.code == "unavailable":
            message = Error(message.id, message.code, message.message, fatal=True)
        # Translate each marked text through the encoding hook, as a server does.
        translated = msgspec.to_builtins(message, enc_hook=get_local_language().say)
        return msgspec.convert(translated, type(message))

    def _save_record(self, *, force: bool = False) -> None:
        """Write the finished rounds when the stage changes. A round in play would leak hands."""
        stage = self._table.stage
        if (force or stage != self._stage) and (
            record := self._table.get_record(finished_only=True)
        ):
            try:
                if stage != "match_over":
                    self.saved_match.write_record(record)
                elif self._stage != "match_over":
                    self.record_paths.append(self.saved_match.archive_record(record))
            except OSError as error:
                message = _(
                    "The match's record cannot be written ({reason}). "
                    "Fix that, then run: wildfour play --resume {folder}",
                    reason=error.strerror,
                    folder=shlex.quote(str(self.saved_match.directory)),
                )
                raise OSError(message) from error
        self._stage = stage


def _get_dependencies(setup: MatchSetup, warmup: Warmup) -> dict[str, Any]:
    def make_bot(seat: int, level: str, seed: int) -> bots.Bot:
        return warmup.make_bot(setup.bot_specs[seat - 1] if setup.bot_specs else level, seed)

    return {"seed": setup.seed, "make_bot": make_bot}


def _resolve_spec_path(spec: str) -> str:
    """Make the path in a file spec absolute, so that the match resumes from any directory."""
    if not custom.is_file_spec(spec):
        return spec
    bot_file = custom.BotFile.read(spec)
    return ":".join((str(bot_file.path), bot_file.name, *bot_file.option_specs))


def _generate_bot_names(bot_specs: Sequence[str], player_name: str) -> list[str]:
    """Return a name for each bot, distinct from the others and from `player_name`."""
    names = [player_name]
    for spec in bot_specs:
        base_name = _get_base_name(spec)[: MAX_NAME_LENGTH - 3]
        numbered_names = (f"{base_name} {number}" for number in range(2, len(bot_specs) + 2))
        used_names = {name.casefold() for name in names}
        names.append(
            next(name for name in (base_name, *numbered_names) if name.casefold() not in used_names)
        )
    return names[1:]


def _get_base_name(spec: str) -> str:
    if not custom.is_file_spec(spec):
        return spec.split(":")[0]
    bot_file = custom.BotFile.read(spec)
    return bot_file.name or bot_file.path.stem
