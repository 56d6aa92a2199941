"""Measure each option value's and preset's mean turns, and write the lobby's lengths.json.

python benchmarks/rule_lengths.py
"""

import msgspec

from wildfour import Rules, simulate
from wildfour.atomic_file import write_atomically
from wildfour.game.presets import PRESETS
from wildfour.table.broadcast.rule_lengths import (
    LENGTHS_PATH,
    LengthMeasurements,
    MeanTurns,
    format_rules_key,
    generate_option_rules,
)

BOT = "casual"
PLAYER_COUNT = 4
MATCH_COUNT = 20_000
SEED = 1


def measure_turns(rules: Rules) -> MeanTurns:
    result = simulate([BOT] * PLAYER_COUNT, matches=MATCH_COUNT, rules=rules, seed=SEED)
    per_match = result.mean_turns * result.rounds / MATCH_COUNT
    return MeanTurns(round(result.mean_turns, 2), round(per_match, 1))


def main() -> None:
    rule_sets = [preset.rules for preset in PRESETS.values()]
    rule_sets += [rules for _name, rules, _baseline in generate_option_rules()]
    turns = {format_rules_key(rules): measure_turns(rules) for rules in rule_sets}
    measurements = LengthMeasurements(BOT, PLAYER_COUNT, MATCH_COUNT, SEED, turns)
    content = msgspec.json.format(msgspec.json.encode(measurements), indent=1)
    write_atomically(LENGTHS_PATH, content + b"\n")


if __name__ == "__main__":
    main()
