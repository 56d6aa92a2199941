"""The bots' win rates and decision times: python benchmarks/strength.py PART

These seeds were not used for tuning. `--scale` multiplies the number of games.
"""

import argparse
import itertools
import os
import time

from cores import use_cores

from wildfour import Round, Rules, bots, simulate
from wildfour.bots.bluffing import SETTINGS_BY_NAME
from wildfour.game.presets import PRESETS
from wildfour.game.rules import HOUSE_RULES, OPTIONS
from wildfour.simulation.rule_sets import generate_option_rule_sets, parse_rules

SEED = 20270104
PUBLISHED_RULES = Rules(draw_by_choice=True)
RULE_SETS = {
    "default": Rules(),
    **{name: Rules.from_names([name]) for name in HOUSE_RULES},
    "all five": Rules.from_names(HOUSE_RULES),
}
LEVEL_BELOW = {"casual": "random", "expert": "casual", "master": "expert"}
# The options that `ladder` omits, each alone, and then the presets.
OPTION_RULE_SETS = [
    *generate_option_rule_sets([name for name in OPTIONS if name not in HOUSE_RULES], players=4),
    *PRESETS,
]
ROUNDS_PER_MATCH = 10  # Approximate: it scales a run of matches to the cost of a run of rounds.
GAME_COUNTS = {"rounds": 100_000, "matches": 100_000 // ROUNDS_PER_MATCH}
# The opponents, and the unit of play.
PUBLISHED_MATCHUPS = [
    (["random"], "rounds"),
    (["casual"], "rounds"),
    (["casual"], "matches"),
    (["random"] * 3, "rounds"),
]
EXPERT_MATCHUPS = [(["expert"], "rounds"), (["expert"], "matches"), (["expert"] * 3, "rounds")]
# Every combination of the two options in which at least one is fixed.
HABITS = [
    f"bluff={bluff}:challenge={challenge}"
    for bluff, challenge in itertools.product(SETTINGS_BY_NAME, repeat=2)
    if (bluff, challenge) != ("yes", "yes")
]


def measure_win_rate(lineup, rules, unit, scale):
    run_length = {unit: max(round(GAME_COUNTS[unit] * scale), 1)}
    stats = simulate(lineup, rules=rules, seed=SEED, progress=False, **run_length).bots[0]
    return f"{stats.win_rate:.1%} ± {50 * (stats.high - stats.low):.1f}"


def report_targets(bot, scale):
    """Play `bot` against the other bots, with the default rules and options."""
    for opponents, unit in PUBLISHED_MATCHUPS + EXPERT_MATCHUPS * (bot != "expert"):
        win_rate = measure_win_rate([bot, *opponents], Rules(), unit, scale)
        print(f"{bot}, {unit} against {opponents}: {win_rate}", flush=True)


def report_published(bot, scale):
    for opponents, unit in PUBLISHED_MATCHUPS:
        win_rate = measure_win_rate([f"{bot}:bluff=no", *opponents], PUBLISHED_RULES, unit, scale)
        print(f"{bot}, {unit} against {opponents}: {win_rate}", flush=True)


def report_habits(bot, scale):
    """Play `bot` against its own network with each fixed bluff or challenge habit."""
    for habit in HABITS:
        win_rate = measure_win_rate([bot, f"{bot}:{habit}"], Rules(), "rounds", scale)
        print(f"{bot}, rounds against {bot}:{habit}: {win_rate}", flush=True)


def report_ladder(bot, scale):
    """Play `bot` against the level below. Equal strength gives 50%, 25% or 10%."""
    opponent = LEVEL_BELOW[bot]
    for name, rules in RULE_SETS.items():
        lineups = [[bot] + [opponent] * (player_count - 1) for player_count in (2, 4, 10)]
        win_rates = [measure_win_rate(lineup, rules, "rounds", scale / 2) for lineup in lineups]
        print(f"{bot} among {opponent}s, {name}:", " | ".join(win_rates), flush=True)


def report_options(bot, scale):
    """Play `bot` against the level below, with 2 and 4 players. Pairs play with 4 and 6."""
    opponent = LEVEL_BELOW[bot]
    for name in OPTION_RULE_SETS:
        rules = parse_rules(name)
        if rules.partners:
            lineups = [[bot, opponent] * 2, [bot, opponent, opponent] * 2]
        else:
            lineups = [[bot, opponent], [bot] + [opponent] * 3]
        # Scoring decides only a match.
        unit = "rounds" if rules.scoring == Rules().scoring else "matches"
        cells = [
            f"{len(lineup)} players {measure_win_rate(lineup, rules, unit, scale / 4)}"
            for lineup in lineups
        ]
        print(f"{bot} against {opponent}, {name}, {unit}:", " | ".join(cells), flush=True)


def report_speed(bot, scale):
    round_count = round(scale * {"expert": 300_000, "master": 10_000}[bot])
    for lineup, rules in [
        ([bot, "casual"], Rules()),
        ([bot, bot], Rules()),
        ([bot] * 2, PUBLISHED_RULES),
    ]:
        result = simulate(
            lineup, rounds=round_count, rules=rules, seed=SEED, jobs=1, progress=False
        )
        rate = result.rounds / result.seconds
        print(f"{lineup} {rules.names}: {rate:,.0f} rounds/s on one core")
    for name, rules in {**RULE_SETS, "published": PUBLISHED_RULES}.items():
        mean_seconds = [
            measure_decision_time(bot, player_count, rules, round(300 * scale))
            for player_count in (2, 4, 10)
        ]
        print(
            f"{bot}, {name}, µs for a real choice:",
            " | ".join(f"{1e6 * seconds:.0f}" for seconds in mean_seconds),
        )


def measure_decision_time(bot, player_count, rules, decision_count):
    bot_instance, durations = bots.make(bot, SEED), []
    bot_instance.choose(Round(seed=1, dealer=1).view(0))
    seeds = itertools.count(SEED)
    while len(durations) < decision_count:
        game = Round(player_count, rules, next(seeds))
        while game.winner is None:
            view, start_time = game.view(game.turn), time.process_time()
            action = bot_instance.choose(view)
            if len(view.legal) > 1:
                durations.append(time.process_time() - start_time)
            game.act(game.turn, action.with_call())
    return sum(durations) / len(durations)


def main():
    reports = {
        "targets": report_targets,
        "published": report_published,
        "habits": report_habits,
        "ladder": report_ladder,
        "options": report_options,
        "speed": report_speed,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=reports)
    parser.add_argument("--bots", nargs="+", choices=LEVEL_BELOW)
    parser.add_argument("--scale", type=float, default=1)
    arguments = parser.parse_args()
    measurable_bots = [bot for bot in LEVEL_BELOW if bot != "casual" or arguments.part == "options"]
    if unmeasurable_bots := set(arguments.bots or ()) - set(measurable_bots):
        parser.error(f"{arguments.part} does not measure {', '.join(unmeasurable_bots)}")
    # Win rates do not depend on the core count.
    with use_cores(1 if arguments.part == "speed" else os.process_cpu_count()):
        for bot in arguments.bots or measurable_bots:
            reports[arguments.part](bot, arguments.scale)


if __name__ == "__main__":
    main()
