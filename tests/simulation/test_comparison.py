import csv
import json
import re
from pathlib import Path

import msgspec
import pytest

from wildfour import Rules, simulate
from wildfour.game.rules import BASE_SWITCHES, HOUSE_RULES
from wildfour.simulation import Comparison, Interrupted, compare
from wildfour.simulation.rule_sets import parse_rules
from wildfour.table.broadcast.rule_effects import MEASUREMENTS_PATH, describe_effects

PAGE_PATH = Path(__file__).parents[2] / "docs" / "house-rules.md"


def test_row_matches_uniform_and_mixed_simulations():
    result = compare([Rules(draw_to_match=True)], players=3, rounds=2000, seed=1)
    assert [row.rules for row in result.rows] == ["official", "draw-to-match"]
    uniform_result, mixed_result = (
        simulate(lineup, rounds=2000, rules="draw-to-match", seed=1)
        for lineup in ("casual,casual,casual", "casual,random,random")
    )
    row = result.rows[1]
    assert (row.mean_turns, row.most_turns) == (
        uniform_result.mean_turns,
        uniform_result.turns.most,
    )
    assert row.mean_biggest_hand == uniform_result.biggest_hand.mean
    assert (row.first_seat, row.skill.wins) == (uniform_result.seats[0], mixed_result.bots[0].wins)
    csv_row = [*csv.DictReader(result.to_csv().splitlines())][1]
    assert (csv_row["rules"], int(csv_row["skill_wins"])) == (row.rules, row.skill.wins)
    assert (
        json.loads(json.dumps(result.to_dict()))["rows"][1]["p99_turns"] == uniform_result.turns.p99
    )


def test_partners_row_measures_stronger_pair():
    result = compare("partners", rounds=500, seed=1)
    mixed_result = simulate(["casual", "random"] * 2, rounds=500, rules="partners", seed=1)
    assert result.rows[1].skill.wins == mixed_result.pairs[0].wins
    assert "an even share is 50.0%" in str(result)


def test_impossible_rule_set_raises_before_any_round():
    progress_reports = []
    with pytest.raises(ValueError, match="partners needs 4, 6, 8 or 10 players, not 5"):
        compare("partners", players=5, progress=lambda *counts: progress_reports.append(counts))
    assert not progress_reports


@pytest.mark.parametrize("completed_run_count", [4, 5], ids=["between_rows", "within_row"])
def test_interrupt_keeps_completed_rows(completed_run_count):
    def raise_interrupt(completed_count, total_count):
        if completed_count > completed_run_count * 500:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        compare(rounds=500, seed=1, progress=raise_interrupt)
    assert caught.value.result == compare("stacking", rounds=500, seed=1)
    assert "Stopped early" in str(caught.value)


@pytest.mark.slow
def test_stored_measurements_match_new_run():
    stored = msgspec.json.decode(MEASUREMENTS_PATH.read_bytes(), type=Comparison)
    assert set(HOUSE_RULES) <= {
        name for row in stored.rows for name in parse_rules(row.rules).names
    }
    measured = compare(
        [row.rules for row in stored.rows], players=stored.players, rounds=30_000, seed=2
    )
    for stored_row, measured_row in zip(stored.rows, measured.rows, strict=True):
        assert stored_row.rules == measured_row.rules
        assert stored_row.mean_turns == pytest.approx(measured_row.mean_turns, rel=0.02)
        assert stored_row.mean_biggest_hand == pytest.approx(
            measured_row.mean_biggest_hand, rel=0.01
        )
        assert stored_row.first_seat.win_rate == pytest.approx(
            measured_row.first_seat.win_rate, abs=0.01
        )
        assert stored_row.skill.win_rate == pytest.approx(measured_row.skill.win_rate, abs=0.01)


@pytest.mark.slow
def test_documented_option_effects_match_new_run():
    row_pattern = r"^\| `(.+)` \| ([\d.]+) \|.* ([\d.]+)% \|$"
    documented_rows = re.findall(row_pattern, PAGE_PATH.read_text(encoding="utf-8"), re.MULTILINE)
    assert documented_rows
    measured = compare([label for label, _, _ in documented_rows], rounds=10_000, seed=2)
    for (_, mean_turns, skill_percent), row in zip(documented_rows, measured.rows[1:], strict=True):
        assert float(mean_turns) == pytest.approx(row.mean_turns, rel=0.03)
        assert float(skill_percent) == pytest.approx(100 * row.skill.win_rate, abs=1.5)


def test_docs_and_lobby_texts_match_stored_measurements():
    stored = msgspec.json.decode(MEASUREMENTS_PATH.read_bytes(), type=Comparison)
    assert str(stored) in PAGE_PATH.read_text(encoding="utf-8")
    assert "draw-by-choice changed nothing" in str(stored)
    assert tuple(describe_effects())[: len(BASE_SWITCHES)] == BASE_SWITCHES
    assert describe_effects()["draw_to_match"].endswith("a round lasts 72 turns instead of 42.")
