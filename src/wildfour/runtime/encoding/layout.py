"""The offsets of the observation's fields, and the meaning of each action ID.

docs/environments.md specifies both. Trained policies depend on them, so any change requires a new
version in the environments' names. An option may only append fields and actions, while it is on.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wildfour.game.actions import Action
from wildfour.game.cards import CARDS, COLORS
from wildfour.game.rules import BASE_SWITCHES, OFFICIAL_RULES, Rules
from wildfour.inference.void_tracking import TRAIT_COUNT
from wildfour.kernel import cards, moves
from wildfour.kernel.state import MAX_PLAYERS, OVER

MAX_CARD_COUNT = cards.DECK_SIZE


class _Field(NamedTuple):
    name: str
    length: int
    upper_bound: int  # The lower bound is always 0.


_FIXED_FIELDS = (
    _Field("hand", cards.CARD_KIND_COUNT, 4),
    _Field("discards", cards.CARD_KIND_COUNT, 4),
    _Field("top", cards.CARD_KIND_COUNT, 1),
    _Field("color", cards.COLOR_COUNT, 1),
    _Field("color_before", cards.COLOR_COUNT, 1),
    _Field("phase", OVER, 1),
    _Field("clockwise", 1, 1),
    _Field("pending", 1, MAX_CARD_COUNT),
    _Field("draw_count", 1, MAX_CARD_COUNT),
    _Field("jump_open", 1, 1),
    _Field("rules", len(BASE_SWITCHES), 1),  # Frozen, so that a new option moves no offset.
)
# These have `length` entries per seat, clockwise from the observer.
_SEAT_FIELDS = (
    _Field("sizes", 1, MAX_CARD_COUNT),
    _Field("turn", 1, 1),
    _Field("uncalled", 1, 1),
    _Field("lacks", TRAIT_COUNT, MAX_CARD_COUNT),
)
# Each of these is appended, in this order, if its option is on.
_FIELDS_BY_OPTION = {
    "deflect": _Field("pending_four", 1, 1),
    "multiples": _Field("multiple", 1, 1),
}

(
    HAND_OFFSET,
    DISCARDS_OFFSET,
    TOP_OFFSET,
    COLOR_OFFSET,
    COLOR_BEFORE_OFFSET,
    PHASE_OFFSET,
    CLOCKWISE_OFFSET,
    PENDING_OFFSET,
    DRAW_COUNT_OFFSET,
    JUMP_OPEN_OFFSET,
    RULES_OFFSET,
    SIZES_OFFSET,
) = accumulate((field.length for field in _FIXED_FIELDS), initial=0)
SEAT_ENTRY_COUNT = sum(field.length for field in _SEAT_FIELDS)

_SEVENS = [card for card in CARDS if card.face == "7"]
_PLAY_NAMES = (
    *(str(card) for card in CARDS if card.color),
    *(f"{card}:{color}" for card in CARDS if not card.color for color in COLORS),
    *(f"{seven}@+{distance}" for seven in _SEVENS for distance in range(1, MAX_PLAYERS)),
)
_ACTION_NAMES = (
    *_PLAY_NAMES,
    *("draw", "pass", "accept", "challenge"),
    *(f"color:{color}" for color in COLORS),
    "decline",
    # The rest exist only with manual calls.
    *("uno", "catch"),
    *(f"{play}!" for play in _PLAY_NAMES),
)
# Appended under `multiples`, after the actions of manual calls if those exist.
_MULTIPLE_NAMES = tuple(f"{card}+" for card in CARDS if card.face.isdigit())

PLAY_ACTION_COUNT, MULTIPLE_ACTION_COUNT = len(_PLAY_NAMES), len(_MULTIPLE_NAMES)
DECLINE_ID = _ACTION_NAMES.index("decline")
UNO_CALL_OFFSET = _ACTION_NAMES.index(f"{_PLAY_NAMES[0]}!")  # Added to a play's ID to call Uno.
INVALID_ACTION_CODE = moves.ACTION_CODE_COUNT  # A swap whose distance exceeds the player count.


def _find_action_id(move: int, suffix: str) -> int:
    name = f"{Action.from_code(move)}{suffix}"
    return _ACTION_NAMES.index(name) if name in _ACTION_NAMES else -1


# Indexed by kernel move: the ID of the move with no choice, and with its first choice; or -1.
SIMPLE_MOVE_IDS = np.array([_find_action_id(move, "") for move in range(moves.MOVE_COUNT)])
FIRST_CHOICE_IDS = np.array(
    [
        _find_action_id(move, "@+1" if move < cards.WILD else ":R")
        for move in range(moves.MOVE_COUNT)
    ]
)


@dataclass(frozen=True)
class EnvLayout:
    """The observation and action layout for one player count and set of rules."""

    player_count: int
    has_manual_calls: bool = False
    rules: Rules = OFFICIAL_RULES

    @cached_property
    def fields(self) -> dict[str, slice]:
        """Each field's slice, by name: `observation[layout.fields["hand"]]`."""
        stops = accumulate(field.length for field in self._sized_fields)
        return {
            field.name: slice(stop - field.length, stop)
            for field, stop in zip(self._sized_fields, stops, strict=True)
        }

    @cached_property
    def upper_bounds(self) -> NDArray[np.int8]:
        """The maximum value of each entry of an observation."""
        bounds = [field.upper_bound for field in self._sized_fields for _ in range(field.length)]
        return np.array(bounds, np.int8)

    @property
    def observation_size(self) -> int:
        return len(self.upper_bounds)

    @cached_property
    def actions(self) -> tuple[str, ...]:
        """Each action's notation, by ID. `R7@+1` swaps with the next seat clockwise."""
        names = _ACTION_NAMES if self.has_manual_calls else _ACTION_NAMES[: DECLINE_ID + 1]
        return names + _MULTIPLE_NAMES if self.rules.multiples else names

    @cached_property
    def action_codes(self) -> NDArray[np.int64]:
        """The kernel's action code, by seat and action ID."""
        return np.array(
            [
                [self._encode_action(seat, name) for name in self.actions]
                for seat in range(self.player_count)
            ]
        )

    def number_of(self, seat: int, action: str | None) -> int:
        """Return the action ID of a bot's answer: an action, or None to decline."""
        if action is None:
            return DECLINE_ID
        parsed_action = Action(action)
        if parsed_action.continues or not self.has_manual_calls:
            parsed_action = parsed_action.without_call()
        action_ids = np.flatnonzero(self.action_codes[seat] == parsed_action.code)
        if not action_ids.size:
            raise ValueError(f"action {action!r} is not in the action space of seat {seat}.")
        return int(action_ids[0])

    def describe_action(self, action_id: int) -> str:
        """Return `action_id` with its notation, for an error message."""
        is_in_range = 0 <= action_id < len(self.actions)
        return f"{action_id} ({self.actions[action_id] if is_in_range else 'out of range'})"

    @property
    def _sized_fields(self) -> list[_Field]:
        return [
            *_FIXED_FIELDS,
            *(field._replace(length=field.length * self.player_count) for field in _SEAT_FIELDS),
            *(field for name, field in _FIELDS_BY_OPTION.items() if getattr(self.rules, name)),
        ]

    def _encode_action(self, seat: int, name: str) -> int:
        if name == "decline":
            return moves.DECLINE
        card, separator, suffix = name.partition("@+")
        if not separator:
            return Action(name).code
        distance, call_suffix = int(suffix[0]), suffix[1:]
        if distance >= self.player_count:
            return INVALID_ACTION_CODE
        return Action(f"{card}@{(seat + distance) % self.player_count}{call_suffix}").code


@lru_cache(maxsize=64)
def get_layout(player_count: int, has_manual_calls: bool, rules: Rules) -> EnvLayout:
    """Return a shared layout, whose tables are computed once."""
    return EnvLayout(player_count, has_manual_calls, rules)


def parse_calls(calls: str) -> bool:
    """Return whether the option `calls` makes calling Uno and catching manual."""
    return parse_binary_option("calls", calls, "auto", "manual")


def parse_binary_option(name: str, value: object, false_text: str, true_text: str) -> bool:
    text = str(value).strip().lower()
    if text not in (false_text, true_text):
        raise ValueError(f"{name} must be {false_text!r} or {true_text!r}, got {value!r}.")
    return text == true_text
