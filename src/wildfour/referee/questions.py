"""The questions that players ask, answered under a set of rules.

Verdicts and card counts come from the kernel, through `facts.py`. Other text is the rulebook's.
"""

from collections.abc import Iterator, Mapping

import msgspec

from wildfour.game import rulebook
from wildfour.game.limits import AUTO_TARGET, Target
from wildfour.game.rulebook import Paragraph, describe_option, describe_option_in_full
from wildfour.game.rules import OPTIONS, Rules
from wildfour.language import _
from wildfour.referee.facts import get_facts

type _Facts = Mapping[str, int]


class Question(msgspec.Struct, frozen=True):
    """`verdict` is None unless the question has a yes or a no for an answer."""

    id: str
    title: str
    answer: tuple[Paragraph, ...]
    cards: tuple[str, ...]
    verdict: bool | None = None


def build_questions(rules: Rules, target: Target = AUTO_TARGET) -> dict[str, list[Question]]:
    """Return the questions under each heading."""
    facts = get_facts(rules)
    return {
        _("Penalty cards"): [*_ask_about_penalties(rules, facts)],
        _("Bluffs and challenges"): [*_ask_about_challenges(rules, facts)],
        _("Calling Uno"): [*_ask_about_calls(rules, facts)],
        _("Going out and scoring"): [*_ask_about_finishing(rules, facts, target)],
        _("The deal"): [*_ask_about_deal(rules, facts)],
        _("Drawing cards"): [*_ask_about_drawing(rules, facts)],
        _("Playing cards"): [*_ask_about_playing(rules, facts)],
    }


def _create_question(
    question_id: str, title: str, cards: str, *answer: Paragraph, verdict: int | None = None
) -> Question:
    return Question(
        question_id, title, answer, tuple(cards.split()), None if verdict is None else bool(verdict)
    )


def _ask_about_penalties(rules: Rules, facts: _Facts) -> Iterator[Question]:
    stacking = describe_option(rules, "stacking")
    # The option's own description denies +2 on +4, which `two_on_four` allows.
    four_on_two = Paragraph(_("A +4 may answer a +2, and the next player owes the total."), "house")
    # `honest` restricts a +4 on a stack too.
    restrictions = [describe_option(rules, "wild_four")] if rules.wild_four == "honest" else []
    yield _create_question(
        "stack_two",
        _("Can I stack a +2 on a +2?"),
        "RD BD",
        stacking,
        verdict=facts["can_stack_two"],
    )
    yield _create_question(
        "stack_four",
        _("Can I stack a +4 on a +4?"),
        "W4 W4",
        stacking,
        *(restrictions if facts["can_stack_four"] else []),
        verdict=facts["can_stack_four"],
    )
    yield _create_question(
        "four_on_two",
        _("Can I play a +4 on a +2?"),
        "GD W4",
        *(
            [four_on_two, *restrictions]
            if facts["can_stack_four_on_two"]
            else [describe_option(rules, "four_on_two")]
        ),
        verdict=facts["can_stack_four_on_two"],
    )
    yield _create_question(
        "two_on_four",
        _("Can I play a +2 on a +4?"),
        "W4 YD",
        describe_option(rules, "two_on_four"),
        verdict=facts["can_stack_two_on_four"],
    )
    yield _create_question(
        "deflect",
        _("Can I block a +2 or +4 with a Skip or Reverse?"),
        "BD BR",
        *describe_option_in_full(rules, "deflect"),
        verdict=facts["can_deflect"],
    )
    yield _create_question(
        "wild_on_penalty",
        _("Can I play a Wild on a +2 or +4 to avoid drawing?"),
        "RD W",
        Paragraph(_("A plain Wild never answers a penalty.")),
        verdict=facts["can_answer_with_wild"],
    )
    yield _create_question(
        "play_after_penalty",
        _("Can I still take my turn after drawing for a +2 or +4?"),
        "YD",
        Paragraph(_("Whoever draws for a +2 or +4 played on them also loses their turn.")),
        verdict=facts["can_play_after_penalty"],
    )


