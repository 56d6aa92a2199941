"""The picklable parameters of a run, from which any process can play any of its games."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wildfour.bots.checked_bot import get_caller
from wildfour.bots.compiled import CompiledBot
from wildfour.bots.custom import BotFactory
from wildfour.bots.policy import PolicyBot
from wildfour.game import records
from wildfour.game.match import Match
from wildfour.game.match_history import EMPTY_HISTORY
from wildfour.game.rules import Rules
from wildfour.game.seeds import derive_rng_state
from wildfour.kernel.scoring import get_next_dealer
from wildfour.kernel.state import NOBODY
from wildfour.runtime.compiled_driver import seed_game
from wildfour.simulation.accumulator import Accumulator, accumulate_round
from wildfour.simulation.bot_specs import BotSpec
from wildfour.simulation.compiled_loop import get_game_loop
from wildfour.simulation.driver_structs import create_lineup, create_round_state
from wildfour.simulation.errors import BotError
from wildfour.simulation.global_rngs import preserve_global_rngs, seed_global_rngs
from wildfour.simulation.policy_blocks import BlockPlayer, get_block
from wildfour.simulation.python_driver import PythonDriver

# Takes the driver of a stopped round, the game's index and the round's number.
type RoundVisitor = Callable[[PythonDriver, int, int], None]


@dataclass(frozen=True, eq=False)
class SimulationJob:
    """Games are indexed from 0. They are single rounds if `target` is None, otherwise matches."""

    bot_specs: tuple[BotSpec, ...]
    rules: Rules
    target: int | None
    seed: int

    @cached_property
    def is_compiled(self) -> bool:
        """Whether every bot is compiled, so that threads can play chunks in parallel."""
        return not self._python_seats

    @cached_property
    def rng_seed(self) -> int:
        return derive_rng_state(self.seed, "simulation")

    @cached_property
    def manual_caller_mask(self) -> int:
        """The seats whose bots call Uno and catch for themselves."""
        return create_lineup(self._bots)[0].manual_caller_mask

    def warm_up(self) -> None:
        """Load and compile all required code, so that the run's timing excludes it."""
        if self.is_compiled:
            self.play_games(0, 0)
        elif self._is_batched:
            self._create_block_player(range(1)).warm_up()
        else:
            self.warm_up_driver()

    def warm_up_driver(self) -> None:
        """Load and compile the code that `visit_rounds` runs."""
        driver = self._create_driver()
        driver.bots = [None] * len(self.bot_specs)
        driver.lineup, driver.sights = create_lineup(driver.bots)
        seed_game(driver.state, driver.sights, 0, 0)
        driver.deal_round(0)
        driver.copy_round().view(0)
        accumulate_round(Accumulator(), driver.state, 0, 0)

    def align_chunk_stop(self, start: int, stop: int) -> int:
        """Return the end of a block: the last one up to `stop`, or else the one of `start`."""
        return max(get_block(stop).start, get_block(start).stop) if self._is_batched else stop

    def play_games(self, start: int, stop: int) -> Accumulator:
        """Play the games in `range(start, stop)`, and return their totals."""
        accumulator, games = Accumulator(), range(start, stop)
        if self._is_batched:
            with preserve_global_rngs():
                self._caller(self._create_block_player(games).play_games, accumulator)
            return accumulator
        if self.is_compiled:
            state = create_round_state(len(self.bot_specs), self.rules, self.target)
            lineup, sights = create_lineup(self._bots)
            game_loop = get_game_loop(self._bots, self.rules)
            start = self._caller(
                game_loop, state, lineup, sights, self.rng_seed, start, stop, accumulator
            )
            if start == stop:
                return accumulator
        # If a compiled bot failed, replaying game `start` from Python raises its BotError.
        return self.visit_rounds(range(start, stop), lambda *_: None)

    def visit_rounds(self, games: range, visit_round: RoundVisitor) -> Accumulator:
        """Play `games` from Python, call `visit_round` after each round, and return the totals."""
        with self._isolate_rngs():
            totals: Accumulator = self._caller(self._drive_games, games, visit_round)
        return totals

    def record_game(self, game_index: int) -> Match:
        """Replay one game, and return it as a match that can be saved."""
        header = records.create_header(len(self.bot_specs), self.rules, self.target)
        lines: list[records.RecordLine] = []
        self.visit_rounds(
            range(game_index, game_index + 1),
            lambda driver, _, round_number: lines.extend(
                records.generate_round_lines(driver.copy_round(), round_number)
            ),
        )
        return Match.from_record(records.encode_lines([header, *lines]))

    def _drive_games(self, games: range, visit_round: RoundVisitor) -> Accumulator:
        driver, accumulator = self._create_driver(), Accumulator()
        for game_index, answers in self._prepare_games(driver, games):
            for round_number in self._play_rounds(driver, game_index, iter(answers), accumulator):
                visit_round(driver, game_index, round_number)
        return accumulator

    def _prepare_games(self, driver: PythonDriver, games: range) -> Iterator[tuple[int, list[int]]]:
        """Yield each game's index once `driver` is ready for it, with any batched answers."""
        if self._is_batched:
            for seat in self._python_seats:
                driver.bots[seat] = None
                driver.skipping_mask |= 1 << seat
            yield from self._create_block_player(games).generate_game_answers()
            return
        for game_index in games:
            self._recreate_bots(driver, game_index)
            yield game_index, []

    def _play_rounds(
        self,
        driver: PythonDriver,
        game_index: int,
        answers: Iterator[int],
        accumulator: Accumulator,
    ) -> Iterator[int]:
        """Play one game, and yield each round's number when that round stops."""
        seed_game(driver.state, driver.sights, self.rng_seed, game_index)
        driver.earlier_event_logs = EMPTY_HISTORY
        dealer = first_dealer = game_index % len(self.bot_specs)
        while True:
            try:
                seat = driver.deal_round(dealer)
                while seat != NOBODY:
                    seat = driver.apply_action(seat, next(answers))
            except BotError as error:
                error.seed, error.game_number = self.seed, game_index + 1
                raise
            yield len(driver.earlier_event_logs) + 1
            if accumulate_round(accumulator, driver.state, game_index, first_dealer):
                return
            driver.earlier_event_logs = driver.earlier_event_logs.with_round(driver.event_log)
            dealer = get_next_dealer(driver.state)

    def _recreate_bots(self, driver: PythonDriver, game_index: int) -> None:
        """No state may persist between games, or results would depend on the chunk boundaries."""
        if self._has_custom_python_bot:
            seed_global_rngs(self.seed, f"game {game_index}")
        for seat in self._python_seats:
            bot_seed = derive_rng_state(self.seed, f"game {game_index} seat {seat}") % 2**32
            driver.bots[seat] = self._factories[seat](bot_seed)

    def _isolate_rngs(self) -> AbstractContextManager[None]:
        return preserve_global_rngs() if self._has_custom_python_bot else nullcontext()

    def _create_driver(self) -> PythonDriver:
        return PythonDriver(self._bots, self._names, self.rules, self.target)

    def _create_block_player(self, games: range) -> BlockPlayer:
        return BlockPlayer(
            games, self._bots, self._names, self.rules, self.target, self.seed, self.rng_seed
        )

    @cached_property
    def _caller(self) -> Callable[..., Any]:
        return get_caller(self._bots)

    @cached_property
    def _names(self) -> list[str]:
        return [spec.name for spec in self.bot_specs]

    @cached_property
    def _factories(self) -> list[BotFactory]:
        return [spec.create_factory() for spec in self.bot_specs]

    @cached_property
    def _bots(self) -> list[Any]:
        return [factory(0) for factory in self._factories]

    @cached_property
    def _python_seats(self) -> list[int]:
        return [seat for seat, bot in enumerate(self._bots) if not isinstance(bot, CompiledBot)]

    @cached_property
    def _is_batched(self) -> bool:
        """Whether games are played in blocks, because only policy bots are not compiled."""
        return {type(self._bots[seat]) for seat in self._python_seats} == {PolicyBot}

    @cached_property
    def _has_custom_python_bot(self) -> bool:
        return any(not self.bot_specs[seat].is_built_in for seat in self._python_seats)

    def __reduce__(self) -> tuple[Any, ...]:
        return SimulationJob, (self.bot_specs, self.rules, self.target, self.seed)
