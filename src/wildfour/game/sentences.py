"""Formatting of events and actions as translatable text."""

from collections.abc import Iterable, Sequence

from wildfour.game import events
from wildfour.game.actions import Action
from wildfour.game.cards import Card
from wildfour.game.events import Event
from wildfour.game.result_sentences import describe_round_won
from wildfour.language import _, all_of, joined, ngettext, pgettext

_ACTION_LABELS = {
    "draw": pgettext("move", "draw"),
    "pass": pgettext("move", "pass"),
    "accept": pgettext("move", "accept"),
    "challenge": pgettext("move", "challenge"),
    "uno": pgettext("move", "call Uno"),
    "catch": pgettext("move", "catch"),
}


def tell(events: Iterable[Event], names: Sequence[str], you: int | None = None) -> list[str]:
    """Return the sentence of each event that has one, with seat `you` in the second person."""
    return [text for event in events if (text := describe_event(event, names, you))]


def describe_event(event: Event, names: Sequence[str], you: int | None = None) -> str | None:
    """Return the sentence for `event`, or None if it only reports hidden cards."""
    seat = event.dealer if isinstance(event, events.RoundStarted) else getattr(event, "seat", None)
    if seat is None:
        return _describe_seatless_event(event)
    if isinstance(event, events.RoundWon):
        return describe_round_won(event, names, you)
    if seat == you:
        return _describe_viewer_event(event, names)
    name = names[seat]
    return _describe_event_involving_viewer(event, name, you) or _describe_other_seat_event(
        event, name, names
    )


def get_actor(event: Event) -> int | None:
    """Return the seat that chose `event`, or None if it is a consequence of the rules."""
    match event:
        case events.Caught(by=seat) | events.Drew(seat=seat, reason="turn"):
            return seat
        case (
            events.ColorNamed()
            | events.Played()
            | events.Passed()
            | events.Accepted()
            | events.Deflected()
            | events.Challenged()
            | events.CalledUno()
            | events.Swapped()
        ):
            return event.seat
    return None


def describe_stand_in_event(
    event: Event, seat: int, names: Sequence[str], you: int | None = None
) -> str | None:
    """Return the sentence for `event`, with the stand-in for `seat` as its subject."""
    subject = _("Your stand-in") if seat == you else _("{name}'s stand-in", name=names[seat])
    names = [*names[:seat], subject, *names[seat + 1 :]]
    return describe_event(event, names, None if seat == you else you)


def describe_action(action: Action, names: Sequence[str]) -> str:
    """Return an action as a phrase, to follow a colon: `play Wild, naming green`."""
    card, color = action.card and action.card.label, action.color and action.color.label
    if card and color:
        return _("play {card}, naming {color}", card=card, color=color)
    if action.target is not None:
        return _("play {card}, swapping with {name}", card=card, name=names[action.target])
    if action.continues:
        return _("play {card}, with more to follow", card=card)
    if card:
        return _("play {card}", card=card)
    return _("name {color}", color=color) if color else _ACTION_LABELS[action.kind]


def get_default_names(player_count: int) -> tuple[str, ...]:
    """Return the names used when a match has none."""
    return tuple(f"Seat {seat}" for seat in range(player_count))


def format_cards(cards: Sequence[Card]) -> str:
    """Return `Red 7, Blue Skip and Wild`."""
    return all_of([card.label for card in cards]) if cards else _("nothing")


def _describe_seatless_event(event: Event) -> str | None:
    match event:
        case events.PutBack():
            return _("A Wild Draw Four is turned up, and goes back into the pile.")
        case events.TurnedUp(card):
            return _("The first card is {card}.", card=card.label)
        case events.Reversed(1):
            return _("Play now goes clockwise.")
        case events.Reversed():
            return _("Play now goes anticlockwise.")
        case events.Rotated(1):
            return _("Every hand moves one seat clockwise.")
        case events.Rotated():
            return _("Every hand moves one seat anticlockwise.")
        case events.Reshuffled():
            return _("The discards are shuffled into a new draw pile.")
    return None