def _ask_about_challenges(rules: Rules, facts: _Facts) -> Iterator[Question]:
    can_challenge = facts["challenger_card_count"] > 0
    option = describe_option(rules, "wild_four")
    only_color_counts = Paragraph(
        _("Only the colour counts: a matching number or symbol, or another wild, does not.")
    )
    is_color_relevant = can_challenge or not facts["can_play_four_holding_color"]
    yield _create_question(
        "wild_four",
        _("When can I play a +4?"),
        "W4",
        rulebook.HONESTY_RULE if can_challenge else option,
        *([only_color_counts] if is_color_relevant else []),
    )
    yield _create_question(
        "challenge",
        _("Who draws after a challenge?"),
        "R5 W4",
        *(_describe_challenge(rules, facts) if can_challenge else [option]),
    )


def _describe_challenge(rules: Rules, facts: _Facts) -> Iterator[Paragraph]:
    yield Paragraph(
        _(
            "If the +4 was a bluff, its player draws {bluffer_count}. If it was honest, the "
            "challenger draws {challenger_count} and loses their turn.",
            bluffer_count=facts["bluffer_card_count"],
            challenger_count=facts["challenger_card_count"],
        )
    )
    yield Paragraph(
        _("Only the player who faces the +4 may challenge, and only they see the hand.")
    )
    yield rulebook.EXPOSED_BLUFF_RULE
    if facts["can_stack_four"]:
        yield rulebook.STACKED_CHALLENGE_RULE
    yield from rulebook.describe_challenge_limits(rules)


def _ask_about_calls(rules: Rules, facts: _Facts) -> Iterator[Question]:
    penalty = describe_option(rules, "uno_penalty")
    late_call = Paragraph(_("You may still call, as long as nobody has caught you."), "ours")
    yield _create_question(
        "forgot_uno",
        _("What if I forget to call Uno?"),
        "B1",
        penalty,
        *([late_call, rulebook.CATCH_DEADLINE_RULE] if facts["catch_card_count"] else []),
    )
    deadline = (
        Paragraph(_("You can catch them until they call Uno or the next player takes a turn.")),
        Paragraph(
            _(
                "It is too late once anyone plays a card or passes, or once their hand has grown. "
                "A turn lost to a Skip or a penalty does not count."
            ),
            "ours",
        ),
        Paragraph(_("A catch at the wrong time costs nothing."), "ours"),
        *([Paragraph(_("You cannot catch your own partner."), "house")] if rules.partners else []),
    )
    yield _create_question(
        "late_catch",
        _("When is it too late to catch someone?"),
        "G1",
        *(deadline if facts["catch_card_count"] else [penalty]),
    )


def _ask_about_finishing(rules: Rules, facts: _Facts, target: Target) -> Iterator[Question]:
    last_card = describe_option(rules, "no_action_finish")
    yield _create_question(
        "finish_on_wild",
        _("Can I end on a wild or a +4?"),
        "W W4",
        last_card,
        verdict=facts["can_finish_on_wild"],
    )
    yield _create_question(
        "finish_on_action",
        _("Can I end on a Skip, Reverse or +2?"),
        "RS GR",
        last_card,
        verdict=facts["can_finish_on_action"],
    )
    is_drawn = facts["is_last_penalty_drawn"]
    yield _create_question(
        "last_penalty",
        _("Does the next player draw if my last card is a +2 or +4?"),
        "BD",
        *(
            [*describe_option_in_full(rules, "no_action_finish")[1:], rulebook.LAST_WILD_FOUR_RULE]
            if is_drawn
            else [last_card]
        ),
        verdict=True if is_drawn else None,  # Otherwise the case cannot arise.
    )
    yield _create_question(
        "points", _("How many points is each card worth?"), "G9 W", *rulebook.describe_points(rules)
    )
    yield _create_question(
        "match_end", _("Who wins the match?"), "Y5", *rulebook.describe_match_end(rules, target)
    )
    yield _create_question(
        "partners", _("Do we play in teams?"), "R2 B2", *describe_option_in_full(rules, "partners")
    )


