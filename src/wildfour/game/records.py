"""The line types of a record, with their encoding and parsing. See docs/records.md."""

import os
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import Literal

import msgspec

from wildfour import formats
from wildfour.game.actions import Action
from wildfour.game.cards import CARDS, Card
from wildfour.game.errors import RecordError
from wildfour.game.event_decoding import DRAW_REASONS, split_segments, unpack_events
from wildfour.game.round import Round
from wildfour.game.rules import Rules
from wildfour.game.seeds import hash_secret
from wildfour.kernel import event_buffer

MAX_RECORD_BYTES = 32_000_000
MAX_LINE_LENGTH = 10_000
SIZE_LIMIT_MESSAGE = f"A record can be at most {MAX_RECORD_BYTES // 1_000_000} MB."


class _BaseLine(
    msgspec.Struct, frozen=True, tag=False, omit_defaults=True, forbid_unknown_fields=True
):
    """Lines are untagged, so class names are not part of the format. Field names are."""


class HeaderLine(_BaseLine, frozen=True):
    format: Literal["wildfour"]
    version: int
    players: int
    rules: tuple[str, ...]
    target: int | None
    names: tuple[str, ...] | None = None
    seed: int | None = None
    scores: tuple[int, ...] | None = None  # Present if the record starts after the first round.


class DealLine(_BaseLine, frozen=True):
    round: int
    dealer: int
    hands: tuple[str, ...]
    turned: str
    drew: str = ""
    hash: str | None = None
    secret: str | None = None


class ActionLine(_BaseLine, frozen=True):
    seat: int
    action: str
    drew: str = ""


class ResultLine(_BaseLine, frozen=True):
    winner: int
    points: int
    scores: tuple[int, ...]


type RecordLine = HeaderLine | DealLine | ActionLine | ResultLine

_LINE_TYPES_BY_KEY: dict[str, type[RecordLine]] = {
    "format": HeaderLine,
    "round": DealLine,
    "action": ActionLine,
    "winner": ResultLine,
}


def create_header(
    players: int,
    rules: Rules,
    target: int | None,
    names: tuple[str, ...] | None = None,
    seed: int | None = None,
    scores: tuple[int, ...] | None = None,
) -> HeaderLine:
    """Return a header with the current format version."""
    return HeaderLine(
        "wildfour", formats.RECORD.version, players, rules.names, target, names, seed, scores
    )


def create_deal_line(segment: bytes, round_number: int, secret: bytes | None = None) -> DealLine:
    """Return the line for the first `segment` of a round's event log."""
    events = list(unpack_events(segment))
    dealt_cards = [(seat, CARDS[code]) for kind, seat, code in events if kind == event_buffer.DEALT]
    seats = range(dealt_cards[-1][0] + 1)
    return DealLine(
        round=round_number,
        dealer=events[0][1],
        hands=tuple(
            " ".join(card for owner, card in dealt_cards if owner == seat) for seat in seats
        ),
        turned=_format_event_cards(events, (event_buffer.PUT_BACK, event_buffer.TURNED_UP)),
        drew=_format_event_cards(events, DRAW_REASONS),
        hash=hash_secret(secret) if secret else None,
        secret=secret.hex() if secret else None,
    )


def create_action_line(segment: bytes) -> ActionLine:
    (_, seat, code), *effects = unpack_events(segment)
    return ActionLine(seat, str(Action.from_code(code)), _format_event_cards(effects, DRAW_REASONS))


def create_result_line(game: Round) -> ResultLine | None:
    """Return the result of `game`, or None while it is in play."""
    return None if game.winner is None else ResultLine(game.winner, game.points, game.scores)


def generate_round_lines(game: Round, round_number: int) -> Iterator[RecordLine]:
    deal_segment, *action_segments = split_segments(game.event_log)
    yield create_deal_line(deal_segment, round_number, game.secret)
    yield from map(create_action_line, action_segments)
    if result_line := create_result_line(game):
        yield result_line


def encode_lines(lines: Iterable[RecordLine]) -> str:
    """Return `lines` as JSON Lines."""
    return msgspec.json.Encoder().encode_lines(lines).decode()


def read_record_file(path: str | os.PathLike[str]) -> str:
    """Return the text at `path`. Raise RecordError if it is too large or not UTF-8."""
    with Path(path).open("rb") as file:
        content = file.read(MAX_RECORD_BYTES + 1)
    if len(content) > MAX_RECORD_BYTES:
        raise RecordError(content.count(b"\n") + 1, SIZE_LIMIT_MESSAGE)
    try:
        return content.decode()
    except UnicodeDecodeError as error:
        line_number = content.count(b"\n", 0, error.start) + 1
        raise RecordError(line_number, "This is not UTF-8 text.") from None


def parse_line(text: str) -> RecordLine:
    """Parse one line, or raise ValueError. Its format version is checked before its fields."""
    if len(text) > MAX_LINE_LENGTH:
        raise ValueError(f"A line can have at most {MAX_LINE_LENGTH:,} characters.")
    try:
        fields = msgspec.json.decode(text.strip(), type=dict)
        if isinstance(version := fields.get("version"), int):
            formats.RECORD.check_version(version)
        for key, line_type in _LINE_TYPES_BY_KEY.items():
            if key in fields:
                return msgspec.convert(fields, line_type)
    except (msgspec.DecodeError, RecursionError) as error:
        if text.lstrip().startswith("{") and not text.endswith("\n") and "}" not in text:
            raise ValueError("The line is damaged: the file is truncated inside it.") from None
        raise ValueError(f"The line is damaged: {repr(str(error))[1:-1][:200]}.") from None
    raise ValueError("The line is not a header, a deal, an action or a result.")


def parse_cards(text: str) -> list[Card]:
    """Parse a field of space-separated cards."""
    return [Card.parse(token) for token in text.split()]


def has_final_result(text: str) -> bool:
    """Return whether the last line of the valid record `text` is a round's result."""
    last_line = text.rstrip().replace("\r", "\n").rpartition("\n")[2]
    return isinstance(parse_line(last_line), ResultLine)


def _format_event_cards(events: Iterable[tuple[int, int, int]], kinds: Container[int]) -> str:
    return " ".join([CARDS[code] for kind, _, code in events if kind in kinds])
