"""What a table can ask the referee, and the ruling that it gets."""

from typing import Annotated, Literal

import msgspec

from wildfour.game.cards import Card, Color

# Two fewer than the number cards of a colour: `positions.py` needs an unnamed one of any colour.
MAX_CARD_COUNT = 16

type Hand = Annotated[tuple[Card, ...], msgspec.Meta(max_length=MAX_CARD_COUNT)]
# `drawn`: the card was just drawn. `after_draw`: it was in the hand, and another was drawn.
type Situation = Literal["turn", "penalty", "jump", "drawn", "after_draw"]
type Verdict = Literal["legal", "illegal", "risky", "bluff", "honest", "no_challenge", "draw"]


class ImpossiblePositionError(ValueError):
    """No game under the rules reaches the position. `message` is translatable."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class _Struct(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class PlayedCard(_Struct, frozen=True):
    """A card on the discard pile. `color` is the one named for a wild."""

    card: Card
    color: Color | None = None


type Pile = Annotated[tuple[PlayedCard, ...], msgspec.Meta(min_length=1, max_length=MAX_CARD_COUNT)]


class PlayDispute(_Struct, frozen=True, tag="play"):
    """May `card` be played on the last card of `pile`?

    Only a `penalty` uses the earlier cards of `pile`: they are its stack. `hand` lists any of the
    player's other cards. Unless `is_last`, the player holds another, even if none is listed.
    """

    pile: Pile
    card: Card
    situation: Situation = "turn"
    hand: Hand = ()
    is_last: bool = False


class BluffDispute(_Struct, frozen=True, tag="bluff"):
    """Was a Wild Draw Four on `top` a bluff? `hand` is every card that its player had left."""

    top: PlayedCard
    hand: Hand


class PenaltyDispute(_Struct, frozen=True, tag="penalty"):
    """Who draws how many for the cards of `pile`, which were played in that order?"""

    pile: Pile


class CatchDispute(_Struct, frozen=True, tag="catch"):
    """How many does a player draw who is caught not calling Uno?"""


type Dispute = PlayDispute | BluffDispute | PenaltyDispute | CatchDispute


class Outcome(_Struct, frozen=True):
    """Who draws `count` cards, if `condition` holds."""

    condition: str
    count: int
    text: str


class Ruling(_Struct, frozen=True):
    """`evidence` is the cards that make a bluff. `is_house_rule`: the official ruling differs."""

    verdict: Verdict
    title: str
    reasons: tuple[str, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    evidence: tuple[Card, ...] = ()
    is_house_rule: bool = False
