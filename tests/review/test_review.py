import random

import pytest
from support.option_sets import draw_table
from support.positions import play_random_actions, shuffle_hidden_cards
from typer.testing import CliRunner

from wildfour import Action, Match, Round, Rules, bots
from wildfour.cli import app
from wildfour.game.rules import OFFICIAL_RULES
from wildfour.review import hint, review_round
from wildfour.review.decisions import Decision
from wildfour.review.mistakes import find_mistakes
from wildfour.review.report import format_review
from wildfour.review.sentences import format_hint, format_mistake

ACTION_BUDGET = 300_000
NAMES = ("Ann", "Bo", "Cy", "Di")


def find_action_mistakes(game, played_action, **decision_fields):
    return find_mistakes(
        [Decision(0, game.view(game.turn), Action(played_action), **decision_fields)], ACTION_BUDGET
    )


def play_random_match(seed, players=2, rules=OFFICIAL_RULES, target=None):
    match = Match(players, rules, target, seed)
    while match.winner is None:
        game = match.round if match.round.winner is None else match.deal()
        bots.play_round(game, [bots.make("random", seed + seat) for seat in range(players)])
    return match


def test_hint_finds_forced_win():
    result = hint(Round.arrange(["RS R1", "Y1"], top="R7").view(0))
    assert (result.action, result.win_probability) == ("RS", 1)


@pytest.mark.slow
def test_hint_is_legal_deterministic_and_independent_of_hidden_cards():
    rng = random.Random(1)
    game = Round(3, Rules(stacking=True, seven_zero=True), seed=1)
    for _ in play_random_actions(game, rng, max_actions=12):
        view = game.view(game.turn)
        result = hint(view)
        assert result.action in view.legal and 0 <= result.win_probability <= 1
        assert hint(shuffle_hidden_cards(game, game.turn, rng).view(game.turn)) == result


@pytest.mark.slow
def test_hint_is_legal_under_random_options():
    rng = random.Random(2)
    for seed in range(8):
        game = Round(*draw_table(rng), seed)
        views = [game.view(game.turn) for _ in play_random_actions(game, rng, max_actions=30)]
        view = rng.choice(views)
        result = hint(view)
        assert {result.action, *result.alternatives} <= set(view.legal)
        assert result.action not in result.alternatives


def test_hint_names_multiple():
    result = hint(Round.arrange(["R5 G5", "Y1"], top="R7", rules=Rules(multiples=True)).view(0))
    assert format_hint(result, NAMES) == (
        "Hint: play Red 5, with more to follow. "
        "Your chance of winning the round is then about 100%. "
        "It sheds several cards in one turn."
    )


def test_hint_and_mistake_name_deflection():
    rules = Rules(stacking=True, deflect=True)
    game = Round.arrange(["RD Y1", "RS"], top="R7", rules=rules)
    game.act(0, "RD!")
    expected = "deflect the penalty with Red Skip"
    assert format_hint(hint(game.view(1)), NAMES).startswith(f"Hint: {expected}.")
    (mistake,) = find_action_mistakes(game, "accept")
    assert f"Better: {expected}," in format_mistake(mistake, NAMES)


def test_hint_does_not_name_ordinary_skip_as_deflection():
    game = Round.arrange(["RS R1", "Y1"], top="R7", rules=Rules(stacking=True, deflect=True))
    assert format_hint(hint(game.view(0)), NAMES).startswith("Hint: play Red Skip.")


def test_hint_counts_win_of_partner():
    hands = ["R1 G2 G3 B4 B6 Y8 Y9", "Y1 Y2 Y3 B1 B2 B3 G6", "R9", "G1 G4 G5 B5 B7 B8 Y4"]
    alone, paired = (
        hint(Round.arrange(hands, top="R7", rules=Rules(partners=has_partner)).view(0))
        for has_partner in (False, True)
    )
    assert alone.win_probability < 0.25 and paired.win_probability > 0.65
    assert "Your pair's chance" in format_hint(paired, NAMES)


def test_hint_is_none_without_legal_actions():
    assert hint(Round.arrange(["R1", "Y1"], top="R7").view(1)) is None


