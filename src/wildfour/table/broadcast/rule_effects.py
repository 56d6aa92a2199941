"""A sentence on the measured effect of each switch, for the lobby.

effects.json is the output of `wildfour compare --rounds 2M --seed 1 --json`.
"""

from pathlib import Path

import msgspec

from wildfour.language import _

MEASUREMENTS_PATH = Path(__file__).with_name("effects.json")


def describe_effects() -> dict[str, str]:
    """Return, by switch name, a sentence on the statistic that it changed most."""
    measurements = msgspec.json.decode(MEASUREMENTS_PATH.read_bytes())
    rows = {row["rules"]: row for row in measurements["rows"]}
    player_count = measurements["players"]

    def describe_round_length(rules: str) -> str:
        return _(
            "In games of {players} bots, a round lasts {turns} turns instead of {usual}.",
            players=player_count,
            turns=round(rows[rules]["mean_turns"]),
            usual=round(rows["official"]["mean_turns"]),
        )

    def describe_hand_growth(rules: str, baseline: str) -> str:
        growth = rows[rules]["mean_biggest_hand"] / rows[baseline]["mean_biggest_hand"] - 1
        return _(
            "In games of {players} bots, a round's biggest hand grows by {percent}%.",
            players=player_count,
            percent=round(100 * growth),
        )

    return {
        "stacking": describe_hand_growth("stacking", "official"),
        "seven_zero": _(
            "In games of {players} bots, whoever starts wins {percent}% instead of {usual}%.",
            players=player_count,
            percent=round(100 * rows["seven-zero"]["first_seat"]["win_rate"]),
            usual=round(100 * rows["official"]["first_seat"]["win_rate"]),
        ),
        "jump_in": describe_round_length("jump-in"),
        "draw_to_match": describe_round_length("draw-to-match"),
        "no_action_finish": describe_round_length("no-action-finish"),
        "four_on_two": describe_hand_growth("stacking+four-on-two", "stacking"),
        "draw_by_choice": _(
            "In games of {players} bots, it changed nothing: they never chose to draw.",
            players=player_count,
        ),
    }
