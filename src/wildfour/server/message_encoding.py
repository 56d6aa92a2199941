"""Encodes one connection's messages in its language, with updates as deltas if it opted in.

A delta is a function of two consecutive updates of that connection, and of nothing else. So
neither its content nor its size tells the client anything that full updates would not.
docs/protocol.md specifies the format.
"""

from functools import cache, lru_cache
from typing import Any, get_args

import msgspec
from msgspec import UNSET, Raw
from msgspec.structs import asdict, astuple, replace

from wildfour.game.events import Event
from wildfour.language import Language
from wildfour.protocol.messages import (
    GameSnapshot,
    HandCard,
    LegalAction,
    SeatView,
    Update,
    Welcome,
)
from wildfour.server.responses import get_json_encoder
from wildfour.table.broadcast.texts import get_texts

type JsonObject = dict[str, Any]

_CARD_PLACEHOLDER = "{card}"
_GAME_FIELDS = GameSnapshot.__struct_encode_fields__
_NOTICES_INDEX = Update.__struct_fields__.index("notices")  # `views` and the shared fields precede.
_LAYOUTS = {
    "legal": LegalAction.__struct_encode_fields__,
    **{
        event_type.__struct_config__.tag: ("type", *event_type.__struct_encode_fields__)
        for event_type in get_args(Event.__value__)
    },
}


class MessageEncoder:
    def __init__(self, language: Language, *, uses_deltas: bool) -> None:
        self._language, self._uses_deltas = language, uses_deltas
        self._encode_json = get_json_encoder(language)
        self._previous_update: Update | None = None

    def encode(self, message: object) -> bytes:
        """Return the JSON for `message`. The client must receive every result, in order."""
        if type(message) is Update and self._uses_deltas:
            previous, self._previous_update = self._previous_update, message
            if previous is not None:
                message = _build_delta(previous, message, self._language) or message
        elif type(message) is Welcome:
            layouts = _LAYOUTS if self._uses_deltas else UNSET
            texts = _encode_texts(self._language) if message.texts is get_texts() else message.texts
            message = replace(message, texts=texts, layouts=layouts)
        return self._encode_json(message)


@cache
def _encode_texts(language: Language) -> Raw:
    return Raw(get_json_encoder(language)(get_texts()))


def _build_delta(old: Update, new: Update, language: Language) -> JsonObject | None:
    """Return None if the updates have views of different seats."""
    old_views, view_deltas = old.views, []
    if len(old_views) != len(new.views):
        return None
    for index, view in enumerate(new.views):
        if old_views[index].seat != view.seat:
            return None
        view_deltas.append(_build_view_delta(old_views[index], view, language))
    delta = _shared_differ.diff(old, new, language).copy()
    delta["views"] = view_deltas
    if old.you != new.you or astuple(old)[_NOTICES_INDEX:] != astuple(new)[_NOTICES_INDEX:]:
        old_rest, new_rest = (
            _convert_to_json(replace(update, seq=0, room=None, game=None, views=()), language)
            for update in (old, new)
        )
        delta |= _diff_json(old_rest, new_rest)
    return delta


class _SharedDiffer:
    """Builds the part of a delta that a table's connections share: `seq`, `room` and `game`.

    Those connections are encoded consecutively, so it keeps its last result.
    """

    def __init__(self) -> None:
        self._last_call: tuple[Update, Update, Language, JsonObject] | None = None

    def diff(self, old: Update, new: Update, language: Language) -> JsonObject:
        if self._last_call:
            last_old, last_new, last_language, patch = self._last_call
            if (
                new.game is last_new.game
                and old.game is last_old.game
                and new.room is last_new.room
                and old.room is last_old.room
                and new.seq == last_new.seq
                and language is last_language
            ):
                return patch
        patch = {"type": "delta", "seq": new.seq}
        old_game, new_game = old.game, new.game
        is_same_room = old.room is new.room
        if is_same_room and old_game and new_game and not (old_game.result or new_game.result):
            if game_patch := _diff_unfinished_games(old_game, new_game):
                patch["game"] = Raw(msgspec.json.encode(game_patch))
        else:
            old_parts, new_parts = (
                _convert_to_json({"room": update.room, "game": update.game}, language)
                for update in (old, new)
            )
            patch |= _diff_json(old_parts, new_parts)
        self._last_call = old, new, language, patch
        return patch


