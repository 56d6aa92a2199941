"""The PettingZoo environment: every seat is an agent."""

from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Dict, Space
from pettingzoo import AECEnv

from wildfour.envs import spaces
from wildfour.envs.config import EnvConfig, validate_render_mode
from wildfour.envs.episode_runner import EpisodeRunner
from wildfour.game.round import Round
from wildfour.kernel.state import NOBODY
from wildfour.runtime.encoding.writers import Int8Array


class WildfourAEC(AECEnv):  # type: ignore[misc]
    """One round per episode. `agent_selection` is the seat in turn, or one asked out of turn."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "wildfour_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, config: EnvConfig, render_mode: str | None) -> None:
        self.layout, self.render_mode = config.layout, validate_render_mode(render_mode)
        self._runner = EpisodeRunner(config)
        self._rng = np.random.default_rng()
        self.possible_agents = [*self._runner.names]
        self._seats_by_agent = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {
            agent: Dict(
                observation=spaces.create_observation_space(self.layout),
                action_mask=spaces.create_mask_space(self.layout),
            )
            for agent in self.possible_agents
        }
        self.action_spaces = {
            agent: spaces.create_action_space(self.layout) for agent in self.possible_agents
        }
        self.agents: list[str] = []
        self.agent_selection = self.possible_agents[0]

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._runner.reset(self._rng)
        self.agents = [*self.possible_agents]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._runner.acting_seat]
        if self.render_mode == "human":
            self.render()

    def step(self, action: Any) -> None:
        runner = self._runner
        if runner.acting_seat == NOBODY and self.agents:
            self._was_dead_step(action)
            return
        runner.step(action)
        if runner.acting_seat == NOBODY:
            self._end_episode()
        else:
            self.agent_selection = self.agents[runner.acting_seat]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Int8Array]:
        observation, mask = self._runner.observe_seat(self._seats_by_agent[agent])
        return {"observation": observation, "action_mask": mask}

    def round(self) -> Round:
        """Return a copy of the round, including hidden cards. Its views can be passed to a bot."""
        return self._runner.copy_round()

    def render(self) -> str | None:
        return self._runner.render(self.render_mode)

    def close(self) -> None:
        """The environment holds no resources."""

    def _end_episode(self) -> None:
        runner = self._runner
        self.rewards = dict(zip(self.agents, runner.compute_rewards(), strict=True))
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, runner.is_terminated)
        self.truncations = dict.fromkeys(self.agents, not runner.is_terminated)
        if runner.forfeiting_seat != NOBODY:
            self.infos[self.agents[runner.forfeiting_seat]] = {"forfeit": True}
