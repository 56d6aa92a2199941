"""Cards and colours, as string enums whose values are the notation: `game.top == "R7"`."""

from enum import StrEnum
from functools import cached_property, lru_cache

from wildfour.game.notation import normalize_notation
from wildfour.kernel.cards import CARD_FACES, CARD_POINTS, COLOR_COUNT, get_color
from wildfour.kernel.multiset import CardMultiset, list_cards
from wildfour.language import _

_FACE_LABELS = (
    *"0123456789",
    _("Skip"),
    _("Reverse"),
    _("Draw Two"),
    _("Wild"),
    _("Wild Draw Four"),
)
_COLOR_LABELS = (_("red"), _("yellow"), _("green"), _("blue"))
_COLOR_CAPTIONS = (_("Red"), _("Yellow"), _("Green"), _("Blue"))
# Each label is one message, because in other languages the colour agrees with the card's gender.
_CARD_LABELS = (
    *(_("Red {number}", number=number) for number in range(10)),
    *(_("Red Skip"), _("Red Reverse"), _("Red Draw Two")),
    *(_("Yellow {number}", number=number) for number in range(10)),
    *(_("Yellow Skip"), _("Yellow Reverse"), _("Yellow Draw Two")),
    *(_("Green {number}", number=number) for number in range(10)),
    *(_("Green Skip"), _("Green Reverse"), _("Green Draw Two")),
    *(_("Blue {number}", number=number) for number in range(10)),
    *(_("Blue Skip"), _("Blue Reverse"), _("Blue Draw Two")),
    *_FACE_LABELS[-2:],
)


class Color(StrEnum):
    RED = "R"
    YELLOW = "Y"
    GREEN = "G"
    BLUE = "B"

    @classmethod
    def parse(cls, text: str) -> Color:
        """Parse `G` or `green`."""
        for color in cls:
            if str(text).strip().upper() in (color.value, color.name):
                return color
        raise ValueError(f"{text!r} is not a colour: use R, Y, G or B.")

    @cached_property
    def code(self) -> int:
        return COLORS.index(self)

    @property
    def label(self) -> str:
        """The colour in a sentence: `green`."""
        return _COLOR_LABELS[self.code]

    @property
    def caption(self) -> str:
        """The colour as a stand-alone label: `Green`."""
        return _COLOR_CAPTIONS[self.code]

    def __repr__(self) -> str:
        return repr(self.value)


def _list_notations(color: str) -> list[str]:
    return [color + face for face in "0123456789SRD"]


class Card(StrEnum):
    """The 54 kinds of card, in the kernel's order."""

    R0, R1, R2, R3, R4, R5, R6, R7, R8, R9, RS, RR, RD = _list_notations("R")
    Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, YS, YR, YD = _list_notations("Y")
    G0, G1, G2, G3, G4, G5, G6, G7, G8, G9, GS, GR, GD = _list_notations("G")
    B0, B1, B2, B3, B4, B5, B6, B7, B8, B9, BS, BR, BD = _list_notations("B")
    W, W4 = "W", "W4"

    @classmethod
    def parse(cls, text: str) -> Card:
        """Parse `R7` or `red 7`."""
        card = cls.__members__.get(text) or cls.__members__.get(normalize_notation(text))
        if card is None:
            raise ValueError(f"{text[:20]!r} is not a card: write R7, YS, GR, BD, W or W4.")
        return card

    @cached_property
    def code(self) -> int:
        return CARDS.index(self)

    @cached_property
    def color(self) -> Color | None:
        """None for a wild, which has no colour of its own."""
        return decode_color(get_color(self.code))

    @cached_property
    def face(self) -> str:
        """`7`, `Skip`, `Reverse`, `Draw Two`, `Wild` or `Wild Draw Four`."""
        return _FACE_LABELS[CARD_FACES[self.code]]  # type: ignore[no-any-return]

    @cached_property
    def label(self) -> str:
        """The card in a sentence: `Red 7`."""
        return _CARD_LABELS[self.code]

    @cached_property
    def points(self) -> int:
        return int(CARD_POINTS[self.code])

    def __repr__(self) -> str:
        return repr(self.value)


COLORS = tuple(Color)
CARDS = tuple(Card)


def decode_color(code: int) -> Color | None:
    """Return the colour with the kernel's `code`, or None for its `NO_COLOR`."""
    return COLORS[code] if 0 <= code < COLOR_COUNT else None


@lru_cache(maxsize=1 << 14)
def decode_cards(multiset: CardMultiset) -> tuple[Card, ...]:
    """Return the cards in `multiset`, sorted by colour and face."""
    return tuple([CARDS[code] for code in list_cards(multiset)])
