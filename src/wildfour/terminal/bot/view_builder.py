"""Rebuilding a seat's `View` from the updates that the seat receives."""

from collections.abc import Iterable, Sequence
from functools import reduce

from wildfour.game import events
from wildfour.game.actions import Action
from wildfour.game.cards import Card
from wildfour.game.event_encoding import encode_events
from wildfour.game.events import Event
from wildfour.game.match_history import EMPTY_HISTORY
from wildfour.game.position import PHASES
from wildfour.game.round import View
from wildfour.game.state_builder import create_empty_state
from wildfour.kernel.cards import CARD_FACES, DRAW_TWO, NO_COLOR, WILD_FOUR, WILD_FOUR_FACE
from wildfour.kernel.legality import LegalMasks, get_swap_mask
from wildfour.kernel.moves import get_move
from wildfour.kernel.multiset import EMPTY, CardMultiset, add_card
from wildfour.kernel.state import NOBODY, Public, get_public_state
from wildfour.language.local import _
from wildfour.protocol.messages import GameSnapshot, SeatView, Update
from wildfour.table.state.table_rules import get_rules
from wildfour.terminal.bot.history_check import is_complete_history, is_possible_position


class ViewBuilder:
    """Collects the events of one match. Pass it every update of a device with at most one seat."""

    def __init__(self) -> None:
        self._earlier_event_logs = EMPTY_HISTORY
        self._round_events: list[Event] = []
        self._update: Update | None = None

    def add_update(self, update: Update) -> None:
        previous_game = self._update.game if self._update else None
        game, self._update = update.game, update
        new_events = [narrated.event for view in update.views[:1] for narrated in view.events]
        is_new_deal = bool(new_events) and isinstance(new_events[0], events.RoundStarted)
        if game is None or previous_game is None:
            self._earlier_event_logs, self._round_events = EMPTY_HISTORY, []
        elif is_new_deal or game.round != previous_game.round:
            if game.round == 1 or len(game.counts) != len(previous_game.counts):
                self._earlier_event_logs = EMPTY_HISTORY
            elif game.round > previous_game.round and self._has_complete_history(previous_game):
                event_log = encode_events(self._round_events)
                self._earlier_event_logs = self._earlier_event_logs.with_round(event_log)
            self._round_events = []
        self._round_events += new_events

    def build_view(self) -> View:
        """Return the view of the latest update, which must be for a seat in a round in play."""
        assert self._update and self._update.game
        game, settings, seat_view = (
            self._update.game,
            self._update.room.settings,
            self._update.views[0],
        )
        assert seat_view.seat is not None
        rules, hand = get_rules(settings), [hand_card.card for hand_card in seat_view.hand]
        public_state = get_public_state(
            create_empty_state(len(game.counts), rules, settings.target)
        )
        discards = _list_discards(self._round_events)
        if not is_possible_position(game, seat_view.seat, hand, discards):
            raise ValueError(_("The server sent a position that cannot occur."))
        _write_snapshot(public_state, game)
        _write_latest_penalty(public_state, self._round_events)
        public_state.discards_held, public_state.discards_spare = _create_multiset(discards)
        # A server sends only the end of a very long round to a new connection.
        history = (
            self._round_events
            if self._has_complete_history(game)
            else _create_snapshot_events(game, seat_view.seat, hand)
        )
        return View(
            seat_view.seat,
            rules,
            bytes(public_state),
            _create_multiset(hand),
            _encode_legal_masks(seat_view, get_swap_mask(public_state, seat_view.seat)),
            encode_events(history),
            self._earlier_event_logs,
        )

    def _has_complete_history(self, game: GameSnapshot) -> bool:
        return is_complete_history(self._round_events, game.counts)


def _write_snapshot(public_state: Public, game: GameSnapshot) -> None:
    public_state.dealer, public_state.turn = game.dealer, game.turn
    public_state.phase, public_state.direction = PHASES.index(game.phase), game.direction
    public_state.top = game.top.code
    public_state.color = game.color.code if game.color else NO_COLOR
    public_state.pending, public_state.draw_count = game.pending, game.draw_count
    public_state.uncalled = NOBODY if game.uncalled is None else game.uncalled
    public_state.jump_open, public_state.winner = game.jump_open, NOBODY
    public_state.sizes[: len(game.counts)] = game.counts
    public_state.scores[: len(game.counts)] = game.scores


def _write_latest_penalty(public_state: Public, round_events: Sequence[Event]) -> None:
    """Write the latest penalty card, and who played the latest Wild Draw Four on which colour."""
    public_state.accused, public_state.accused_color, color_code = NOBODY, NO_COLOR, NO_COLOR
    for event in round_events:
        if isinstance(event, events.Played):
            if CARD_FACES[event.card.code] in (DRAW_TWO, WILD_FOUR_FACE):
                public_state.penalty_card = event.card.code
            if event.card.code == WILD_FOUR and event.seat in range(public_state.players):
                public_state.accused, public_state.accused_color = event.seat, color_code
        if isinstance(event, events.Played | events.TurnedUp | events.ColorNamed) and event.color:
            color_code = event.color.code


def _list_discards(round_events: Sequence[Event]) -> list[Card]:
    """Return the cards under the top card: those that were on top since the latest reshuffle."""
    pile: list[Card] = []
    for event in round_events:
        if isinstance(event, events.Played | events.TurnedUp):
            pile.append(event.card)
        elif isinstance(event, events.Reshuffled):
            del pile[:-1]
    return pile[:-1]


def _create_snapshot_events(game: GameSnapshot, own_seat: int, hand: Sequence[Card]) -> list[Event]:
    """Return a history that deals the current hands."""
    deals = [
        events.Dealt(seat, count, tuple(hand) if seat == own_seat else None)
        for seat, count in enumerate(game.counts)
    ]
    return [events.RoundStarted(game.dealer), *deals, events.TurnedUp(game.top, game.color)]


def _create_multiset(cards: Iterable[Card]) -> CardMultiset:
    return reduce(add_card, (card.code for card in cards), EMPTY)


def _encode_legal_masks(seat_view: SeatView, swap_mask: int) -> LegalMasks:
    legal_mask = multiple_mask = 0
    for legal_action in seat_view.legal:
        move_bit = 1 << get_move(Action(legal_action.action).code)
        legal_mask |= move_bit
        multiple_mask |= move_bit * legal_action.continues
    return legal_mask, swap_mask, multiple_mask