def _ask_about_deal(rules: Rules, facts: _Facts) -> Iterator[Question]:
    yield _create_question(
        "first_wild_four",
        _("What if the first card is a +4?"),
        "W4",
        Paragraph(_("It goes back into the draw pile, and another card is turned up.")),
    )
    yield _create_question(
        "first_action",
        _("What if the first card is a Skip, Reverse, +2 or Wild?"),
        "YS W",
        rulebook.FIRST_CARD_RULE,
        *([rulebook.FIRST_DRAW_TWO_RULE] if facts["can_stack_two"] else []),
    )
    yield _create_question(
        "deal", _("How many cards do we get, and who starts?"), "G7", *rulebook.describe_deal(rules)
    )
    yield _create_question(
        "extra_wilds",
        _("What about blank wilds, Shuffle Hands and Swap Hands?"),
        "W W",
        Paragraph(
            _(
                "Decks of 112 cards have four extra wilds, which score 40 each. These rules are "
                "for the other 108: take them out, or agree what they do before the deal."
            ),
            "ours",
        ),
    )


def _ask_about_drawing(rules: Rules, facts: _Facts) -> Iterator[Question]:
    yield _create_question(
        "draw_to_match",
        _("Do I keep drawing until I can play?"),
        "B3 Y8",
        describe_option(rules, "draw_to_match"),
        verdict=facts["is_draw_repeated"],
    )
    yield _create_question(
        "drawn_card",
        _("Can I play the card I just drew?"),
        "R6",
        rulebook.DRAWN_CARD_RULE,
        describe_option(rules, "force_play"),
        *rulebook.describe_kept_bluff(rules),
        verdict=facts["can_play_drawn_card"],
    )
    yield _create_question(
        "draw_by_choice",
        _("Can I draw instead of playing a card that fits?"),
        "G2",
        describe_option(rules, "draw_by_choice"),
        Paragraph(OPTIONS["draw_by_choice"].default_note),
        verdict=facts["can_draw_by_choice"],
    )
    yield _create_question(
        "empty_pile",
        _("What if the draw pile runs out?"),
        "Y0",
        rulebook.RESHUFFLE_RULE,
        rulebook.EMPTY_PILES_RULE,
    )


def _ask_about_playing(rules: Rules, facts: _Facts) -> Iterator[Question]:
    yield _create_question("fitting", _("Which cards can I play?"), "R7 B7", rulebook.FITTING_RULE)
    yield _create_question(
        "action_cards",
        _("What does each action card do?"),
        "YS GR",
        *rulebook.describe_action_cards(rules),
    )
    yield _create_question(
        "same_symbol",
        _("Can I play a Skip on a Skip of another colour?"),
        "RS GS",
        rulebook.FITTING_RULE,
        verdict=facts["can_skip_on_skip"],
    )
    yield _create_question(
        "wild",
        _("Can I play a Wild when another card fits?"),
        "W",
        Paragraph(_("Unlike a +4, a Wild is never a bluff. You may name the same colour again.")),
        verdict=facts["can_play_wild_holding_color"],
    )
    yield _create_question(
        "two_players",
        _("What do Skip and Reverse do with two players?"),
        "BS YR",
        rulebook.SKIP_RULE,
        rulebook.REVERSE_RULE,
    )
    for name, title, cards, fact in (
        ("multiples", _("Can I play several cards at once?"), "R4 G4", "can_play_multiple"),
        ("jump_in", _("Can I jump in out of turn?"), "B5 B5", "can_jump_in"),
        ("seven_zero", _("Do 7s and 0s swap hands?"), "G7 Y0", "can_swap_hands"),
    ):
        answer = describe_option_in_full(rules, name)
        yield _create_question(name, title, cards, *answer, verdict=facts[fact])
