"""The rulebook for a set of rules: fixed paragraphs, and those that the options insert."""

from collections.abc import Iterator
from typing import Literal

import msgspec

from wildfour.game.limits import AUTO_TARGET, DEFAULT_TARGET, Target
from wildfour.game.options import Topic
from wildfour.game.rules import OFFICIAL_RULES, OPTIONS, Rules
from wildfour.language import _, joined, ngettext

# `ours` is Wildfour's own ruling, where the official rules are silent or tables differ.
type Source = Literal["official", "house", "ours"]


class Paragraph(msgspec.Struct, frozen=True):
    """One rule. `cards` is the notation of the cards that illustrate it."""

    text: str
    source: Source = "official"
    cards: tuple[str, ...] = ()
    option_title: str | None = None  # Of the non-default option that `text` describes.
    is_detail: bool = False  # Whether `build_rulebook` omits it.


_OPTION_CARDS = {
    "stacking": ("RD", "BD"),
    "seven_zero": ("G7", "Y0"),
    "jump_in": ("B5", "B5"),
    "no_action_finish": ("Y3",),
    "four_on_two": ("GD", "W4"),
    "two_on_four": ("W4", "YD"),
    "deflect": ("BD", "BR"),
    "multiples": ("R4", "G4"),
}

FITTING_RULE = Paragraph(
    _(
        "Play one card that matches the colour in force, or the top card's number or "
        "symbol, or play a wild."
    ),
    cards=("R7", "B7"),
)
FIRST_CARD_RULE = Paragraph(
    _(
        "The turned-up card acts: a Skip or Draw Two hits the first player, a Reverse "
        "lets the dealer start the other way, a Wild lets the first player name the "
        "colour, and a Wild Draw Four goes back into the pile."
    )
)
FIRST_DRAW_TWO_RULE = Paragraph(_("Nobody can stack on a turned-up +2."), "ours", is_detail=True)
DRAWN_CARD_RULE = Paragraph(
    _("After drawing, you may play only the card just drawn, if it fits. Otherwise you pass.")
)
SKIP_RULE = Paragraph(_("Skip: the next player loses their turn."), cards=("YS",))
REVERSE_RULE = Paragraph(
    _("Reverse: the direction turns. With two players it also acts as a Skip."), cards=("GR",)
)
HONESTY_RULE = Paragraph(
    _("A +4 is honest only if you hold no card of the colour in force. You may bluff."),
    cards=("W4",),
)
EXPOSED_BLUFF_RULE = Paragraph(
    _("After a bluff, the +4 and its colour stay, and the challenger takes an ordinary turn."),
    "ours",
    is_detail=True,
)
STACKED_CHALLENGE_RULE = Paragraph(
    _("Whoever loses a challenge also draws for the cards stacked under the +4."),
    "house",
    is_detail=True,
)
LAST_WILD_FOUR_RULE = Paragraph(_("A last +4 cannot be challenged."), "ours", is_detail=True)
CATCH_DEADLINE_RULE = Paragraph(
    _("You are safe once the next card is played or a player passes."), "ours"
)
RESHUFFLE_RULE = Paragraph(
    _(
        "An empty draw pile is made again from the discards. If those run out too, you draw what "
        "there is."
    )
)
EMPTY_PILES_RULE = Paragraph(
    _("Cards that you cannot draw, because none are left, are forgiven."), "ours", is_detail=True
)


def summarize_rules(rules: Rules) -> str:
    """Return one sentence that lists the non-default options."""
    titles = [option.format_title(value) for option, value in rules.changed_options]
    if not titles:
        return _("The official rules, with no house rules.")
    return _("House rules: {titles}.", titles=joined(", ", titles))


