"""A group's history as a CSV or a JSON file. docs/groups.md describes both."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache

import msgspec
from msgspec.structs import replace

from wildfour.groups.matches import StoredMatch
from wildfour.groups.serializers import GroupSerializer

_FORMULA_PREFIXES = ("=", "+", "-", "@")
_CSV_COLUMNS = (
    "match", "played_at", "status", "source", "rules", "target", "player", "member", "bot", "team",
    "rank", "score", "won", "left_to_bot", "rounds", "round_wins", "points", "bluffs", "catches",
)  # fmt: skip


def export_csv(serializer: GroupSerializer, matches: Iterable[StoredMatch]) -> bytes:
    """Return a row for each player of each match."""
    return encode_csv(_CSV_COLUMNS, _generate_rows(serializer, matches))


def encode_csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Every string in `rows` stays text in a spreadsheet. The BOM makes it read UTF-8."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(columns)
    escape_text = cache(_escape_formula)  # Most strings repeat in many rows.
    for row in rows:
        writer.writerow(escape_text(cell) if isinstance(cell, str) else cell for cell in row)
    return buffer.getvalue().encode("utf-8-sig")


def export_json(name: str, serializer: GroupSerializer, matches: Iterable[StoredMatch]) -> bytes:
    # One call to `encode` holds the GIL until it returns, so each match gets its own.
    encoded_matches = map(msgspec.json.encode, map(serializer.serialize_match, matches))
    return msgspec.json.encode(
        {
            "name": name,
            "members": serializer.list_members(),
            "matches": [*map(msgspec.Raw, encoded_matches)],
        }
    )


def _generate_rows(
    serializer: GroupSerializer, matches: Iterable[StoredMatch]
) -> Iterator[Sequence[object]]:
    for stored_match in matches:
        match = serializer.serialize_match(replace(stored_match, rounds=()))
        played_at = datetime.fromtimestamp(match.played_at, UTC).isoformat()
        rules, target = " ".join(match.settings.rules), match.settings.target
        for player, totals in zip(match.players, stored_match.summary.players, strict=True):
            yield (
                *(match.id, played_at, match.status, match.source, rules, target),
                *(player.name, player.member, player.bot, player.team),
                *(player.rank, player.score, int(player.won), int(player.left_to_bot)),
                *(totals.round_count, totals.round_win_count, totals.points),
                *(totals.bluff_count, totals.catch_count),
            )


def _escape_formula(text: str) -> str:
    """Put an apostrophe before each part of `text` that a spreadsheet could read as a formula.

    A part also starts after a semicolon, which is the separator in French, German and Spanish.
    """

    def escape_part(part: str) -> str:
        start = unicodedata.normalize("NFKC", part).lstrip(' "')
        return f"'{part}" if start.startswith(_FORMULA_PREFIXES) else part

    return ";".join(map(escape_part, text.split(";")))
