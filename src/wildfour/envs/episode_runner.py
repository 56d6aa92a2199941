"""One round at a time as an episode, shared by the PettingZoo and Gymnasium environments."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wildfour.bots.checked_bot import get_caller
from wildfour.bots.compiled import CompiledBot
from wildfour.envs.config import EnvConfig
from wildfour.game.errors import IllegalAction
from wildfour.game.event_decoding import decode_event_log, split_segments
from wildfour.game.round import Round
from wildfour.game.sentences import tell
from wildfour.kernel.state import NOBODY, OVER
from wildfour.runtime.compiled_driver import seed_game
from wildfour.runtime.encoding.layout import INVALID_ACTION_CODE
from wildfour.runtime.encoding.rewards import write_rewards
from wildfour.runtime.encoding.writers import Int8Array, write_observation
from wildfour.simulation.bot_specs import BotSpec
from wildfour.simulation.python_driver import PythonDriver


class EpisodeRunner:
    """Learners have the first seats, and `opponents` the rest."""

    def __init__(self, config: EnvConfig, opponents: Sequence[BotSpec] = ()) -> None:
        self._config, layout = config, config.layout
        learner_count = layout.player_count - len(opponents)
        self._factories_by_seat = {
            seat: spec.create_factory(copy_instance=False)
            for seat, spec in enumerate(opponents, start=learner_count)
        }
        self.names = [f"player_{seat}" for seat in range(learner_count)]
        self.names += [spec.name for spec in opponents]
        opponent_bots = [factory(0) for factory in self._factories_by_seat.values()]
        bots = [*[None] * learner_count, *opponent_bots]
        self.driver = PythonDriver(bots, self.names, config.rules, None)
        learner_mask = (1 << learner_count) - 1
        self.driver.lineup.manual_caller_mask |= learner_mask * layout.has_manual_calls
        self.driver.skipping_mask = learner_mask * config.skips_forced_actions
        self._caller = get_caller(bots)
        self.acting_seat = self.forfeiting_seat = NOBODY
        self._action_codes: list[list[int]] = layout.action_codes.tolist()
        self._observation_size, self._mask_size = layout.observation_size, len(layout.actions)
        self._render_offset = 0  # The first byte of the event log that is not yet rendered.

    @property
    def is_terminated(self) -> bool:
        """Whether a stopped round has a result. Otherwise it reached the action limit."""
        return self.forfeiting_seat != NOBODY or self.driver.state.phase == OVER

    def reset(self, rng: np.random.Generator) -> None:
        """Deal, and redeal if the round ends before a learner is asked to act."""
        driver = self.driver
        self.acting_seat = self.forfeiting_seat = NOBODY
        while self.acting_seat == NOBODY:
            seed = int(rng.integers(2**63))
            seed_game(driver.state, driver.sights, seed, 0)
            for seat, factory in self._factories_by_seat.items():
                if not isinstance(driver.bots[seat], CompiledBot):
                    driver.bots[seat] = factory(int(rng.integers(2**32)))
            self._render_offset = 0
            self.acting_seat = self._caller(driver.deal_round, seed % len(self.names))

    def step(self, action: Any) -> None:
        """Apply the acting seat's action. An illegal one forfeits, or raises with no effect."""
        seat = self.acting_seat
        if seat == NOBODY:
            raise RuntimeError("No round is in play: call reset() first.")
        try:
            action_code = self._get_action_code(seat, action)
            self.acting_seat = self._caller(self.driver.apply_action, seat, action_code)
        except IllegalAction:
            if not self._config.forfeits_on_illegal:
                raise
            self.acting_seat, self.forfeiting_seat = NOBODY, seat

    def observe_seat(self, seat: int) -> tuple[Int8Array, Int8Array]:
        """Return the observation and the action mask of `seat`."""
        self._require_dealt()
        observation = np.empty(self._observation_size, np.int8)
        mask = np.empty(self._mask_size, np.int8)
        is_running = self.acting_seat != NOBODY
        write_observation(self.driver.state, seat, is_running, observation, mask)
        return observation, mask

    def compute_rewards(self) -> list[float]:
        rewards: NDArray[np.float32] = np.zeros(len(self.names), np.float32)
        write_rewards(
            self.driver.state, self._config.uses_point_rewards, self.forfeiting_seat, rewards
        )
        return [float(reward) for reward in rewards]

    def copy_round(self) -> Round:
        self._require_dealt()
        return self.driver.copy_round()

    def render(self, render_mode: str | None) -> str | None:
        """Render the events since the previous call, followed by every hand."""
        game, event_log = self.copy_round(), self.driver.event_log
        segments = split_segments(event_log[self._render_offset :])
        self._render_offset = len(event_log)
        events = [event for segment in segments if segment for event in decode_event_log(segment)]
        lines = [*tell(events, self.names)] if events else []
        direction = "clockwise" if game.direction == 1 else "anticlockwise"
        penalty_text = f", {game.pending} cards owed" if game.pending else ""
        color = game.color or "not named"
        lines.append(f"Top {game.top}, colour {color}, {direction}{penalty_text}")
        lines += [
            f"{'>' if seat == self.acting_seat else ' '} {name}: {' '.join(game.hand(seat))}"
            for seat, name in enumerate(self.names)
        ]
        if render_mode == "human":
            print(*lines, sep="\n", end="\n\n")
        return "\n".join(lines) if render_mode == "ansi" else None

    def _require_dealt(self) -> None:
        if not self.driver.event_log:
            raise RuntimeError("No cards have been dealt: call reset() first.")

    def _get_action_code(self, seat: int, action: Any) -> int:
        codes = self._action_codes[seat]
        try:
            action_id = operator.index(action)
        except TypeError:
            raise TypeError(f"action must be an integer, got {action!r}.") from None
        if not 0 <= action_id < len(codes):
            message = f"action must be in 0..{len(codes) - 1}, got {action_id}."
            raise IllegalAction("bad_notation", message)
        if codes[action_id] == INVALID_ACTION_CODE:
            message = f"action {action_id} swaps with a seat beyond players={len(self.names)}."
            raise IllegalAction("no_such_seat", message)
        return codes[action_id]
