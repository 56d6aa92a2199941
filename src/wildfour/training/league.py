"""The games that a network trains on: their rules, targets and opponents."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from wildfour import bots
from wildfour.bots.bluffing import ALWAYS, MIXED, NEVER
from wildfour.game.errors import RulesError
from wildfour.game.presets import PRESETS
from wildfour.game.rules import OFFICIAL_RULES, OPTIONS, Rules
from wildfour.jit.structs import copy_struct, create_struct_array
from wildfour.runtime.compiled_driver import Lineup
from wildfour.simulation.driver_structs import create_lineup, create_round_state, resolve_addresses
from wildfour.training.matchup import CASUAL, EXPERT, LEARNER, MASTER, POLICY_NAMES, RANDOM, Matchup

type RulesSampler = Callable[[random.Random], Rules]

# Each is a bluff setting and a challenge setting. The first is the most dangerous.
_HABITS = [(MIXED, ALWAYS)] * 4 + [(ALWAYS, MIXED), (MIXED, NEVER), (NEVER, MIXED), (NEVER, ALWAYS)]
_OPTION_PROBABILITY = 0.25
_CROWD_SIZES = (3, 3, 3, 4, 4, 4, 4, 4, 5, 6, 6, 7, 8, 9, 10, 10)


def get_default_rules(_rng: random.Random) -> Rules:
    return OFFICIAL_RULES


def get_draw_by_choice_rules(_rng: random.Random) -> Rules:
    return Rules(draw_by_choice=True)


def sample_rules(rng: random.Random) -> Rules:
    """Return a preset, one option, or a combination of options. May raise RulesError."""
    if rng.random() < 0.15:
        return rng.choice([preset.rules for preset in PRESETS.values() if preset.rules.names])
    names = [name for name in OPTIONS if rng.random() < _OPTION_PROBABILITY]
    names = rng.sample(names, min(len(names), rng.choice((1, 2, len(names)))))
    names += [required for name in names if (required := OPTIONS[name].requires)]
    return Rules(
        **{
            name: rng.choice([value for value in option.values if value != option.default])
            for name, option in OPTIONS.items()
            if name in names
        }
    )


def sample_partner_rules(rng: random.Random) -> Rules:
    other_names = sample_rules(rng).names if rng.random() < 0.5 else ()
    return Rules.from_names({*other_names, "partners"})


def sample_lowest_rules(_rng: random.Random) -> Rules:
    return Rules(scoring="lowest")


@dataclass(frozen=True)
class Scenario:
    """A kind of game, and its `share` of the learner's decisions."""

    name: str
    share: float
    opponents: Sequence[int]  # The policies to sample from.
    match_probability: float = 0.0  # Otherwise a game is one round.
    habit_probability: float = 0.0  # That the opponents have a fixed bluff or challenge habit.
    sample_rules: RulesSampler = get_default_rules
    player_counts: Sequence[int] = (2,)


_MIXED = (LEARNER,) * 3 + (EXPERT,) * 4 + (CASUAL,) * 2 + (RANDOM,)

LEAGUES = {
    "duel": (
        Scenario("expert", 26, [EXPERT]),
        Scenario("self", 7, [LEARNER]),
        Scenario("habits", 6, [LEARNER], habit_probability=1),
        Scenario("baselines", 3, [CASUAL, CASUAL, RANDOM]),
        Scenario("casual matches", 26, [CASUAL], match_probability=1),
        Scenario("matches", 9, [LEARNER, EXPERT], match_probability=1, habit_probability=0.3),
        Scenario(
            "draw by choice", 5, (*_MIXED, CASUAL, RANDOM), 0.3, 0.1, get_draw_by_choice_rules
        ),
        Scenario("options", 18, _MIXED, 0.3, 0.1, sample_rules),
    ),
    "crowd": (
        Scenario("three experts", 45, [EXPERT], player_counts=[4]),
        Scenario("default", 15, _MIXED, 0.35, 0.15, player_counts=_CROWD_SIZES),
        Scenario("options", 28, _MIXED, 0.25, 0.1, sample_rules, _CROWD_SIZES),
        Scenario("partners", 9, _MIXED, 0.25, 0.1, sample_partner_rules, (4, 4, 4, 6, 6, 8, 10)),
        Scenario("lowest", 3, _MIXED, 1, 0.1, sample_lowest_rules, _CROWD_SIZES),
    ),
    "best-response": (Scenario("master", 1, [MASTER]),),
}


@cache
def _make_bot(policy: int) -> bots.Bot | None:
    return None if policy == LEARNER else bots.make(POLICY_NAMES[policy], seed=0)


def _sample_matchup(scenario: Scenario, rng: random.Random) -> Matchup:
    """Return a game of `scenario`. Raise RulesError if the sampled options do not fit together."""
    rules, player_count = scenario.sample_rules(rng), rng.choice(scenario.player_counts)
    is_match = rng.random() < scenario.match_probability or rules.scoring == "lowest"
    matchup = Matchup()
    target = rules.default_target if is_match else None
    copy_struct(matchup, create_round_state(player_count, rules, target))
    common_policy, is_uniform = rng.choice(scenario.opponents), rng.random() < 0.7
    has_habit = rng.random() < scenario.habit_probability
    for seat in range(1, player_count):
        if rules.partners and seat == player_count // 2 and rng.random() < 0.8:
            continue  # The partner is the learner too.
        matchup.policies[seat] = common_policy if is_uniform else rng.choice(scenario.opponents)
        if has_habit:
            matchup.bluff_settings[seat], matchup.challenge_settings[seat] = rng.choice(_HABITS)
    return matchup


def _create_lineup(matchup: Matchup) -> Lineup:
    seat_bots = [_make_bot(policy) for policy in matchup.policies[: matchup.players]]
    lineup, _ = create_lineup(seat_bots)
    lineup.memory_mask |= sum((bot is None) << seat for seat, bot in enumerate(seat_bots))
    resolve_addresses(lineup, seat_bots)
    return lineup


def sample_matchups(
    scenarios: Sequence[Scenario], count: int, rng: random.Random
) -> tuple[Sequence[Matchup], Sequence[Lineup]]:
    """Return struct arrays of about `count` games, divided among `scenarios` by their shares."""
    matchups: list[Matchup] = []
    total_share, stop = sum(scenario.share for scenario in scenarios), 0.0
    for scenario_index, scenario in enumerate(scenarios):
        stop += count * scenario.share / total_share
        while len(matchups) < round(stop):
            try:
                matchups.append(_sample_matchup(scenario, rng))
            except RulesError:
                continue
            matchups[-1].scenario_index = scenario_index
    return create_struct_array(matchups), create_struct_array([*map(_create_lineup, matchups)])
