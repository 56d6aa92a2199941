"""Time each public call and command, early and late in a match: python benchmarks/calls.py

Everything runs on one core.
"""

import pickle
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from cores import use_cores

from wildfour import Match, Round, Rules, bots
from wildfour.game.limits import MAX_TARGET
from wildfour.game.rules import HOUSE_RULES, OPTIONS
from wildfour.review import hint, review_round

ALL_HOUSE_RULES = Rules.from_names(HOUSE_RULES)
# Player count, rules and round count.
MATCH_SIZES = [(4, Rules(), 5), (7, ALL_HOUSE_RULES, 50), (7, ALL_HOUSE_RULES, 500)]
SECONDS_PER_CALL = 0.2


def play_match(player_count, rules, round_count):
    """Return a match, and a copy of its last round at a decision with several legal actions."""
    match = Match(player_count, rules, target=MAX_TARGET, seed=1)
    lineup = [bots.make("casual", seat) for seat in range(player_count)]
    for _ in range(round_count - 1):
        bots.play_round(match.round, lineup)
        match.deal()
    game, positions = match.round, []
    while bots.play_round(game, lineup, limit=1) is None:
        if len(game.legal(game.turn)) > 2:
            positions.append(game.copy())
    return match, positions[len(positions) // 2]


def create_command(*arguments):
    argv = [sys.executable, "-m", "wildfour", *map(str, arguments)]
    return partial(subprocess.run, argv, check=True, capture_output=True)


def create_calls(match, game, record_path):
    seat, view, round_arguments = game.turn, game.view(game.turn), (game.players, game.rules)
    flags = [OPTIONS[name].flag for name in game.rules.names]
    round_count = 200 * len(match.rounds)
    run_arguments = ["--players", game.players, *flags, "--jobs", 1, "--rounds", round_count]
    return {
        "Round(seed=1)": lambda: Round(*round_arguments, seed=1),
        "Round()": lambda: Round(*round_arguments),
        "legal": lambda: game.legal(seat),
        "view": lambda: game.view(seat),
        "copy": game.copy,
        "copy and act": lambda: game.copy().act(seat, view.legal[0]),
        "pickle and back": lambda: pickle.loads(pickle.dumps(game)),
        "view.history": lambda: game.view(seat).history,
        "view.sample": lambda: view.sample(1),
        **{
            f"{level} bot's choice": partial(bots.make(level).choose, view) for level in bots.LEVELS
        },
        "1,000 rollouts": lambda: bots.rollouts(view, view.legal[:1], 1000),
        "1,000 expert rollouts": lambda: bots.rollouts(view, view.legal[:1], 1000, bots="expert"),
        "hint": lambda: hint(view),
        "review_round": lambda: review_round(match),
        "save": lambda: match.save(record_path),
        "load": lambda: Match.load(record_path),
        "wildfour rules": create_command("rules", *flags),
        "wildfour replay": create_command("replay", record_path),
        "wildfour review --round": create_command(
            "review", record_path, "--round", match.round_number
        ),
        "wildfour simulate": create_command("simulate", *run_arguments),
        "wildfour tournament": create_command(
            "tournament", *flags, "--jobs", 1, "--rounds", round_count
        ),
        "wildfour compare": create_command("compare", *run_arguments),
    }


def measure_call(call):
    call()
    durations, deadline = [], time.perf_counter() + SECONDS_PER_CALL
    while (start_time := time.perf_counter()) < deadline or len(durations) < 3:
        call()
        durations.append(time.perf_counter() - start_time)
    return median(durations)


def format_duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:7.1f} {unit:2}"


def main():
    with tempfile.TemporaryDirectory() as directory:
        columns = [
            create_calls(*play_match(*size), Path(directory, f"{size[-1]}.jsonl"))
            for size in MATCH_SIZES
        ]
        print(f"{'rounds played':24}", *(f"{round_count:10}" for *_, round_count in MATCH_SIZES))
        for name in columns[0]:
            cells = (format_duration(measure_call(column[name])) for column in columns)
            print(f"{name:24}", *cells, flush=True)


if __name__ == "__main__":
    with use_cores(1):
        main()
