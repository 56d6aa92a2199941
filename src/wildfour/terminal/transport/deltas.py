"""Rebuilds full updates from a connection's `delta` messages. docs/protocol.md specifies them."""

from typing import Any

type JsonObject = dict[str, Any]


class DeltaDecoder:
    """Create one for each connection, and pass it every message in order."""

    def __init__(self) -> None:
        self._welcome: JsonObject = {}
        self._update: JsonObject = {}

    def expand_message(self, message: Any) -> Any:
        """Return the update that the parsed JSON `message` stands for, or else `message`."""
        match message:
            case {"type": "welcome"}:
                self._welcome = message
            case {"type": "update"}:
                self._update = message
            case {"type": "delta"}:
                view_pairs = zip(self._update["views"], message["views"], strict=True)
                views = [self._expand_view(view, delta) for view, delta in view_pairs]
                patch = message | {"type": "update", "views": views}
                message = self._update = _apply_patch(self._update, patch)
        return message

    def _expand_view(self, view: JsonObject, delta: JsonObject) -> Any:
        patch = delta | {"events": [self._expand_event(*item) for item in delta.get("events", ())]}
        if "hand" in delta:
            patch["hand"] = self._expand_hand(*delta["hand"])
        if "legal" in delta:
            patch["legal"] = [self._expand_row(row, "legal") for row in delta["legal"]]
        return _apply_patch(view, patch)

    def _expand_event(self, row: Any, text: str | None, stand_in: bool = False) -> JsonObject:
        narrated = {"event": self._expand_row(row), "text": text}
        return narrated | {"stand_in": True} if stand_in else narrated

    def _expand_row(self, row: Any, layout_name: str | None = None) -> Any:
        if isinstance(row, dict):
            return row
        return dict(zip(self._welcome["layouts"][layout_name or row[0]], row, strict=False))

    def _expand_hand(
        self, cards: list[str], reasons: list[str | None], indexes: list[int]
    ) -> list[JsonObject]:
        card_texts, hand = self._welcome["texts"]["cards"], []
        for card, index in zip(cards, indexes, strict=True):
            reason, label = reasons[index], card_texts[card]["label"]
            hand.append({"card": card, "why_not": reason and reason.replace("{card}", label)})
        return hand


def _apply_patch(value: Any, patch: Any) -> Any:
    """Return the patched `value`, which is not modified."""
    match value, patch:
        case list(), dict():
            return [
                _apply_patch(item, patch[str(index)]) if str(index) in patch else item
                for index, item in enumerate(value)
            ]
        case dict(), dict():
            merged = value | {key: _apply_patch(value.get(key), patch[key]) for key in patch}
            removed_keys = merged.pop("unset", ())
            return {key: item for key, item in merged.items() if key not in removed_keys}
    return patch
