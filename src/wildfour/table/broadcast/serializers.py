"""Converts the public state of a round, and its actions, to wire structs."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from wildfour.game.actions import Action
from wildfour.game.cards import Card
from wildfour.game.match import Match
from wildfour.game.result_sentences import describe_match_winners
from wildfour.game.round import Round
from wildfour.game.rules import OFFICIAL_RULES
from wildfour.game.seeds import hash_secret
from wildfour.game.sentences import (
    get_default_names,
)
from wildfour.protocol.messages import (
    Countdown,
    GameSnapshot,
    LegalAction,
    RoundResult,
    RoundSummary,
)
from wildfour.table.broadcast.prompts import is_deflection
from wildfour.table.state.names import get_display_name
from wildfour.table.state.table_rules import list_teams


def get_seat_names(match: Match) -> tuple[str, ...]:
    return tuple(map(get_display_name, match.names or get_default_names(match.players)))


def serialize_game(
    match: Match,
    moment: int,
    rounds: tuple[RoundSummary, ...],
    hold_ms: int = 0,
    countdown: Countdown | None = None,
) -> GameSnapshot:
    game, rules = match.round, match.rules
    return GameSnapshot(
        round=match.round_number,
        **_get_move_fields(game, moment, hold_ms, countdown),
        dealer=game.dealer,
        scores=game.scores,
        hash=hash_secret(game.secret) if game.secret else None,
        result=_serialize_result(match, rounds),
        teams=list_teams(rules, match.players) or UNSET,
        scoring=UNSET if rules.scoring == OFFICIAL_RULES.scoring else rules.scoring,
        no_calls=UNSET if rules.uno_penalty else True,
    )


def refresh_game(
    snapshot: GameSnapshot, game: Round, moment: int, hold_ms: int, countdown: Countdown | None
) -> GameSnapshot:
    """Like `serialize_game` for an unfinished `game`, reusing an earlier `snapshot` of it."""
    return replace(snapshot, **_get_move_fields(game, moment, hold_ms, countdown))


def serialize_actions(game: Round, seat: int, actions: Sequence[Action]) -> tuple[LegalAction, ...]:
    if game.pending or game.rules.multiples or _can_leave_one_card(game, seat):
        return tuple([serialize_action(game, seat, action) for action in actions])
    return tuple(map(_serialize_plain_action, actions))


def serialize_action(game: Round, seat: int, action: Action) -> LegalAction:
    return _intern_legal_action(
        action,
        _is_call_required(game, seat, action),
        _list_followers(game, seat, action),
        action.card is not None and is_deflection(game, action.card),
    )


def _get_move_fields(
    game: Round, moment: int, hold_ms: int, countdown: Countdown | None
) -> dict[str, Any]:
    """Return the fields of a `GameSnapshot` that can change before its round ends."""
    return {
        "moment": moment,
        "turn": game.turn,
        "phase": game.phase,
        "direction": game.direction,
        "top": game.top,
        "color": game.color,
        "pending": game.pending,
        "counts": game.counts,
        "draw_count": game.draw_count,
        "uncalled": game.uncalled,
        "jump_open": game.jump_open,
        "hold_ms": hold_ms,
        "countdown": countdown,
    }


@cache
def _serialize_plain_action(action: Action) -> LegalAction:
    return _intern_legal_action(action, False, (), False)


@lru_cache(maxsize=1 << 12)
def _intern_legal_action(
    action: Action, needs_call: bool, followers: tuple[Card, ...], deflects: bool
) -> LegalAction:
    return LegalAction(
        action=str(action),
        kind=action.kind,
        card=action.card,
        color=action.color,
        target=action.target,
        needs_call=needs_call,
        continues=action.continues,
        followers=followers,
        deflects=deflects,
    )


def _list_followers(game: Round, seat: int, action: Action) -> tuple[Card, ...]:
    """Return the cards that may follow `action`, if it continues, with their duplicates."""
    if not action.continues:
        return ()
    next_position = _preview_action(game, seat, action)
    next_cards = {next_action.card for next_action in next_position.legal(seat)}
    return tuple([card for card in next_position.hand(seat) if card in next_cards])


def _preview_action(game: Round, seat: int, action: Action) -> Round:
    game_copy = game.copy()
    game_copy.act(seat, action)
    return game_copy


def _can_leave_one_card(game: Round, seat: int) -> bool:
    """Return False if the hand sizes rule out that a play leaves `seat` with one card."""
    counts = game.counts
    return (min(counts) if game.rules.seven_zero else counts[seat]) <= 2


def _is_call_required(game: Round, seat: int, action: Action) -> bool:
    """Apply `action` to a copy, since a swap can also leave one card."""
    if not action.card or not _can_leave_one_card(game, seat):
        return False
    return _preview_action(game, seat, action).uncalled == seat


def _serialize_result(match: Match, rounds: tuple[RoundSummary, ...]) -> RoundResult | None:
    game = match.round
    if game.winner is None:
        return None
    hands = tuple(game.hand(seat) for seat in range(game.players))
    match_winners = match.winners
    match_text = (
        describe_match_winners(match_winners, get_seat_names(match)) if match_winners else None
    )
    return RoundResult(
        winner=game.winner,
        points=game.points,
        hands=hands,
        hand_points=game.hand_points,
        match_winner=match.winner,
        secret=game.secret.hex() if game.secret else None,
        replay=rounds[-1].replay if rounds else None,
        rounds=rounds,
        winners=game.winners,
        score_changes=game.score_changes,
        ranks=game.ranks,
        match_ranks=match.ranks,
        match_winners=match_winners,
        match_text=match_text,
    )