def _describe_viewer_event(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case events.RoundStarted():
            return _("You deal.")
        case events.Dealt(cards=cards) if cards:
            return _("You are dealt {cards}.", cards=format_cards(cards))
        case events.ColorNamed(color=color):
            return _("You name {color}.", color=color.label)
        case events.Played(card=card, jumped=True):
            return _("You jump in with {card}.", card=card.label)
        case events.Played(card=card, continues=True):
            return _("You play {card}, with more to follow.", card=card.label)
        case events.Played(card=card) if card.color:
            return _("You play {card}.", card=card.label)
        case events.Played(card=card, color=color):
            return _("You play {card}, naming {color}.", card=card.label, color=color.label)
        case events.Drew(cards=cards):
            return _("You draw {cards}.", cards=format_cards(cards or ()))
        case events.Passed():
            return _("You pass.")
        case events.Accepted():
            return _("You accept the penalty.")
        case events.Deflected(target=target, count=count):
            return _("You deflect the +{count} to {other}.", count=count, other=names[target])
        case events.Challenged(accused=accused, bluff=True):
            return _append_shown_hand(
                event, _("You challenge {name}: it was a bluff!", name=names[accused])
            )
        case events.Challenged(accused=accused):
            return _append_shown_hand(
                event, _("You challenge {name}: it was honest.", name=names[accused])
            )
        case events.CalledUno():
            return _("You call Uno!")
        case events.Caught(by=by):
            return _("{name} catches you not calling Uno!", name=names[by])
        case events.Skipped():
            return _("You lose a turn.")
        case events.Swapped(other=other):
            return _("You swap hands with {name}.", name=names[other])
        case events.Received(cards=cards) if cards:
            return _("You now hold {cards}.", cards=format_cards(cards))
        case events.LeftWith(cards=cards):
            return ngettext(
                "You are left with {cards}: {count} point.",
                "You are left with {cards}: {count} points.",
                sum(card.points for card in cards),
                cards=format_cards(cards),
            )
    return None


def _describe_event_involving_viewer(event: Event, name: str, you: int | None) -> str | None:
    match event:
        case events.Challenged(accused=accused, bluff=True) if accused == you:
            return _append_shown_hand(event, _("{name} challenges you: it was a bluff!", name=name))
        case events.Challenged(accused=accused) if accused == you:
            return _append_shown_hand(event, _("{name} challenges you: it was honest.", name=name))
        case events.Caught(by=by) if by == you:
            return _("You catch {name} not calling Uno!", name=name)
        case events.Deflected(target=target, count=count) if target == you:
            return _("{name} deflects the +{count} to you.", name=name, count=count)
        case events.Swapped(other=other) if other == you:
            return _("{name} swaps hands with you.", name=name)
    return None


def _describe_other_seat_event(event: Event, name: str, names: Sequence[str]) -> str | None:
    match event:
        case events.RoundStarted():
            return _("{name} deals.", name=name)
        case events.Dealt(cards=cards) if cards:
            return _("{name} is dealt {cards}.", name=name, cards=format_cards(cards))
        case events.ColorNamed(color=color):
            return _("{name} names {color}.", name=name, color=color.label)
        case events.Played(card=card, jumped=True):
            return _("{name} jumps in with {card}.", name=name, card=card.label)
        case events.Played(card=card, continues=True):
            return _("{name} plays {card}, with more to follow.", name=name, card=card.label)
        case events.Played(card=card) if card.color:
            return _("{name} plays {card}.", name=name, card=card.label)
        case events.Played(card=card, color=color):
            return _(
                "{name} plays {card}, naming {color}.",
                name=name,
                card=card.label,
                color=color.label,
            )
        case events.Drew(cards=cards) if cards:
            return _("{name} draws {cards}.", name=name, cards=format_cards(cards))
        case events.Drew(count=count):
            return ngettext(
                "{name} draws {count} card.", "{name} draws {count} cards.", count, name=name
            )
        case events.Passed():
            return _("{name} passes.", name=name)
        case events.Accepted():
            return _("{name} accepts the penalty.", name=name)
        case events.Deflected(target=target, count=count):
            return _(
                "{name} deflects the +{count} to {other}.",
                name=name,
                count=count,
                other=names[target],
            )
        case events.Challenged(accused=other, bluff=True):
            text = _("{name} challenges {other}: it was a bluff!", name=name, other=names[other])
            return _append_shown_hand(event, text)
        case events.Challenged(accused=other):
            text = _("{name} challenges {other}: it was honest.", name=name, other=names[other])
            return _append_shown_hand(event, text)
        case events.CalledUno():
            return _("{name} calls Uno!", name=name)
        case events.Caught(by=by):
            return _("{name} catches {other} not calling Uno!", name=names[by], other=name)
        case events.Skipped():
            return _("{name} loses a turn.", name=name)
        case events.Swapped(other=other):
            return _("{name} swaps hands with {other}.", name=name, other=names[other])
        case events.Received(cards=cards) if cards:
            return _("{name} now holds {cards}.", name=name, cards=format_cards(cards))
        case events.LeftWith(cards=cards):
            return ngettext(
                "{name} is left with {cards}: {count} point.",
                "{name} is left with {cards}: {count} points.",
                sum(card.points for card in cards),
                name=name,
                cards=format_cards(cards),
            )
    return None


def _append_shown_hand(event: events.Challenged, sentence: str) -> str:
    if not event.shown:
        return sentence
    return joined(" ", (sentence, _("The hand shown is {cards}.", cards=format_cards(event.shown))))
