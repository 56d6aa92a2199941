"""The measured effect of each option value and preset on a game's length, for the lobby.

benchmarks/rule_lengths.py writes lengths.json.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import msgspec

from wildfour.game.presets import Preset
from wildfour.game.rules import OPTIONS, Rules
from wildfour.language import _
from wildfour.protocol.messages import LengthEffect

LENGTHS_PATH = Path(__file__).with_name("lengths.json")

_MIN_REPORTED_PERCENT = 2  # A smaller change is reported as none.


class MeanTurns(msgspec.Struct, frozen=True):
    per_round: float
    per_match: float  # At the default target of the rules.


class LengthMeasurements(msgspec.Struct, frozen=True):
    bot: str
    players: int
    matches: int
    seed: int
    turns: dict[str, MeanTurns]  # By `format_rules_key`.


def format_rules_key(rules: Rules) -> str:
    return "+".join(rules.names) or "official"


def generate_option_rules() -> Iterator[tuple[str, Rules, Rules]]:
    """Yield each non-default value's name, its rules, and a baseline with only what it requires."""
    for option in OPTIONS.values():
        required_names = [option.requires] if option.requires else []
        for value in option.values:
            if value != option.default:
                name = option.format_name(value)
                rules = Rules.from_names([*required_names, name])
                yield name, rules, Rules.from_names(required_names)


@cache
def load_measurements() -> LengthMeasurements:
    return msgspec.json.decode(LENGTHS_PATH.read_bytes(), type=LengthMeasurements)


def describe_option_lengths() -> dict[str, LengthEffect]:
    return {
        name: _describe_length(_get_turns(rules), _get_turns(baseline))
        for name, rules, baseline in generate_option_rules()
    }


def describe_preset_length(preset: Preset) -> LengthEffect | None:
    """Return None for the official preset, which is the baseline."""
    if not preset.rules.names:
        return None
    turns = _get_turns(preset.rules)
    if preset.target is None:
        turns = MeanTurns(turns.per_round, per_match=turns.per_round)
    return _describe_length(turns, _get_turns(Rules()))


def _get_turns(rules: Rules) -> MeanTurns:
    return load_measurements().turns[format_rules_key(rules)]


def _describe_length(turns: MeanTurns, baseline: MeanTurns) -> LengthEffect:
    percent = round(100 * (turns.per_match / baseline.per_match - 1))
    if abs(percent) < _MIN_REPORTED_PERCENT:
        percent, label = 0, _("Same match length")
    elif percent > 0:
        label = _("Match {percent}% longer", percent=percent)
    else:
        label = _("Match {percent}% shorter", percent=-percent)
    player_count = load_measurements().players
    if turns == baseline:
        text = _(
            "In games of {players} bots, it changed nothing: they never made a move that it "
            "affects.",
            players=player_count,
        )
    else:
        text = _(
            "In games of {players} bots, a match lasts {turns} turns instead of {usual}, "
            "and a round {round_turns} instead of {usual_round}.",
            players=player_count,
            turns=round(turns.per_match),
            usual=round(baseline.per_match),
            round_turns=round(turns.per_round),
            usual_round=round(baseline.per_round),
        )
    return LengthEffect(percent, label, text)