def test_missing_forced_win_is_mistake():
    (mistake,) = find_action_mistakes(Round.arrange(["RS R1", "Y1"], top="R7"), "R1")
    assert (mistake.played_action, mistake.better_action) == ("R1", "RS")
    assert mistake.margin < 0.2 < mistake.cost
    assert format_mistake(mistake, NAMES).startswith("Ann chose: play Red 1. Better: play Red Skip")


@pytest.mark.slow
def test_equivalent_actions_are_not_mistakes():
    for seed in range(20):
        game = Round.arrange(["R1 R2 B5 G6", "Y1 Y2 Y3"], top="R7", seed=seed)
        assert find_action_mistakes(game, random.Random(seed).choice(["R1", "R2"])) == ()


def test_mistake_detection_ignores_hidden_cards():
    game = Round.arrange(["W G1 B1", "G9"], top="R7")
    assert find_action_mistakes(game, "W:G") == ()


def test_accepting_wild_four_from_unknown_opponent_is_not_mistake():
    game = Round.arrange(["W4 R1 G1 G2", "Y1 Y2 B3"], top="R7")
    game.act(0, "W4:G")
    assert find_action_mistakes(game, "accept") == ()


def test_missed_call_is_mistake_only_if_caught():
    game = Round.arrange(["R1 W", "Y1 Y2"], top="R7")
    assert find_action_mistakes(game, "R1") == ()
    (mistake,) = find_action_mistakes(game, "R1", is_caught=True)
    assert mistake.better_action == "R1!"
    assert format_mistake(mistake, NAMES).startswith("Ann did not call Uno.")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "rules"), [(2, Rules()), (5, Rules(jump_in=True, seven_zero=True))]
)
def test_review_has_probabilities_per_action_and_ends_with_winner(players, rules):
    match = play_random_match(3, players, rules)
    review = review_round(match)
    assert len(review.chances) == match.record().count('"action"') + 1
    assert all(sum(probabilities) == pytest.approx(1) for probabilities in review.chances)
    assert review.chances[-1][match.winner] == 1
    assert review.mistakes and all(mistake.cost > mistake.margin for mistake in review.mistakes)
    assert review_round(match) == review


@pytest.mark.slow
def test_review_charts_pairs_under_partners():
    rules = Rules(partners=True, multiples=True, stacking=True, deflect=True, scoring="lowest")
    match = play_random_match(3, 4, rules)
    chances = review_round(match).chances
    assert all(row[:2] == row[2:] and sum(row) == pytest.approx(2) for row in chances)
    assert [seat for seat in range(4) if chances[-1][seat] == 1] == list(match.winners)
    title, first_row, second_row, heading, *_ = format_review(match, 1, 80)
    assert "each pair's chance" in title
    assert "Seat 0 & Seat 2" in first_row and "Seat 1 & Seat 3" in second_row
    assert "Seat" not in heading


@pytest.mark.slow
def test_review_command_charts_each_round(tmp_path):
    match = play_random_match(5, target=60)
    match.save(tmp_path / "game.jsonl")
    result = CliRunner().invoke(app, ["review", str(tmp_path / "game.jsonl")])
    assert result.exit_code == 0
    assert result.stdout.count("█ 100%") == len(match.rounds) > 1
    assert "Better:" in result.stdout
    result = CliRunner().invoke(app, ["review", str(tmp_path / "game.jsonl"), "--round", "99"])
    assert result.exit_code == 1 and "99" in result.stderr


@pytest.mark.slow
def test_review_lists_mistakes_of_reader_first(tmp_path):
    path = str(tmp_path / "game.jsonl")
    play_random_match(3).save(path)
    for player, expected in ((" seat 0", "Seat 0 chose"), ("1", "Seat 1 chose")):
        lines = CliRunner().invoke(app, ["review", path, "--player", player]).stdout.splitlines()
        is_own = [expected in line for line in lines if " chose: " in line]
        assert is_own == sorted(is_own, reverse=True) and set(is_own) == {True, False}
    result = CliRunner().invoke(app, ["review", path, "--player", "Zed"])
    assert result.exit_code == 1 and "the players are Seat 0, Seat 1" in result.stderr
