"""The keys of the full-screen client, typed as one-letter lines."""

from wildfour.terminal.client import MOVE_KEYS, Client

_KEYS_BY_STAGE = {
    "playing": {**MOVE_KEYS, "j": "jump", "h": "hint"},
    "round_over": {"d": "deal"},
}
_COMMON_KEYS = {"r": "rules", "l": "log", "m": "menu"}


def expand_shortcut(line: str, client: Client) -> str | None:
    """Return the command that `line` abbreviates, or None if it is not a key."""
    if line.casefold() == "r" and client.has_legal_action("color"):
        return None  # "r" selects red here.
    return (_COMMON_KEYS | _KEYS_BY_STAGE.get(client.room.stage, {})).get(line.casefold())
