"""Encoding of typed events as an event log: the inverse of `event_decoding`.

Decoding the result gives the same events. It differs from the kernel's own log only where typed
events carry less: an Uno call is an action of its own, and a hand shown to another seat is omitted.
"""

from array import array
from collections.abc import Iterator, Sequence

from wildfour.game import events
from wildfour.game.event_decoding import DRAW_REASONS
from wildfour.game.events import Cards, Event
from wildfour.game.rules import OFFICIAL_RULES, OPTIONS
from wildfour.kernel import event_buffer, moves
from wildfour.kernel.cards import NO_CARD
from wildfour.kernel.event_buffer import pack_deflected_value, pack_event

_DRAW_KINDS = {reason: kind for kind, reason in DRAW_REASONS.items()}

type _UnpackedEvent = tuple[int, int, int]  # A kind, a seat and a value.


def encode_events(typed_events: Sequence[Event]) -> bytes:
    """Return the event log of `typed_events`, which must be the events of whole actions."""
    unpacked_events: list[_UnpackedEvent] = []
    is_drawing = False  # A reshuffle splits one `draw` action into several typed events.
    for event, next_event in zip(typed_events, [*typed_events[1:], None], strict=False):
        match next_event if isinstance(event, events.Reshuffled) else event:
            case events.Drew(seat, reason="turn"):
                unpacked_events += [(event_buffer.ACTED, seat, moves.DRAW)] * (not is_drawing)
                is_drawing = True
            case _:
                is_drawing = False
        if isinstance(event, events.Played):
            unpacked_events.append(_encode_play(event, next_event))
        else:
            unpacked_events += _encode_event(event)
    return array("i", [pack_event(*event) for event in unpacked_events]).tobytes()


def _encode_play(play: events.Played, next_event: Event | None) -> _UnpackedEvent:
    action = play.card.code | moves.MULTIPLE_FLAG * play.continues
    if play.card.color is None:
        action = moves.with_choice(action, play.color.code)
    elif isinstance(next_event, events.Swapped):
        action = moves.with_choice(action, next_event.other)
    return event_buffer.JUMPED if play.jumped else event_buffer.ACTED, play.seat, action


def _encode_cards(kind: int, seat: int, cards: Cards | None, count: int) -> list[_UnpackedEvent]:
    codes = [NO_CARD] * count if cards is None else [card.code for card in cards]
    return [(kind, seat, code) for code in codes]


def _encode_event(event: Event) -> Iterator[_UnpackedEvent]:
    match event:
        case events.RoundStarted(dealer):
            yield event_buffer.STARTED, dealer, 0
        case events.Dealt(seat, count, cards):
            yield from _encode_cards(event_buffer.DEALT, seat, cards, count)
        case events.PutBack(card):
            yield event_buffer.PUT_BACK, 0, card.code
        case events.TurnedUp(card, color):
            choice = color.code if color and not card.color else moves.NO_CHOICE
            yield event_buffer.TURNED_UP, 0, moves.with_choice(card.code, choice)
        case events.ColorNamed(seat, color):
            yield event_buffer.ACTED, seat, moves.with_choice(moves.NAME_COLOR, color.code)
        case events.Drew(seat, count, cards, reason):
            yield from _encode_cards(_DRAW_KINDS[reason], seat, cards, count)
        case events.Passed(seat):
            yield event_buffer.ACTED, seat, moves.PASS
        case events.Accepted(seat):
            yield event_buffer.ACTED, seat, moves.ACCEPT
        case events.Deflected(seat, target, count):
            yield event_buffer.DEFLECTED, seat, pack_deflected_value(target, count)
        case events.Challenged(seat, accused, bluff, shown):
            yield event_buffer.ACTED, seat, moves.CHALLENGE
            yield event_buffer.JUDGED, accused, int(bluff)
            yield from _encode_cards(event_buffer.WAS_SHOWN, seat, shown, 0)
        case events.CalledUno(seat):
            yield event_buffer.ACTED, seat, moves.UNO
            yield event_buffer.CALLED, seat, 0
        case events.Caught(seat, by):
            yield event_buffer.ACTED, by, moves.CATCH
            yield event_buffer.CAUGHT, seat, by
        case events.Skipped(seat):
            yield event_buffer.SKIPPED, seat, 0
        case events.Reversed(direction):
            yield event_buffer.REVERSED, 0, int(direction == 1)
        case events.Swapped(seat, other):
            yield event_buffer.SWAPPED, seat, other
        case events.Rotated(direction):
            yield event_buffer.ROTATED, 0, int(direction == 1)
        case events.Received(seat, count, cards):
            yield from _encode_cards(event_buffer.RECEIVED, seat, cards, count)
        case events.Reshuffled(count):
            yield event_buffer.RESHUFFLED, 0, count
        case events.LeftWith(seat, cards):
            yield from _encode_cards(event_buffer.LEFT_WITH, seat, cards, 0)
        case events.RoundWon(seat, points, partner, scoring):
            yield event_buffer.WON, seat, points
            if partner is not None or scoring != OFFICIAL_RULES.scoring:
                partner_number = 0 if partner is None else partner + 1
                yield event_buffer.SCORED, partner_number, OPTIONS["scoring"].values.index(scoring)