_shared_differ = _SharedDiffer()


def _diff_unfinished_games(old: GameSnapshot, new: GameSnapshot) -> JsonObject:
    """Return what `_diff_json` would. In one room, neither has a text or omits another field."""
    old_values, new_values = astuple(old), astuple(new)
    patch = {
        name: new_values[index]
        for index, name in enumerate(_GAME_FIELDS)
        if old_values[index] is not new_values[index] and old_values[index] != new_values[index]
    }
    if "countdown" in patch and old.countdown and new.countdown:
        patch["countdown"] = _diff_json(asdict(old.countdown), asdict(new.countdown))
    return patch


def _convert_to_json(value: object, language: Language) -> JsonObject:
    return msgspec.json.decode(get_json_encoder(language)(value), type=dict)


def _diff_json(old: dict[Any, Any], new: dict[Any, Any]) -> JsonObject:
    """Return the patch from `old` to `new`."""
    patch = {}
    for key, value in new.items():
        if (old_value := old.get(key, UNSET)) != value:
            patch[key] = _diff_values(old_value, value)
    if removed_keys := old.keys() - new.keys():
        patch["unset"] = sorted(removed_keys)
    return patch


def _diff_values(old: object, new: object) -> object:
    """Return a patch for an object, or for an array of objects that kept its length, else `new`."""
    match old, new:
        case dict(), dict():
            return _diff_json(old, new)
        case [dict(), *_], [dict(), *_] if len(old) == len(new):
            return _diff_json(dict(enumerate(old)), dict(enumerate(new)))
    return new


def _build_view_delta(old: SeatView, new: SeatView, language: Language) -> JsonObject:
    delta: JsonObject = {}
    if new.events:
        delta["events"] = [
            (_pack_row(item.event), item.text, True)
            if item.stand_in
            else (_pack_row(item.event), item.text)
            for item in new.events
        ]
    if old.hand is not new.hand and old.hand != new.hand:
        delta["hand"] = _pack_hand(new.hand, language)
    if old.legal != new.legal:
        delta["legal"] = [_pack_row(action) for action in new.legal]
    if old.bluff_warning != new.bluff_warning:
        delta["bluff_warning"] = new.bluff_warning
    if old.automatic != new.automatic:
        delta["automatic"] = new.automatic
    if old.challenge_tip != new.challenge_tip:
        delta["challenge_tip"] = new.challenge_tip
    if old.prompt != new.prompt:
        if new.prompt is UNSET:
            delta["unset"] = ("prompt",)
        else:
            delta["prompt"] = new.prompt
    return delta


@lru_cache(maxsize=1 << 12)
def _pack_row(item: Event | LegalAction) -> Raw:
    """Return the values of `item` as an array, or its object if it omits a non-trailing field."""
    fields = msgspec.to_builtins(item)
    layout = _LAYOUTS[fields.get("type", "legal")]
    is_prefix = tuple(fields) == layout[: len(fields)]
    return Raw(msgspec.json.encode([*fields.values()] if is_prefix else fields))


def _pack_hand(hand: tuple[HandCard, ...], language: Language) -> object:
    """Return the cards, their distinct reasons, and the index of each card's reason."""
    get_template = _get_template_cache(language).__getitem__
    indexes_by_template: dict[str | None, int] = {}
    indexes = [
        indexes_by_template.setdefault(template, len(indexes_by_template))
        for template in map(get_template, hand)
    ]
    return [hand_card.card for hand_card in hand], [*indexes_by_template], indexes


class _TemplateCache(dict[HandCard, str | None]):
    """Maps a card to its translated `why_not`, with a placeholder for the card's label."""

    _MAX_SIZE = 1 << 14

    def __init__(self, language: Language) -> None:
        self._translate = language.say

    def __missing__(self, hand_card: HandCard) -> str | None:
        if len(self) >= self._MAX_SIZE:
            self.clear()
        label, reason = self._translate(hand_card.card.label), hand_card.why_not
        template = reason and self._translate(reason).replace(label, _CARD_PLACEHOLDER, 1)
        self[hand_card] = template
        return template


_get_template_cache = cache(_TemplateCache)