def describe_target(rules: Rules, target: Target = AUTO_TARGET) -> str:
    """Return the sentence that states how the match is won."""
    score = rules.resolve_target(target)
    if not score:
        return _("One round decides.")
    if rules.scoring == "lowest":
        return ngettext(
            "Once anyone has {count} point, the lowest total wins the match.",
            "Once anyone has {count} points, the lowest total wins the match.",
            score,
        )
    if rules.scoring == "rounds":
        return ngettext(
            "The first to win {count} round wins the match.",
            "The first to win {count} rounds wins the match.",
            score,
        )
    return ngettext(
        "The first to {count} point wins the match.",
        "The first to {count} points wins the match.",
        score,
    )


def build_rulebook(rules: Rules, target: Target = AUTO_TARGET) -> dict[str, list[str]]:
    """Return the texts under each heading, without the details."""
    return {
        heading: [format_paragraph(item) for item in paragraphs if not item.is_detail]
        for heading, paragraphs in build_sections(rules, target).items()
    }


def format_paragraph(paragraph: Paragraph) -> str:
    """Return the text of `paragraph`, followed by the title of its option if it has one."""
    if paragraph.option_title is None:
        return paragraph.text
    return _("{rule} (House rule: {title}.)", rule=paragraph.text, title=paragraph.option_title)


def build_sections(rules: Rules, target: Target = AUTO_TARGET) -> dict[str, list[Paragraph]]:
    """Return the paragraphs under each heading."""
    option_paragraphs = _collect_option_paragraphs(rules)
    return {
        _("The deal"): [
            *describe_deal(rules),
            FIRST_CARD_RULE,
            *([FIRST_DRAW_TWO_RULE] if rules.stacking else []),
        ],
        _("Your turn"): [
            FITTING_RULE,
            *option_paragraphs[Topic.DRAWING],
            DRAWN_CARD_RULE,
            *option_paragraphs[Topic.TURN],
            RESHUFFLE_RULE,
            EMPTY_PILES_RULE,
        ],
        _("Action cards"): [*describe_action_cards(rules), *option_paragraphs[Topic.ACTION_CARDS]],
        _("Bluffs and challenges"): [
            *_describe_challenges(rules),
            *option_paragraphs[Topic.CHALLENGES],
        ],
        _("Calling Uno"): [*_describe_calls(rules), *option_paragraphs[Topic.UNO]],
        _("Winning"): [
            Paragraph(_("The first to empty their hand wins the round.")),
            *option_paragraphs[Topic.WINNING],
            *describe_points(rules),
            *describe_match_end(rules, target),
        ],
    }


def describe_option(rules: Rules, name: str) -> Paragraph:
    """Return the rule that the option `name` sets, at its value in `rules`."""
    option, value = OPTIONS[name], getattr(rules, name)
    if value == option.default:
        return Paragraph(option.describe(value), "ours" if option.default_note else "official")
    return Paragraph(option.describe(value), "house", _OPTION_CARDS.get(name, ()), option.title)


def describe_option_in_full(rules: Rules, name: str) -> list[Paragraph]:
    """Return the result of `describe_option`, followed by the option's notes."""
    return [describe_option(rules, name), *_get_option_notes(rules, name).values()]


def describe_deal(rules: Rules) -> Iterator[Paragraph]:
    yield from _collect_option_paragraphs(rules)[Topic.DEAL]
    if rules.hand_size == OFFICIAL_RULES.hand_size:
        text = _(
            "Everyone gets 7 cards, and the next card is turned up. The player after the "
            "dealer starts, clockwise."
        )
    else:
        text = _("The next card is turned up. The player after the dealer starts, clockwise.")
    yield Paragraph(text)
    yield Paragraph(
        _("The first dealer is chosen by lot, and the deal then moves clockwise."),
        "ours",
        is_detail=True,
    )


def describe_challenge_limits(rules: Rules) -> Iterator[Paragraph]:
    if not rules.no_action_finish:
        yield LAST_WILD_FOUR_RULE
    if rules.deflect or rules.two_on_four:
        yield Paragraph(_("A +4 can be challenged only while it is the top card."), "house")
    elif rules.stacking:
        yield Paragraph(_("In a stack, only the newest +4 can be challenged."), "house")


