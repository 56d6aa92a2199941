"""A short reason for a hint: the first of these facts that holds for its action."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import cast

from wildfour.game.actions import Action
from wildfour.game.cards import COLORS, Card, Color
from wildfour.game.events import Event, Received, Skipped
from wildfour.game.round import Round, View
from wildfour.kernel.cards import COLOR_MASKS
from wildfour.kernel.effects import WRONG_CHALLENGE_CARD_COUNT
from wildfour.kernel.memory import might_hold
from wildfour.kernel.sight import Sight
from wildfour.language import Text, _, ngettext

THREAT_HAND_SIZE = 2


def explain_action(view: View, action: Action, names: Sequence[str]) -> Text:
    """Return one sentence that is true for every deal that is consistent with `view`."""
    reasons = _generate_reasons(view, action, names)
    return next(reasons, _("The hard bot rates it above your other moves."))


def _generate_reasons(view: View, action: Action, names: Sequence[str]) -> Iterator[Text]:
    if action.card and len(view.hand) == 1:
        yield _("It wins the round.")
    if len(view.legal) == 1:
        yield _("It is your only move.")
    if action.kind == "catch":
        yield _("{name} did not call Uno.", name=names[cast(int, view.uncalled)])
    if action.kind == "uno":
        yield _("You can still be caught.")
    if "challenge" in view.legal and not action.card:
        yield _explain_challenge_decision(view, action, names)
    # No effect that is read from this sampled deal depends on its hidden cards.
    seat, game = cast(int, view.seat), view.sample(0)
    events = game.act(seat, action.with_call())
    if action.card:
        yield from _generate_effect_reasons(view, action, game, events, names)
    if any(isinstance(event, Received) for event in events):
        return  # The hands have changed seats.
    is_opponent_next = not game.pending and game.turn not in (seat, view.partner(seat))
    if (
        action.card
        and game.color
        and is_opponent_next
        and _has_shown_void(view, game.turn, game.color)
    ):
        yield _("{name} has shown no {color}.", name=names[game.turn], color=game.color.label)
    if _is_wild_kept(view, action):
        yield _("It keeps your wild.")
    if action.card or action.color:
        yield from _generate_hand_reasons(view, action)


def _explain_challenge_decision(view: View, action: Action, names: Sequence[str]) -> Text:
    accused, color = view.public_state.accused, COLORS[view.public_state.accused_color]
    if action.kind == "challenge":
        return _("Right or wrong, you see the hand of {name}.", name=names[accused])
    if _has_shown_void(view, accused, color):
        return _("{name} has shown no {color}.", name=names[accused], color=color.label)
    return _("A wrong challenge costs {count} more cards.", count=WRONG_CHALLENGE_CARD_COUNT)


def _generate_effect_reasons(
    view: View, action: Action, game: Round, events: Sequence[Event], names: Sequence[str]
) -> Iterator[Text]:
    """`game` is the position after `action`, which caused `events`."""
    seat = cast(int, view.seat)
    if action.continues:
        yield _("It sheds several cards in one turn.")
    if action.target is not None and game.counts[seat] < len(view.hand) - 1:
        yield _explain_hand_size(view, action.target, names)
    if view.pending and seat == view.turn:
        yield _("It passes the penalty on.")
    hindered_seats = [event.seat for event in events if isinstance(event, Skipped)]
    for hindered_seat in [game.turn] if game.pending else hindered_seats:
        if view.counts[hindered_seat] <= THREAT_HAND_SIZE and hindered_seat != view.partner(seat):
            yield _explain_hand_size(view, hindered_seat, names)
    if game.turn == seat:
        yield _("You play again.")


def _generate_hand_reasons(view: View, action: Action) -> Iterator[Text]:
    color = cast(Color, action.color or cast(Card, action.card).color)
    color_counts = Counter(card.color for card in view.hand if card.color)
    card_count = color_counts.pop(color, 0)
    if card_count > max([1, *color_counts.values()]):
        yield _("Your longest colour is {color}.", color=color.label)
    if action.card and action.card.color and card_count == 1:
        yield _("It is your last {color} card.", color=color.label)
    legal_points = {other.card.points for other in view.legal if other.card}
    if view.target and action.card and action.card.points == max(legal_points) > min(legal_points):
        yield _("It sheds the most points.")


def _explain_hand_size(view: View, seat: int, names: Sequence[str]) -> Text:
    return ngettext(
        "{name} has only {count} card.",
        "{name} has only {count} cards.",
        view.counts[seat],
        name=names[seat],
    )


def _is_wild_kept(view: View, action: Action) -> bool:
    """Return whether a wild is playable, and is still in the hand after `action`."""
    is_wild_played = action.card is not None and action.card.color is None
    has_playable_wild = any(other.card and not other.card.color for other in view.legal)
    return has_playable_wild and not is_wild_played


def _has_shown_void(view: View, seat: int, color: Color) -> bool:
    """Return whether the play of `seat` rules out `color`, if it plays whenever it can."""
    sight = Sight(assumes_no_voluntary_draw=True)
    view.populate_sight(sight, include_history=True)
    return not might_hold(sight, seat) & int(COLOR_MASKS[color.code])
