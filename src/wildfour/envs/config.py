"""The options that every environment takes."""

from dataclasses import dataclass
from typing import Self

from wildfour.game.rules import Rules
from wildfour.game.validation import validate_int
from wildfour.kernel.state import MAX_PLAYERS, MIN_PLAYERS
from wildfour.runtime.encoding.layout import EnvLayout, parse_binary_option, parse_calls
from wildfour.simulation.rule_sets import RulesLike, parse_rules


@dataclass(frozen=True)
class EnvConfig:
    layout: EnvLayout
    uses_point_rewards: bool
    forfeits_on_illegal: bool
    skips_forced_actions: bool

    @property
    def rules(self) -> Rules:
        return self.layout.rules

    @classmethod
    def from_options(
        cls,
        players: int,
        rules: RulesLike,
        reward: str,
        calls: str,
        illegal: str,
        skip_forced: bool,
    ) -> Self:
        player_count = validate_int("players", players, MIN_PLAYERS, MAX_PLAYERS)
        parsed_rules = parse_rules(rules)
        parsed_rules.validate_table(player_count)
        if skip_forced not in (False, True):
            raise TypeError(f"skip_forced must be True or False, got {skip_forced!r}.")
        return cls(
            EnvLayout(player_count, parse_calls(calls), parsed_rules),
            uses_point_rewards=parse_binary_option("reward", reward, "win", "points"),
            forfeits_on_illegal=parse_binary_option("illegal", illegal, "raise", "forfeit"),
            skips_forced_actions=bool(skip_forced),
        )


def validate_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi", "human"):
        raise ValueError(f"render_mode must be None, 'ansi' or 'human', got {render_mode!r}.")
    return render_mode
