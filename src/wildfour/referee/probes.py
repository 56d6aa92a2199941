"""Generates `facts.json` by playing positions in the kernel: `python -m wildfour.referee.probes`.

The file lets a search answer without loading or compiling the kernel.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from wildfour.atomic_file import write_atomically
from wildfour.game import events
from wildfour.game.errors import RulesError
from wildfour.game.round import Round
from wildfour.game.rules import OPTIONS, Rules
from wildfour.referee.facts import FACTS_PATH, format_fact_key

_SPARE_HANDS = ("Y1 Y2", "Y3 Y4", "Y5 Y6")  # With a first hand, enough seats for `partners`.


class Probe(NamedTuple):
    """`measure` returns a fact about a set of rules, which depends only on `option_names`."""

    measure: Callable[[Rules], int]
    option_names: tuple[str, ...] = ()


def _play_position(rules: Rules, hands: list[str], actions: str = "", **position: Any) -> Round:
    """Arrange `hands` from seat 0, on a red 5 by default, and apply `actions` in turn."""
    hands = [*hands, *_SPARE_HANDS[len(hands) - 1 :]]
    position.setdefault("top", "R5")
    game = Round.arrange(hands, rules=rules, seed=0, **position)
    for action in actions.split():
        game.act(game.turn, action)
    return game


def _is_legal(
    rules: Rules, hands: list[str], actions: str, seat: int, action: str, **position: Any
) -> bool:
    return action in _play_position(rules, hands, actions, **position).legal(seat)


def _count_drawn_cards(history: Iterable[events.Event], seat: int) -> int:
    return sum(
        item.count for item in history if isinstance(item, events.Drew) and item.seat == seat
    )


def _can_answer(rules: Rules, penalty: str, answer: str) -> bool:
    hands = [
        f"{action.partition(':')[0]} {spare}" for action, spare in ((penalty, "B1"), (answer, "B2"))
    ]
    game = _play_position(rules, hands, penalty)
    return game.turn == 1 and answer in game.legal(1)


def _count_challenge_cards(rules: Rules, spare_card: str, seat: int) -> int:
    """Return the cards that `seat` draws when seat 1 challenges seat 0, or 0 if it cannot."""
    game = _play_position(rules, [f"W4 {spare_card}"])
    if "W4:G" in game.legal(0):
        game.act(0, "W4:G")
    return _count_drawn_cards(game.act(1, "challenge"), seat) if "challenge" in game.legal(1) else 0


def _count_catch_cards(rules: Rules) -> int:
    game = _play_position(rules, ["R1 R2"], "R1")
    return _count_drawn_cards(game.act(1, "catch"), 0) if "catch" in game.legal(1) else 0


def _is_last_penalty_drawn(rules: Rules) -> bool:
    game = _play_position(rules, ["RD"])
    return "RD" in game.legal(0) and _count_drawn_cards(game.act(0, "RD"), 1) > 0


def _can_play_after_penalty(rules: Rules) -> bool:
    game = _play_position(rules, ["RD B1", "R1 R2"], "RD")
    if game.pending:
        game.act(1, "accept")
    return "R1" in game.legal(1)


PROBES = {
    "can_stack_two": Probe(lambda rules: _can_answer(rules, "RD", "GD"), ("stacking",)),
    "can_stack_four": Probe(lambda rules: _can_answer(rules, "W4:G", "W4:R"), ("stacking",)),
    "can_stack_four_on_two": Probe(
        lambda rules: _can_answer(rules, "RD", "W4:G"), ("stacking", "four_on_two")
    ),
    "can_stack_two_on_four": Probe(
        lambda rules: _can_answer(rules, "W4:G", "GD"), ("stacking", "two_on_four")
    ),
    "can_deflect": Probe(lambda rules: _can_answer(rules, "RD", "RR"), ("stacking", "deflect")),
    "can_answer_with_wild": Probe(lambda rules: _can_answer(rules, "RD", "W:G")),
    "can_play_after_penalty": Probe(_can_play_after_penalty),
    "can_finish_on_wild": Probe(
        lambda rules: _is_legal(rules, ["W"], "", 0, "W:G"), ("no_action_finish",)
    ),
    "can_finish_on_action": Probe(
        lambda rules: _is_legal(rules, ["RS"], "", 0, "RS"), ("no_action_finish",)
    ),
    "is_last_penalty_drawn": Probe(_is_last_penalty_drawn, ("no_action_finish",)),
    "can_play_four_holding_color": Probe(
        lambda rules: _is_legal(rules, ["W4 R1"], "", 0, "W4:G"), ("wild_four",)
    ),
    "bluffer_card_count": Probe(
        lambda rules: _count_challenge_cards(rules, "R1", 0), ("wild_four",)
    ),
    "challenger_card_count": Probe(
        lambda rules: _count_challenge_cards(rules, "B5", 1), ("wild_four",)
    ),
    "can_play_wild_holding_color": Probe(lambda rules: _is_legal(rules, ["W R1"], "", 0, "W:R")),
    "can_skip_on_skip": Probe(lambda rules: _is_legal(rules, ["GS B1"], "", 0, "GS", top="RS")),
    "catch_card_count": Probe(_count_catch_cards, ("uno_penalty",)),
    "is_draw_repeated": Probe(
        lambda rules: _play_position(rules, ["B1"], "draw", draw="B2 R1").counts[0] > 2,
        ("draw_to_match",),
    ),
    "can_play_drawn_card": Probe(
        lambda rules: _is_legal(rules, ["B1"], "draw", 0, "R1", draw="R1")
    ),
    "can_draw_by_choice": Probe(
        lambda rules: _is_legal(rules, ["R1"], "", 0, "draw"), ("draw_by_choice",)
    ),
    "can_play_multiple": Probe(
        lambda rules: _is_legal(rules, ["R1 G1 B2"], "", 0, "R1+"), ("multiples",)
    ),
    "can_jump_in": Probe(
        lambda rules: _is_legal(rules, ["R1 B1", "B2", "R1 B3"], "R1", 2, "R1"), ("jump_in",)
    ),
    "can_swap_hands": Probe(
        lambda rules: _is_legal(rules, ["R7 B1"], "", 0, "R7@1"), ("seven_zero",)
    ),
}


def generate_facts() -> str:
    """Return the expected content of `FACTS_PATH`."""
    facts = {
        name: {
            "options": probe.option_names,
            "values": {
                format_fact_key(rules, probe.option_names): probe.measure(rules)
                for rules in _generate_rule_sets(probe.option_names)
            },
        }
        for name, probe in PROBES.items()
    }
    lines = (f"  {json.dumps(name)}: {json.dumps(fact)}" for name, fact in facts.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _generate_rule_sets(option_names: tuple[str, ...]) -> Iterator[Rules]:
    """Yield every valid combination of the values of `option_names`."""
    for values in product(*(OPTIONS[name].values for name in option_names)):
        with suppress(RulesError):  # A required switch is off.
            yield Rules(**dict(zip(option_names, values, strict=True)))


if __name__ == "__main__":
    write_atomically(FACTS_PATH, generate_facts().encode())
