"""Named sets of rules, which the lobby and `--preset` offer."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from wildfour.game.limits import AUTO_TARGET, Target
from wildfour.game.rules import HOUSE_RULES, OFFICIAL_RULES, Rules
from wildfour.language import _, pgettext


@dataclass(frozen=True)
class Preset:
    """`target` is None if the preset plays a single round."""

    name: str
    title: str
    description: str
    rules: Rules
    target: Target = AUTO_TARGET


PRESETS: Mapping[str, Preset] = MappingProxyType(
    {
        preset.name: preset
        for preset in (
            Preset(
                "official",
                pgettext("preset", "Official"),
                _("The official rules, with no house rules."),
                OFFICIAL_RULES,
            ),
            Preset(
                "family",
                pgettext("preset", "Family"),
                _("Penalties stack, and you draw until a card fits."),
                Rules(stacking=True, draw_to_match=True),
            ),
            Preset(
                "kids",
                pgettext("preset", "Kids"),
                _(
                    "One round with five cards. No Uno penalty, no challenges, and a drawn card "
                    "that fits is played."
                ),
                Rules(hand_size=5, uno_penalty=0, wild_four="free", force_play=True),
                target=None,
            ),
            Preset(
                "party",
                pgettext("preset", "Party"),
                _("All five house rules, and a Skip or Reverse deflects a penalty."),
                Rules.from_names([*HOUSE_RULES, "deflect"]),
            ),
        )
    }
)


def get_preset(name: str) -> Preset:
    """Return the preset called `name`, in any case, or raise ValueError."""
    preset = PRESETS.get(name.strip().lower())
    if preset is None:
        raise ValueError(f"preset must be one of {', '.join(PRESETS)}, not {name!r}.")
    return preset


def find_preset(rules: Rules) -> Preset | None:
    """Return the preset that has exactly these `rules`, or None."""
    return next((preset for preset in PRESETS.values() if preset.rules == rules), None)
