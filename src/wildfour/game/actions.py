"""Actions: interned strings in the notation, with their parsed parts as attributes."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, cast, get_args

from wildfour.game.cards import CARDS, COLORS, Card, Color
from wildfour.game.errors import IllegalAction
from wildfour.game.notation import normalize_notation
from wildfour.kernel import moves
from wildfour.kernel.cards import CARD_KIND_COUNT, is_wild
from wildfour.kernel.legality import get_choice_mask, is_well_formed
from wildfour.kernel.python_results import gather_legal_actions
from wildfour.kernel.state import MAX_PLAYERS

type ActionKind = Literal["play", "draw", "pass", "accept", "challenge", "uno", "catch", "color"]
_NON_PLAY_KINDS: tuple[ActionKind, ...] = get_args(ActionKind.__value__)[
    1:
]  # In the kernel's order.


class Action(str):
    """A complete action. `Action("red 7")` parses text, and raises IllegalAction if invalid."""

    code: int
    kind: ActionKind
    card: Card | None
    color: Color | None  # The colour named, with a wild or for a turned-up one.
    target: int | None  # The seat to swap with.
    call: bool
    continues: bool  # Whether it has a `+`: another card of the same number follows.

    def __new__(cls, text: str) -> Action:
        if not isinstance(text, str):
            raise IllegalAction(
                "bad_notation", f"An action is a string such as 'R7', not {text!r}."
            )
        action = ACTIONS_BY_NOTATION.get(text) or ACTIONS_BY_NOTATION.get(normalize_notation(text))
        if action is None:
            raise IllegalAction(
                "bad_notation",
                f"{text.strip()[:30]!r} is not a move. Try a card such as R7, W:G or R7@2, "
                "or draw, pass, accept, challenge, uno or catch.",
            )
        return action

    @staticmethod
    def from_code(code: int) -> Action:
        return _ACTIONS_BY_CODE[code]

    def with_call(self) -> Action:
        """Return this play with an Uno call, which takes effect if it leaves one card."""
        return _ACTIONS_BY_CODE[moves.add_uno_call(self.code)]

    def without_call(self) -> Action:
        """Return this action without an Uno call: the form in lists of legal actions."""
        return _ACTIONS_BY_CODE[self.code & ~moves.UNO_CALL_FLAG]

    def with_continuation(self) -> Action:
        """Return this play with a `+`, and so with no seat to swap with. Not for a wild."""
        if self.card is None or self.card.color is None:
            raise ValueError(f"Only a coloured card can take a +, not {self!r}.")
        code = self.code if self.target is None else self.card.code | self.code & moves.PLAY_FLAGS
        return _ACTIONS_BY_CODE[code | moves.MULTIPLE_FLAG]

    def without_continuation(self) -> Action:
        """Return this action without a `+`."""
        return _ACTIONS_BY_CODE[self.code & ~moves.MULTIPLE_FLAG]

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"Action is immutable: cannot set {name!r} to {value!r}.")

    def __reduce__(self) -> tuple[Any, ...]:
        return Action, (str(self),)


def _create_action(code: int) -> Action:
    move, choice = moves.get_move(code), moves.get_choice(code)
    card = CARDS[move] if move < CARD_KIND_COUNT else None
    kind: ActionKind = "play" if card else _NON_PLAY_KINDS[move - CARD_KIND_COUNT]
    color = target = None
    notation = str(card or kind)
    if choice != moves.NO_CHOICE and card and card.color:
        target = choice
        notation += f"@{target}"
    elif choice != moves.NO_CHOICE:
        color = COLORS[choice]
        notation += f":{color}"
    has_call = bool(code & moves.UNO_CALL_FLAG)
    continues = bool(code & moves.MULTIPLE_FLAG)
    action = str.__new__(Action, notation + "+" * continues + "!" * has_call)
    vars(action).update(
        code=code,
        kind=kind,
        card=card,
        color=color,
        target=target,
        call=has_call,
        continues=continues,
    )
    return action


def _list_action_codes(move: int, swap_mask: int) -> list[int]:
    """Return the code of `move` with each valid colour or seat, or alone if it takes neither."""
    choice_mask = get_choice_mask(move, swap_mask)
    choices = [choice for choice in range(MAX_PLAYERS) if choice_mask >> choice & 1]
    return [moves.with_choice(move, choice) for choice in choices] or [move]


# Incomplete plays such as a bare "W" are included, so that their rejection can state the reason.
_ACTIONS_BY_CODE = {
    code | flags: _create_action(code | flags)
    for move in range(moves.MOVE_COUNT)
    for code in (move, *_list_action_codes(move, (1 << MAX_PLAYERS) - 1))
    for flags in (0, moves.UNO_CALL_FLAG, moves.MULTIPLE_FLAG, moves.PLAY_FLAGS)
    if is_well_formed(code | flags) and not (flags & moves.MULTIPLE_FLAG and is_wild(move))
}
ACTIONS_BY_NOTATION = {str(action): action for action in _ACTIONS_BY_CODE.values()}


# Takes the result of the kernel's `get_legal_masks`, and returns the actions that it encodes.
decode_legal_actions = cast(
    Callable[[int, int, int], tuple[Action, ...]],
    partial(gather_legal_actions, tuple(map(_ACTIONS_BY_CODE.get, range(moves.ACTION_CODE_COUNT)))),
)
