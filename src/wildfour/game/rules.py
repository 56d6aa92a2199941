"""The option registry: each field of `Rules` is the only declaration of that option."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any, Self

from wildfour.game import limits
from wildfour.game.errors import RulesError
from wildfour.game.options import (
    Choice,
    ChoiceOption,
    Group,
    IntegerOption,
    Option,
    OptionSet,
    RulebookEntry,
    SwitchOption,
    Topic,
    declare_option,
)
from wildfour.language import _, ngettext

# `Rules.every()` and the layout of `Wildfour-v0` are defined by this tuple: never extend it.
BASE_SWITCHES = (
    "stacking",
    "seven_zero",
    "jump_in",
    "draw_to_match",
    "no_action_finish",
    "four_on_two",
    "draw_by_choice",
)
_MIN_PARTNER_PLAYERS = 4


def _describe_hand_size(card_count: int) -> str:
    return ngettext("Everyone gets {count} card.", "Everyone gets {count} cards.", card_count)


def _describe_uno_penalty(card_count: int) -> str:
    if not card_count:
        return _("Nobody has to call Uno, and nobody can be caught.")
    return ngettext(
        "If you are caught not calling Uno, you draw {count} card.",
        "If you are caught not calling Uno, you draw {count} cards.",
        card_count,
    )


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(OptionSet):
    """The options of a match. With every option at its default, the rules are official."""

    stacking: bool = declare_option(
        SwitchOption(
            title=_("Stacking"),
            description=_(
                "Answer a +2 with a +2, or a +4 with a +4, and the next player owes the total."
            ),
            off_description=_("Penalties do not stack: you draw, and lose your turn."),
            group=Group.PENALTIES,
            is_house_rule=True,
            rulebook=RulebookEntry(
                topic=Topic.ACTION_CARDS,
                includes_default=True,
            ),
        )
    )
    seven_zero: bool = declare_option(
        SwitchOption(
            title=_("Seven-zero"),
            description=_("A 7 swaps your hand with anyone's. A 0 passes every hand along."),
            off_description=_("7s and 0s are ordinary numbers."),
            group=Group.PLAYING,
            is_house_rule=True,
            rulebook=RulebookEntry(
                topic=Topic.ACTION_CARDS,
                sort_key=1,  # After the options that modify stacking.
                notes={Topic.ACTION_CARDS: _("As a last card, a 7 or 0 simply wins.")},
            ),
        )
    )
    jump_in: bool = declare_option(
        SwitchOption(
            title=_("Jump-in"),
            description=_(
                "Hold the exact twin of the card just played? Play it at once, out of turn."
            ),
            off_description=_("You play only on your own turn."),
            group=Group.PLAYING,
            is_house_rule=True,
            rulebook=RulebookEntry(
                topic=Topic.TURN,
                notes={
                    Topic.TURN: _(
                        "Play goes on from whoever jumped in. The chance ends when the player in "
                        "turn acts. Wilds and the turned-up card have no twin."
                    )
                },
            ),
        )
    )
    draw_to_match: bool = declare_option(
        SwitchOption(
            title=_("Draw to match"),
            description=_("When you draw, keep drawing until a card fits."),
            off_description=_("When you draw, you take just one card."),
            group=Group.DRAWING,
            is_house_rule=True,
            rulebook=RulebookEntry(
                topic=Topic.DRAWING,
                sort_key=1,  # After `draw_by_choice`, which states when a draw is legal.
                includes_default=True,
            ),
        )
    )
    no_action_finish: bool = declare_option(
        SwitchOption(
            title=_("No action finish"),
            description=_("Your last card must be a number."),
            off_description=_("You can go out on any card."),
            group=Group.FINISHING,
            is_house_rule=True,
            rulebook=RulebookEntry(
                topic=Topic.WINNING,
                includes_default=True,
                default_notes={Topic.WINNING: _("A last +2 or +4 is still drawn, and counts.")},
            ),
        )
    )
    four_on_two: bool = declare_option(
        SwitchOption(
            title=_("+4 on +2"),
            description=_("With stacking, a +4 may also answer a +2, never the other way round."),
            off_description=_("A +4 cannot answer a +2."),
            group=Group.PENALTIES,
            requires="stacking",
            requirement_reason="it lets a +4 be stacked on a +2",
            rulebook=RulebookEntry(topic=Topic.ACTION_CARDS),
        )
    )
    draw_by_choice: bool = declare_option(
        SwitchOption(
            title=_("Draw by choice"),
            description=_("You may draw even when a card fits."),
            off_description=_("You may draw only when nothing fits."),
            default_note=_("Mattel's printed sheets allow a draw by choice."),
            group=Group.DRAWING,
            rulebook=RulebookEntry(topic=Topic.DRAWING, includes_default=True),
        )
    )
    hand_size: int = declare_option(
        IntegerOption(
            default=7,
            minimum=3,
            maximum=15,
            title=_("Hand size"),
            description=_("How many cards everyone is dealt."),
            format_description=_describe_hand_size,
            group=Group.DEAL,
            rulebook=RulebookEntry(topic=Topic.DEAL),
        )
    )
    force_play: bool = declare_option(
        SwitchOption(
            title=_("Forced play"),
            description=_("If the card you draw fits, you must play it."),
            off_description=_("You may keep a drawn card, even if it fits."),
            group=Group.DRAWING,
            rulebook=RulebookEntry(topic=Topic.DRAWING, sort_key=2),
        )
    )
    wild_four: str = declare_option(
        ChoiceOption(
            default="challenge",
            choices={
                "challenge": Choice(
                    _("Can be challenged"), _("You may bluff with a +4, and be challenged.")
                ),
                "honest": Choice(
                    _("No bluffing"),
                    _(
                        "A +4 fits only if you hold no card of the colour in force, and cannot be "
                        "challenged."
                    ),
                ),
                "free": Choice(
                    _("Any time"), _("You may play a +4 at any time, and it cannot be challenged.")
                ),
            },
            title=_("Playing a +4"),
            description=_("When a +4 may be played, and whether it can be challenged."),
            group=Group.PENALTIES,
            rulebook=RulebookEntry(topic=Topic.CHALLENGES),
        )
    )
    uno_penalty: int = declare_option(
        IntegerOption(
            default=2,
            minimum=0,
            maximum=6,
            title=_("Uno penalty"),
            description=_("How many cards you draw if you are caught not calling Uno."),
            format_description=_describe_uno_penalty,
            group=Group.FINISHING,
            rulebook=RulebookEntry(topic=Topic.UNO),
        )
    )
    two_on_four: bool = declare_option(
        SwitchOption(
            title=_("+2 on +4"),
            description=_("As an exception, a +2 of the colour in force may be stacked on a +4."),
            off_description=_("A +2 cannot answer a +4."),
            requires="stacking",
            requirement_reason="it lets a +2 be stacked on a +4",
            group=Group.PENALTIES,
            rulebook=RulebookEntry(topic=Topic.ACTION_CARDS),
        )
    )
    deflect: bool = declare_option(
        SwitchOption(
            title=_("Deflect"),
            description=_(
                "With stacking, a Skip that fits passes a penalty on, and a Reverse that fits "
                "sends it back."
            ),
            off_description=_("A Skip or Reverse cannot answer a penalty."),
            requires="stacking",
            requirement_reason="it lets a Skip or a Reverse answer a penalty",
            group=Group.PENALTIES,
            rulebook=RulebookEntry(
                topic=Topic.ACTION_CARDS,
                notes={
                    Topic.ACTION_CARDS: _(
                        "A deflection skips nobody. Its target may accept, deflect again, or "
                        "stack on the newest +2 or +4."
                    )
                },
            ),
        )
    )
    multiples: bool = declare_option(
        SwitchOption(
            title=_("Multiples"),
            description=_("Play several cards of the same number in one turn, in any colours."),
            off_description=_("You play one card in a turn."),
            group=Group.PLAYING,
            rulebook=RulebookEntry(
                topic=Topic.TURN,
                notes={
                    Topic.TURN: _(
                        "The first of them must fit, and only the last has any effect. A card "
                        "just drawn, or played out of turn, is played alone."
                    )
                },
            ),
        )
    )
    partners: bool = declare_option(
        SwitchOption(
            title=_("Partners"),
            description=_("You and the player opposite share a score, and win together."),
            off_description=_("Everyone plays alone."),
            group=Group.DEAL,
            rulebook=RulebookEntry(
                topic=Topic.WINNING,
                notes={
                    Topic.WINNING: _(
                        "Partners do not see each other's hands, and cannot catch each other."
                    )
                },
            ),
        )
    )
    scoring: str = declare_option(
        ChoiceOption(
            default="winner",
            choices={
                "winner": Choice(
                    _("Winner scores"), _("Whoever goes out scores the cards left in other hands.")
                ),
                "lowest": Choice(
                    _("Lowest wins"),
                    _("You add the points left in your own hand, and the lowest total wins."),
                ),
                "rounds": Choice(
                    _("Rounds won"), _("Going out scores 1, and cards score nothing.")
                ),
            },
            title=_("Scoring"),
            description=_("How a round is scored, and who wins the match."),
            group=Group.FINISHING,
            rulebook=RulebookEntry(topic=Topic.SCORING),
        )
    )

    @property
    def default_target(self) -> int:
        return limits.DEFAULT_ROUND_TARGET if self.scoring == "rounds" else limits.DEFAULT_TARGET

    def resolve_target(self, target: limits.Target) -> int | None:
        """Return `target`, or `default_target` for AUTO_TARGET."""
        return self.default_target if target == limits.AUTO_TARGET else target

    def validate_table(self, players: int | None, target: int | None = None) -> None:
        """Raise RulesError if an option conflicts with `players` or `target`, where not None."""
        if players is not None:
            _validate_partners(self, players)
            _validate_hand_size(self, players)
        if target is not None:
            _validate_round_target(self, target)

    @classmethod
    def every(cls) -> Iterator[Self]:
        """Yield the 96 valid combinations of `BASE_SWITCHES`."""
        for values in product((False, True), repeat=len(BASE_SWITCHES)):
            switches: dict[str, Any] = dict(zip(BASE_SWITCHES, values, strict=True))
            try:
                rules = cls(**switches)
            except ValueError:
                continue  # A required switch is off.
            yield rules


def _validate_partners(rules: Rules, players: int) -> None:
    if rules.partners and (players % 2 or players < _MIN_PARTNER_PLAYERS):
        raise RulesError(
            "partners",
            f"partners needs 4, 6, 8 or 10 players, not {players}. "
            "Change the number of players, or turn off partners.",
            _(
                "“{option}” needs 4, 6, 8 or 10 players, not {players}: change the number of "
                "players, or turn it off.",
                option=OPTIONS["partners"].title,
                players=players,
            ),
        )


def _validate_hand_size(rules: Rules, players: int) -> None:
    if rules.hand_size * players > limits.MAX_DEALT_CARDS:
        max_size = limits.MAX_DEALT_CARDS // players
        raise RulesError(
            "hand_size",
            f"hand_size={rules.hand_size} deals more than {limits.MAX_DEALT_CARDS} cards to "
            f"{players} players. Lower hand_size to {max_size}, or have fewer players.",
            _(
                "{players} players cannot have {size} cards each: set “{option}” to {most} or "
                "less, or have fewer players.",
                option=OPTIONS["hand_size"].title,
                players=players,
                size=rules.hand_size,
                most=max_size,
            ),
        )


def _validate_round_target(rules: Rules, target: int) -> None:
    if rules.scoring == "rounds" and target > limits.MAX_ROUND_TARGET:
        raise RulesError(
            "scoring",
            f"With scoring=rounds, target counts rounds and must be at most "
            f"{limits.MAX_ROUND_TARGET:,}, not {target}. Lower target, or change scoring.",
            _(
                "With “{option}”, the target counts rounds: set it to {most} or less.",
                option=OPTIONS["scoring"].format_title("rounds"),
                most=limits.MAX_ROUND_TARGET,
            ),
        )


OPTIONS = Rules.get_options()
OPTION_GROUPS: Mapping[Group, tuple[Option, ...]] = {
    group: tuple(option for option in OPTIONS.values() if option.group is group) for group in Group
}
HOUSE_RULES = tuple(name for name, option in OPTIONS.items() if option.is_house_rule)
OFFICIAL_RULES = Rules()
