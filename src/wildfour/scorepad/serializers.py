"""Builds a pad's messages from its log."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from wildfour.game.events import RoundWon
from wildfour.game.result_sentences import describe_match_winners, describe_round_won
from wildfour.language import _, joined
from wildfour.protocol import pads
from wildfour.protocol.settings import TableSettings
from wildfour.scorepad.deck import CARD_KINDS, list_faces
from wildfour.scorepad.pad_log import PadLog
from wildfour.scorepad.roster import Player, Roster
from wildfour.scorepad.rounds import Conflict, RoundInput, generate_questions
from wildfour.scorepad.scoresheet import ScoredRound, Standings
from wildfour.scorepad.scoring import RoundScore, are_hands_scored, score_round
from wildfour.table.state.table_rules import get_rules


@lru_cache(maxsize=64)
def build_keypad(settings: TableSettings, deck: pads.DeckName) -> pads.Keypad:
    kinds = map(CARD_KINDS.__getitem__, list_faces(deck))
    keys = tuple(pads.KeypadKey(kind.face, kind.label, kind.points) for kind in kinds)
    reminder = _("If the last card was a +2 or a +4, the next player draws before you count.")
    has_reminder = are_hands_scored(settings) and not get_rules(settings).no_action_finish
    return pads.Keypad(keys, reminder if has_reminder else None)


class RoundSerializer:
    """Caches each round's message, and rebuilds only the fields that a change invalidates."""

    def __init__(self) -> None:
        self._cache: dict[int, tuple[ScoredRound, pads.PadRound]] = {}  # By round id.
        self._roster_key: tuple[int, Mapping[int, str]] | None = None

    def serialize_rounds(self, log: PadLog, start_index: int) -> tuple[pads.PadRound, ...]:
        roster, names = log.roster, log.roster.names
        if self._roster_key != (roster_key := (roster.revision, names)):
            self._cache, self._roster_key = {}, roster_key
        rounds = enumerate(log.scoresheet.get_scored_rounds()[start_index:], start_index)
        return tuple(self._serialize_round(index, row, roster, names) for index, row in rounds)

    def _serialize_round(
        self, index: int, scored: ScoredRound, roster: Roster, names: Mapping[int, str]
    ) -> pads.PadRound:
        round_input, score = scored.input, scored.score
        old_scored, old_message = self._cache.get(scored.id, (None, None))
        if old_message and old_scored is scored:
            return old_message
        if old_message and old_scored and old_scored.input is round_input:
            hands, questions, text = old_message.hands, old_message.questions, old_message.text
        else:
            hands = _serialize_hands(round_input)
            questions = tuple(generate_questions(round_input, roster.deck, names))
            text = _describe_round(round_input, score, roster.settings, names)
        scores = map(
            pads.PadScore, round_input.seats, score.changes, scored.seat_totals, strict=True
        )
        message = pads.PadRound(
            id=scored.id,
            number=index + 1,
            dealer=scored.dealer,
            winner=round_input.winner,
            hands=hands,
            scores=tuple(scores),
            counted=scored.final_index in (None, index),
            questions=questions,
            text=text,
        )
        self._cache[scored.id] = scored, message
        return message


def build_update(
    log: PadLog, round_serializer: RoundSerializer, kept_round_count: int, *, is_host_away: bool
) -> pads.PadUpdate:
    """Return the update for a device that has no player, and is not the host."""
    roster, standings = log.roster, log.scoresheet.get_standings()
    names, seats = roster.names, roster.seats
    teams = roster.list_all_teams()
    winner_names = [names[player_id] for player_id in standings.winners]
    return pads.PadUpdate(
        seq=log.seq,
        stage="finished" if standings.winners else "scoring" if roster.is_started else "agreeing",
        settings=roster.settings,
        scoring=get_rules(roster.settings).scoring,
        deck=roster.deck,
        revision=roster.revision,
        players=tuple(
            _serialize_player(player, roster, standings, teams) for player in roster.players
        ),
        seats=seats,
        teams=teams,
        dealer=standings.dealer if roster.is_started or log.scoresheet.has_dealer else None,
        winners=standings.winners,
        result_text=describe_match_winners(range(len(winner_names)), winner_names)
        if winner_names
        else None,
        finished_early=standings.is_finished_early,
        cannot_start=roster.explain_invalid_seating(seats),
        waiting_for=tuple(player.id for player in roster.list_undecided_players()),
        kept_round_count=kept_round_count,
        rounds=round_serializer.serialize_rounds(log, kept_round_count),
        last_undone=log.undone_ids[-1] if log.undone_ids else None,
        conflicts=tuple(_serialize_conflict(conflict, log) for conflict in log.conflicts.values()),
        group=pads.PadGroup(roster.group.id, roster.group.name) if roster.group else None,
        next_pad=roster.next_pad,
        host_away=is_host_away,
    )


def build_preview(request_id: str, round_input: RoundInput, roster: Roster) -> pads.RoundPreview:
    seats, names = round_input.seats, roster.names
    winner_seat, hand_points = seats.index(round_input.winner), round_input.list_hand_points()
    score = score_round(roster.settings, winner_seat, hand_points)
    return pads.RoundPreview(
        request_id,
        _serialize_hands(round_input),
        tuple(generate_questions(round_input, roster.deck, names)),
        _describe_round(round_input, score, roster.settings, names),
    )


def _serialize_player(
    player: Player, roster: Roster, standings: Standings, teams: Sequence[Sequence[int]]
) -> pads.PadPlayer:
    settings, total = roster.settings, standings.totals.get(player.id, 0)
    own_team = next((team for team in teams if player.id in team), [player.id])
    opponent_ids = (other.id for other in roster.players if other.id not in own_team)
    return pads.PadPlayer(
        id=player.id,
        name=player.name,
        total=total,
        rank=standings.ranks.get(player.id),
        to_target=max(0, settings.target - total) if settings.target else None,
        opening_score=standings.opening_scores.get(player.id, 0),
        claimed=player.device is not None,
        agreed=roster.has_agreed(player),
        member=player.member_id,
        hands_to_count=tuple(opponent_ids) if are_hands_scored(settings) else (),
    )


def _serialize_hands(round_input: RoundInput) -> tuple[pads.PadHand, ...]:
    return tuple(
        pads.PadHand(hand.player, hand.cards, hand.extra_points, hand.points)
        for hand in round_input.hands
    )


def _serialize_conflict(conflict: Conflict, log: PadLog) -> pads.PadConflict:
    round_input, names = conflict.input, log.roster.names
    number = log.scoresheet.find_index(conflict.round_id) + 1
    sentences = [
        _(
            "Another entry for round {number} differs: in it, {name} went out.",
            number=number,
            name=names[round_input.winner],
        )
    ]
    if round_input.hands:
        values = (joined(" ", (names[hand.player], str(hand.points))) for hand in round_input.hands)
        sentences.append(_("Points left: {hands}.", hands=joined(", ", values)))
    hands, text = _serialize_hands(round_input), joined(" ", sentences)
    return pads.PadConflict(conflict.id, conflict.round_id, round_input.winner, hands, text)


def _describe_round(
    round_input: RoundInput, score: RoundScore, settings: TableSettings, names: Mapping[int, str]
) -> str:
    partner_seat = next((seat for seat in score.round_winners if seat != score.winner), None)
    event = RoundWon(score.winner, score.points, partner_seat, get_rules(settings).scoring)
    return describe_round_won(event, [names[player_id] for player_id in round_input.seats])
