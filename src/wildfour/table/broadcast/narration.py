"""Adds a sentence to each event, as one seat or a spectator reads it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import asdict, replace

from wildfour.game.event_decoding import decode_visible_segment
from wildfour.game.events import Challenged, Event
from wildfour.game.sentences import describe_event, describe_stand_in_event, get_actor
from wildfour.kernel.state import NOBODY
from wildfour.protocol.messages import NarratedEvent

type Narration = tuple[NarratedEvent, ...]

_QUANTITY_FIELDS = ("count", "points", "direction")  # Any other integer of an event is a seat.


def narrate_segment(
    segment: bytes, names: Sequence[str], stand_in_seat: int | None, *, hide_shown: bool = False
) -> list[Narration]:
    """Return the visible events of `segment` for each seat, and last for a spectator.

    `stand_in_seat` is the seat for which a bot made the move. `hide_shown` omits challenged hands.
    """
    sentences, readings, reading_indexes = _plan_narration(segment, len(names), hide_shown)
    narrated = [narrate_event(event, names, viewer, stand_in_seat) for event, viewer in sentences]
    narrations = [tuple([narrated[index] for index in reading]) for reading in readings]
    return [narrations[index] for index in reading_indexes]


def narrate_event(
    event: Event, names: Sequence[str], viewer: int | None = None, stand_in_seat: int | None = None
) -> NarratedEvent:
    if stand_in_seat is not None and get_actor(event) == stand_in_seat:
        text = describe_stand_in_event(event, stand_in_seat, names, viewer)
        return NarratedEvent(event, text, stand_in=True)
    return NarratedEvent(event, describe_event(event, names, viewer))


class _NarrationPlan(NamedTuple):
    """It has no names, so all tables share it. A sentence that seats share is listed once."""

    sentences: tuple[tuple[Event, int | None], ...]  # An event, and the seat that it calls "you".
    readings: tuple[tuple[int, ...], ...]  # The distinct sequences of indexes into `sentences`.
    reading_indexes: tuple[int, ...]  # For each seat, and last for a spectator.


@lru_cache(maxsize=1 << 13)
def _plan_narration(segment: bytes, seat_count: int, hide_shown: bool) -> _NarrationPlan:
    sentences: dict[tuple[Event, int | None], int] = {}
    readings: dict[tuple[int, ...], int] = {}
    public_events = decode_visible_segment(segment, NOBODY)
    involved_seats = {seat for event in public_events for seat in _list_mentioned_seats(event)}

    def add_reading(seat: int) -> int:
        reading = []
        for event in decode_visible_segment(segment, seat):
            if hide_shown and isinstance(event, Challenged):
                event = replace(event, shown=None)
            viewer = seat if seat in _list_mentioned_seats(event) else None
            reading.append(sentences.setdefault((event, viewer), len(sentences)))
        return readings.setdefault(tuple(reading), len(readings))

    public_index = add_reading(NOBODY)
    indexes = [
        add_reading(seat) if seat in involved_seats else public_index for seat in range(seat_count)
    ]
    return _NarrationPlan(tuple(sentences), tuple(readings), (*indexes, public_index))


@lru_cache(maxsize=1 << 12)
def _list_mentioned_seats(event: Event) -> tuple[int, ...]:
    values = [value for name, value in asdict(event).items() if name not in _QUANTITY_FIELDS]
    return tuple([value for value in values if type(value) is int])
