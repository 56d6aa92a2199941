"""The events of a round. `cards` is None where the viewer may not see the cards."""

from typing import Literal

import msgspec

from wildfour.game.cards import Card, Color

type Cards = tuple[Card, ...]


class _Event(
    msgspec.Struct,
    frozen=True,
    tag=True,
    gc=False,
    forbid_unknown_fields=True,
    omit_defaults=True,
    repr_omit_defaults=True,
):
    """In JSON the tag is under `type`. Tags are part of the protocol, so each is explicit.

    A field with a default belongs to a rule option, and is omitted unless that option sets it.
    """


class RoundStarted(_Event, frozen=True, tag="RoundStarted"):
    dealer: int


class Dealt(_Event, frozen=True, tag="Dealt"):
    seat: int
    count: int
    cards: Cards | None


class PutBack(_Event, frozen=True, tag="PutBack"):
    """A turned-up Wild Draw Four was returned to the draw pile."""

    card: Card


class TurnedUp(_Event, frozen=True, tag="TurnedUp"):
    card: Card
    color: Color | None


class ColorNamed(_Event, frozen=True, tag="ColorNamed"):
    """A seat named the colour of a turned-up Wild."""

    seat: int
    color: Color


class Played(_Event, frozen=True, tag="Played"):
    """`color` is the colour in force afterwards. `continues` is the `+` of a multiple."""

    seat: int
    card: Card
    color: Color
    jumped: bool
    continues: bool = False


class Drew(_Event, frozen=True, tag="Drew"):
    seat: int
    count: int
    cards: Cards | None
    reason: Literal["turn", "penalty", "caught"]


class Passed(_Event, frozen=True, tag="Passed"):
    seat: int


class Accepted(_Event, frozen=True, tag="Accepted"):
    seat: int


class Deflected(_Event, frozen=True, tag="Deflected"):
    """A penalty of `count` cards moved from `seat` to `target`."""

    seat: int
    target: int
    count: int


class Challenged(_Event, frozen=True, tag="Challenged"):
    """`shown` is the accused's hand just after the play. Only the challenger sees it."""

    seat: int
    accused: int
    bluff: bool
    shown: Cards | None


class CalledUno(_Event, frozen=True, tag="CalledUno"):
    seat: int


class Caught(_Event, frozen=True, tag="Caught"):
    seat: int
    by: int


class Skipped(_Event, frozen=True, tag="Skipped"):
    seat: int


class Reversed(_Event, frozen=True, tag="Reversed"):
    direction: int


class Swapped(_Event, frozen=True, tag="Swapped"):
    seat: int
    other: int


class Rotated(_Event, frozen=True, tag="Rotated"):
    """Every hand moved one seat in this direction."""

    direction: int


class Received(_Event, frozen=True, tag="Received"):
    """A seat's new hand after a swap or a rotation."""

    seat: int
    count: int
    cards: Cards | None


class Reshuffled(_Event, frozen=True, tag="Reshuffled"):
    count: int


class LeftWith(_Event, frozen=True, tag="LeftWith"):
    """A hand revealed at the end of the round."""

    seat: int
    cards: Cards


class RoundWon(_Event, frozen=True, tag="RoundWon"):
    """`seat` went out. It and its `partner` gain `points`, under the rule option `scoring`."""

    seat: int
    points: int
    partner: int | None = None
    scoring: str = "winner"


type Event = (
    RoundStarted
    | Dealt
    | PutBack
    | TurnedUp
    | ColorNamed
    | Played
    | Drew
    | Passed
    | Accepted
    | Deflected
    | Challenged
    | CalledUno
    | Caught
    | Skipped
    | Reversed
    | Swapped
    | Rotated
    | Received
    | Reshuffled
    | LeftWith
    | RoundWon
)