def describe_kept_bluff(rules: Rules) -> Iterator[Paragraph]:
    if rules.force_play and rules.wild_four == "challenge":
        yield Paragraph(_("You may keep a drawn +4 that would be a bluff."), "house")


def describe_points(rules: Rules) -> Iterator[Paragraph]:
    yield from _collect_option_paragraphs(rules)[Topic.SCORING]
    if rules.scoring == "rounds":
        return
    if rules.scoring == "winner" and not rules.partners:
        text = _(
            "The winner scores every other hand: numbers at face value; Skip, Reverse and Draw "
            "Two 20; wilds 50."
        )
    else:
        if rules.scoring == "winner":
            yield Paragraph(_("The winning pair scores every hand but its own two."), "house")
        elif rules.partners:
            yield Paragraph(
                _("Partners add both their hands, and the pair that went out adds nothing."),
                "house",
            )
        text = _("Numbers count at face value; Skip, Reverse and Draw Two 20; wilds 50.")
    yield Paragraph(text, cards=("G9", "W"))


def describe_match_end(rules: Rules, target: Target) -> Iterator[Paragraph]:
    is_official = rules.scoring == "winner" and rules.resolve_target(target) == DEFAULT_TARGET
    yield Paragraph(describe_target(rules, target), "official" if is_official else "house")
    if rules.scoring == "lowest" and target:
        yield Paragraph(_("While there is a tie for lowest, another round is played."), "ours")


def describe_action_cards(rules: Rules) -> Iterator[Paragraph]:
    yield SKIP_RULE
    yield REVERSE_RULE
    if rules.stacking:
        text = _(
            "Draw Two (+2): the next player draws two and loses their turn, unless they stack."
        )
    else:
        text = _("Draw Two (+2): the next player draws two and loses their turn, at once.")
    yield Paragraph(text, "house" if rules.stacking else "official", ("RD",))
    yield Paragraph(_("Wild: name any colour."), cards=("W",))
    yield Paragraph(
        _("Wild Draw Four (+4): name a colour. The next player draws four and loses their turn."),
        cards=("W4",),
    )


def _describe_challenges(rules: Rules) -> Iterator[Paragraph]:
    if rules.wild_four != "challenge":
        return
    yield HONESTY_RULE
    yield Paragraph(
        _(
            "Its target may challenge, and is then shown your hand. If you bluffed, you draw "
            "the penalty and they take their turn. If not, they draw it and two more, and "
            "lose their turn."
        )
    )
    yield EXPOSED_BLUFF_RULE
    yield from describe_challenge_limits(rules)
    yield from describe_kept_bluff(rules)


def _describe_calls(rules: Rules) -> Iterator[Paragraph]:
    if not rules.uno_penalty:
        return
    if rules.uno_penalty == OFFICIAL_RULES.uno_penalty:
        text = _(
            "Call Uno when your play leaves you with one card. Until you do, anyone may catch "
            "you, and you draw two."
        )
    else:
        text = _(
            "Call Uno when your play leaves you with one card. Until you do, you can be caught."
        )
    yield Paragraph(text, cards=("B1",))
    yield CATCH_DEADLINE_RULE


def _collect_option_paragraphs(rules: Rules) -> dict[Topic, list[Paragraph]]:
    paragraphs: dict[Topic, list[Paragraph]] = {topic: [] for topic in Topic}
    for option in sorted(OPTIONS.values(), key=lambda option: option.rulebook.sort_key):
        if option.rulebook.includes_default or getattr(rules, option.name) != option.default:
            paragraphs[option.rulebook.topic].append(describe_option(rules, option.name))
        for topic, note in _get_option_notes(rules, option.name).items():
            paragraphs[topic].append(note)
    return paragraphs


def _get_option_notes(rules: Rules, name: str) -> dict[Topic, Paragraph]:
    entry = OPTIONS[name].rulebook
    if getattr(rules, name) == OPTIONS[name].default:
        return {topic: Paragraph(text) for topic, text in entry.default_notes.items()}
    return {topic: Paragraph(text, "house") for topic, text in entry.notes.items()}
