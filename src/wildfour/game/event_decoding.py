"""Decoding of the kernel's packed events into typed events.

An event log is all the packed events of a round. A segment is the part of an event log that the
deal or one action emitted.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Literal

import numpy as np
from msgspec.structs import replace

from wildfour.game import events
from wildfour.game.actions import Action
from wildfour.game.cards import CARDS
from wildfour.game.events import Cards, Event
from wildfour.game.rules import OPTIONS
from wildfour.kernel import event_buffer
from wildfour.kernel.cards import NO_CARD
from wildfour.kernel.event_buffer import (
    EVENT_BYTES,
    mask_hidden_cards,
    unpack_deflected_value,
    unpack_event,
)
from wildfour.kernel.python_results import GROUP_SEPARATOR, group_events

DRAW_REASONS: dict[int, Literal["turn", "penalty", "caught"]] = {
    event_buffer.DREW: "turn",
    event_buffer.DREW_PENALTY: "penalty",
    event_buffer.DREW_CAUGHT: "caught",
}
_ACTION_KINDS = (event_buffer.ACTED, event_buffer.JUMPED)
_VALUE_BYTES = 2  # An event's value is its second half.

# Single events and runs of hidden cards. Runs of visible cards are too many to cache.
_EVENTS_BY_GROUP: dict[bytes, tuple[Event, ...]] = {b"": ()}


def unpack_events(encoded_events: bytes | bytearray) -> Iterator[tuple[int, int, int]]:
    """Yield each event's kind, seat and value."""
    return map(unpack_event, memoryview(encoded_events).cast("i"))


def split_segments(event_log: bytes | bytearray) -> list[bytes]:
    """Return the segment of the deal, then that of each action."""
    kinds = event_log[::EVENT_BYTES]
    offsets = [index * EVENT_BYTES for index, kind in enumerate(kinds) if kind in _ACTION_KINDS]
    return [bytes(event_log[start:stop]) for start, stop in pairwise([0, *offsets, len(event_log)])]


def redact_events(encoded_events: bytes | bytearray, viewer: int) -> bytes:
    """Return a copy of `encoded_events` without the cards that `viewer` may not see."""
    redacted_events = bytearray(encoded_events)
    mask_hidden_cards(redacted_events, viewer)
    return bytes(redacted_events)


def decode_event_log(event_log: bytes | bytearray) -> tuple[Event, ...]:
    scratch = np.empty(2 * len(event_log) // EVENT_BYTES, np.int32)
    return decode_groups(group_events(bytes(event_log), scratch))


@lru_cache(maxsize=1 << 12)
def decode_visible_segment(segment: bytes, viewer: int) -> tuple[Event, ...]:
    """Return the events of `segment`, redacted for `viewer`."""
    return decode_event_log(redact_events(segment, viewer))


@lru_cache(maxsize=1 << 12)
def decode_segment(segment: bytes) -> tuple[Event, ...]:
    return decode_event_log(segment)


def decode_groups(grouped_events: bytes) -> tuple[Event, ...]:
    """Return the events of `grouped_events`, which `kernel.python_results` defines."""
    if (cached_events := _EVENTS_BY_GROUP.get(grouped_events)) is not None:
        return cached_events
    decoded_events: list[Event] = []
    for group in grouped_events.split(GROUP_SEPARATOR):
        cached_events = _EVENTS_BY_GROUP.get(group)
        decoded_events += _decode_group(group) if cached_events is None else cached_events
    return tuple(decoded_events)


def _decode_group(group: bytes) -> tuple[Event, ...]:
    """Return the events of `group`, and cache them if few groups are like it."""
    kind, seat = group[0], group[1]
    if kind >= event_buffer.FIRST_PRIVATE or kind == event_buffer.LEFT_WITH:
        decoded_events: tuple[Event, ...] = (_decode_cards_event(kind, seat, group),)
    else:
        decoded_events = tuple(_decode_public_group(group))
    if len(group) == EVENT_BYTES or group[-_VALUE_BYTES] == NO_CARD:
        _EVENTS_BY_GROUP[group] = decoded_events
    return decoded_events


def _decode_public_group(group: bytes) -> list[Event]:
    decoded_events: list[Event] = []
    for index, (kind, seat, value) in enumerate(unpack_events(group)):
        if kind == event_buffer.JUDGED:
            challenger = group[1]  # The seat of the group's first event.
            shown_events = group[(index + 1) * EVENT_BYTES :]
            shown = _decode_cards(shown_events) if shown_events else None
            return [*decoded_events, events.Challenged(challenger, seat, bool(value), shown)]
        if kind == event_buffer.SCORED:
            partner, scoring = seat - 1 if seat else None, OPTIONS["scoring"].values[value]
            assert isinstance(decoded_events[-1], events.RoundWon)
            decoded_events[-1] = replace(decoded_events[-1], partner=partner, scoring=scoring)
        elif kind in _ACTION_KINDS:
            action = Action.from_code(value)
            decoded_events += _decode_action(seat, action, is_jump=kind == event_buffer.JUMPED)
        elif kind != event_buffer.ACCUSED:
            decoded_events.append(_decode_public_event(kind, seat, value))
    return decoded_events


def _decode_cards(card_events: bytes) -> Cards | None:
    codes = card_events[_VALUE_BYTES::EVENT_BYTES]
    return None if NO_CARD in codes else tuple([CARDS[code] for code in codes])


def _decode_cards_event(kind: int, seat: int, group: bytes) -> Event:
    count, cards = len(group) // EVENT_BYTES, _decode_cards(group)
    if kind in DRAW_REASONS:
        return events.Drew(seat, count, cards, DRAW_REASONS[kind])
    if kind == event_buffer.RECEIVED:
        return events.Received(seat, count, cards)
    if kind == event_buffer.DEALT:
        return events.Dealt(seat, count, cards)
    return events.LeftWith(seat, cards or ())


def _decode_action(seat: int, action: Action, *, is_jump: bool) -> list[Event]:
    """Return no event for a draw, challenge, call or catch: the events of its effects report it."""
    if action.card and (color := action.color or action.card.color):
        return [events.Played(seat, action.card, color, is_jump, action.continues)]
    if action.color:
        return [events.ColorNamed(seat, action.color)]
    if action.kind == "pass":
        return [events.Passed(seat)]
    return [events.Accepted(seat)] if action.kind == "accept" else []


def _decode_public_event(kind: int, seat: int, value: int) -> Event:
    match kind:
        case event_buffer.STARTED:
            return events.RoundStarted(seat)
        case event_buffer.PUT_BACK:
            return events.PutBack(CARDS[value])
        case event_buffer.TURNED_UP:
            play = Action.from_code(value)
            assert play.card
            return events.TurnedUp(play.card, play.color or play.card.color)
        case event_buffer.CALLED:
            return events.CalledUno(seat)
        case event_buffer.CAUGHT:
            return events.Caught(seat, value)
        case event_buffer.DEFLECTED:
            return events.Deflected(seat, *unpack_deflected_value(value))
        case event_buffer.SKIPPED:
            return events.Skipped(seat)
        case event_buffer.REVERSED:
            return events.Reversed(1 if value else -1)
        case event_buffer.SWAPPED:
            return events.Swapped(seat, value)
        case event_buffer.ROTATED:
            return events.Rotated(1 if value else -1)
        case event_buffer.RESHUFFLED:
            return events.Reshuffled(value)
    return events.RoundWon(seat, value)
