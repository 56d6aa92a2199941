"""The answers are true under every option, and the rulebook marks each rule's source."""

import re
from itertools import chain

import pytest
from support.option_sets import list_rule_sets

from wildfour import Round, Rules
from wildfour.game.rulebook import build_sections
from wildfour.game.rules import OPTIONS
from wildfour.referee.facts import FACTS_PATH, get_facts
from wildfour.referee.probes import PROBES, generate_facts
from wildfour.referee.questions import build_questions

RULE_SETS = list_rule_sets(100)
# For each yes-or-no question: the hands, the earlier actions, and the seat and action asked about.
# They differ from the positions of `probes.py`. The top card is a green 3, and a green 4 is drawn.
POSITIONS = {
    "stack_two": ("GD Y1, BD Y2", "GD", 1, "BD"),
    "stack_four": ("W4 Y1, W4 Y2", "W4:B", 1, "W4:R"),
    "four_on_two": ("GD Y1, W4 Y2", "GD", 1, "W4:R"),
    "two_on_four": ("W4 Y1, BD Y2", "W4:B", 1, "BD"),
    "deflect": ("W4 Y1, BS Y2", "W4:B", 1, "BS"),
    "wild_on_penalty": ("W4 Y1, W Y2", "W4:B", 1, "W:R"),
    "play_after_penalty": ("W4 Y1, B1 Y2", "W4:B accept", 1, "B1"),
    "finish_on_wild": ("W4, Y2", "", 0, "W4:B"),
    "finish_on_action": ("GD, Y2", "", 0, "GD"),
    "last_penalty": ("W4, Y2", "", 0, "W4:B"),
    "drawn_card": ("Y1, Y2", "draw", 0, "G4"),
    "draw_by_choice": ("W Y1, Y2", "", 0, "draw"),
    "same_symbol": ("GS Y1, Y2, BS Y4", "GS", 2, "BS"),
    "wild": ("W G1, Y2", "", 0, "W:G"),
    "multiples": ("G5 B5, Y2", "", 0, "G5+"),
    "jump_in": ("G5 G5 Y1, Y2", "G5", 0, "G5"),
    "seven_zero": ("G7 Y1, Y2", "", 0, "G7@2"),
}


def get_questions(rules):
    return {question.id: question for question in chain(*build_questions(rules).values())}


def get_answer_text(question):
    return " ".join(paragraph.text for paragraph in question.answer)


def play_position(rules, hands, actions, draw="G4"):
    hands = [*hands.split(","), "R1", "R2"][:4]
    game = Round.arrange(hands, top="G3", draw=draw, rules=rules, seed=1)
    for action in actions.split():
        if action != "accept" or game.pending:
            game.act(game.turn, action)
    return game


def test_generated_file_is_up_to_date():
    assert FACTS_PATH.read_text() == generate_facts(), "Run `python -m wildfour.referee.probes`."


@pytest.mark.slow
def test_recorded_facts_equal_kernel_results_under_any_options():
    for rules in RULE_SETS:
        assert get_facts(rules) == {name: probe.measure(rules) for name, probe in PROBES.items()}


@pytest.mark.slow
def test_verdicts_agree_with_kernel():
    for rules in RULE_SETS:
        verdicts = {name: question.verdict for name, question in get_questions(rules).items()}
        game = play_position(rules, "Y1, Y2", "draw", draw="B8 G4")
        assert verdicts.pop("draw_to_match") == (game.counts[0] == 3)
        for name, verdict in verdicts.items():
            if verdict is not None:
                hands, actions, seat, action = POSITIONS[name]
                assert verdict == (action in play_position(rules, hands, actions).legal(seat)), name


@pytest.mark.slow
def test_card_counts_in_answers_agree_with_kernel():
    for rules in RULE_SETS:
        questions = get_questions(rules)
        challenge_counts = re.findall(r"draws (\d)", get_answer_text(questions["challenge"]))
        if rules.wild_four == "challenge":
            bluff = play_position(rules, "W4 G1, Y2", "W4:B challenge")
            honest = play_position(rules, "W4 B3, Y2", "W4:B challenge")
            assert [*map(int, challenge_counts)] == [bluff.counts[0] - 1, honest.counts[1] - 1]
        else:
            assert "cannot be challenged" in get_answer_text(questions["challenge"])
        game = play_position(rules, "G1 Y1, Y2", "G1")
        if "catch" in game.legal(1):
            game.act(1, "catch")
            assert f"you draw {game.counts[0] - 1} card" in get_answer_text(questions["forgot_uno"])
        else:
            assert "nobody can be caught" in get_answer_text(questions["late_catch"])


@pytest.mark.slow
def test_fixed_answers_agree_with_kernel():
    for rules in RULE_SETS:
        hands = ["Y1", "Y2", "Y3", "Y4"]
        first_draw_two = Round.arrange(hands, draw="W4 RD", rules=rules, seed=1)
        assert (first_draw_two.top, first_draw_two.counts[0], first_draw_two.turn) == ("RD", 3, 1)
        can_catch = [
            "catch" in play_position(rules, hands, actions).legal(3)
            for hands, actions in (
                ("GS Y1, Y2", "GS"),
                ("G1 Y1, Y2", "G1 draw"),
                ("G1 Y1, G2 Y2 Y3", "G1 G2"),
            )
        ]
        assert can_catch == [rules.uno_penalty > 0, rules.uno_penalty > 0, False]


def test_official_rules_have_no_house_rule_mark():
    paragraphs = chain(*build_sections(Rules()).values())
    answers = chain(*(question.answer for question in get_questions(Rules()).values()))
    assert {paragraph.source for paragraph in chain(paragraphs, answers)} == {"official", "ours"}


def test_every_changed_option_is_marked_as_house_rule():
    for rules in RULE_SETS:
        paragraphs = chain(*build_sections(rules).values())
        house_texts = {paragraph.text for paragraph in paragraphs if paragraph.source == "house"}
        for name, option in OPTIONS.items():
            value = getattr(rules, name)
            assert (option.describe(value) in house_texts) == (value != option.default)
