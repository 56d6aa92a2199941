"""Playing games side by side, so that a policy bot's function is called on batches.

A function's answers may depend on its whole batch, through rounding or a shared random generator.
So the games of a run form fixed *blocks*, and a block is always played whole, from a seed of its
own. The batches, and so each game's result, are then the same however the run is split.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from wildfour.bots import Bot
from wildfour.game.rules import Rules
from wildfour.runtime.encoding.actions import create_decisions
from wildfour.simulation.accumulator import Accumulator
from wildfour.simulation.errors import BotError
from wildfour.simulation.global_rngs import seed_global_rngs
from wildfour.simulation.policy_loop import BlockParameters, GameSlot, create_block_loop
from wildfour.simulation.slot_loop import SlotLoop
from wildfour.simulation.slots import SlotArray

MIN_BLOCK_SIZE, MAX_BLOCK_SIZE = 16, 1024


def get_block(game_index: int) -> range:
    """Return the block of `game_index`. Blocks grow, so that a run plays few surplus games."""
    size = min(max((1 << game_index.bit_length()) // 8, MIN_BLOCK_SIZE), MAX_BLOCK_SIZE)
    start = game_index - game_index % size
    return range(start, start + size)


class BlockPlayer(SlotArray):
    """Plays the blocks that contain `games`, for a lineup of compiled and policy bots."""

    def __init__(
        self,
        games: range,
        bots: Sequence[Bot],
        names: Sequence[str],
        rules: Rules,
        target: int | None,
        seed: int,
        rng_seed: int,
    ) -> None:
        super().__init__(GameSlot, len(get_block(games.stop - 1)), bots, names, rules, target)
        self._games, self._seed = games, seed
        self._block = BlockParameters(seed=rng_seed, start=games.start, stop=games.stop)
        self._surplus_accumulator = Accumulator()

    def warm_up(self) -> None:
        """Load and compile the loop, without calling a policy."""
        self.run_loop(self._bind_loop(self._surplus_accumulator), create_decisions(0))

    def play_games(self, accumulator: Accumulator) -> None:
        """Add the results of `games` to `accumulator`."""
        for block in self._generate_blocks():
            self.run_loop(self._bind_loop(accumulator), self._start_block(block))

    def generate_game_answers(self) -> Iterator[tuple[int, list[int]]]:
        """Yield the index of each of `games`, with the action codes that the policies chose."""
        for block in self._generate_blocks():
            action_codes: list[list[int]] = [[] for _ in block]
            loop = self._bind_loop(self._surplus_accumulator)
            for answers in self.generate_answers(loop, self._start_block(block)):
                for slot_index, _, action_code in answers.tolist():
                    action_codes[slot_index].append(action_code)
            for game_index, game_action_codes in zip(block, action_codes, strict=True):
                if game_index in self._games:
                    yield game_index, game_action_codes

    def create_bot_error(self, decision: Any, reason: str) -> BotError:
        error = super().create_bot_error(decision, reason)
        error.seed = self._seed
        error.game_number = self._block.first_game_index + int(decision["slot_index"]) + 1
        return error

    def _generate_blocks(self) -> Iterator[range]:
        game_index = self._games.start
        while game_index < self._games.stop:
            yield (block := get_block(game_index))
            game_index = block.stop

    def _start_block(self, block: range) -> Any:
        """Return the decisions that deal the games of `block`."""
        seed_global_rngs(self._seed, f"block {block.start}")
        self._block.first_game_index = block.start
        return create_decisions(len(block))

    def _bind_loop(self, accumulator: Accumulator) -> SlotLoop:
        advance_games = create_block_loop(self.variant)
        return partial(advance_games, self._block, accumulator, self._surplus_accumulator)
