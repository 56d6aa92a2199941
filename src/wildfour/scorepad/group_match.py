"""Builds the match that a pad stores in its group's history, with each change to its log."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from wildfour.groups.matches import (
    PAD_SOURCE,
    MatchTotals,
    StoredRound,
    add_round_totals,
    build_round,
    build_summary,
)
from wildfour.groups.recorder import store_pad_match
from wildfour.scorepad.pad_log import PadLog
from wildfour.scorepad.roster import Roster
from wildfour.scorepad.scoresheet import ScoredRound, Standings
from wildfour.scorepad.scoring import RoundScore
from wildfour.storage.database import Operation
from wildfour.storage.outcomes import MatchOutcome, PlayerOutcome, RoundOutcome


class _ConvertedRound(NamedTuple):
    score: RoundScore
    player_ids: tuple[int, ...]  # By player index.
    stored_round: StoredRound
    encoded_round: bytes


class GroupMatchBuilder:
    """It keeps each round's encoding and running totals, so that a change converts one round."""

    def __init__(self, log: PadLog) -> None:
        self._log = log
        self._scored_rounds: list[ScoredRound] = []
        self._encoded_rounds: list[bytes] = []
        self._converted_by_id: dict[int, _ConvertedRound] = {}
        self._totals: list[MatchTotals] = [{}]  # Before each round, and after the last.

    def build_operation(self) -> Operation[None]:
        """The pad must have a group."""
        roster, scoresheet = self._log.roster, self._log.scoresheet
        assert roster.group
        standings = scoresheet.get_standings()
        self._update_rounds(scoresheet.get_scored_rounds()[: standings.counted_round_count])
        player_ids = [*self._scored_rounds[-1].totals] if self._scored_rounds else []
        outcome = _build_outcome(roster.group.id, roster, standings, player_ids)
        summary = build_summary(PAD_SOURCE, roster.group.pad_id, outcome, self._totals[-1])
        return partial(store_pad_match, roster.group.id, summary, tuple(self._encoded_rounds))

    def _update_rounds(self, scored_rounds: Sequence[ScoredRound]) -> None:
        # A scoresheet replaces every `ScoredRound` from the first changed one on.
        kept_count = min(len(scored_rounds), len(self._scored_rounds))
        while (
            kept_count and scored_rounds[kept_count - 1] is not self._scored_rounds[kept_count - 1]
        ):
            kept_count -= 1
        del self._scored_rounds[kept_count:], self._encoded_rounds[kept_count:]
        del self._totals[kept_count + 1 :]
        for scored in scored_rounds[kept_count:]:
            converted = self._convert_round(scored)
            self._scored_rounds.append(scored)
            self._encoded_rounds.append(converted.encoded_round)
            self._totals.append(add_round_totals(self._totals[-1], converted.stored_round))

    def _convert_round(self, scored: ScoredRound) -> _ConvertedRound:
        # The keys of `totals` are in order of first round, so a later round changes no index.
        converted, player_ids = self._converted_by_id.get(scored.id), tuple(scored.totals)
        if (
            not converted
            or converted.score is not scored.score
            or converted.player_ids != player_ids
        ):
            stored_round = build_round(_build_round_outcome(scored, player_ids), None)
            encoded_round = msgspec.json.encode(stored_round)
            converted = _ConvertedRound(scored.score, player_ids, stored_round, encoded_round)
            self._converted_by_id[scored.id] = converted
        return converted


def _build_outcome(
    group_id: str, roster: Roster, standings: Standings, player_ids: Sequence[int]
) -> MatchOutcome:
    """Return the outcome without its rounds. A player who has left ranks behind all others."""
    teams = roster.list_all_teams()
    team_indexes = {player_id: index for index, team in enumerate(teams) for player_id in team}
    last_rank = max(standings.ranks.values(), default=0) + 1
    players = tuple(
        PlayerOutcome(
            name=player.name,
            group_member=player.member_id,
            bot=None,
            has_left=False,  # In an outcome, this means that a bot took over the seat.
            score=standings.totals[player.id],
            rank=standings.ranks.get(player.id, last_rank),
            is_winner=player.id in standings.winners,
            team=team_indexes.get(player.id),
        )
        for player in map(roster.get_player, player_ids)
    )
    return MatchOutcome(
        group_id=group_id,
        first_seq=1,
        status="finished" if standings.winners else "playing",
        rules=roster.settings.rules,
        target=roster.settings.target,
        timer=None,
        players=players,
        rounds=(),
    )


def _build_round_outcome(scored: ScoredRound, player_ids: Sequence[int]) -> RoundOutcome:
    """Under every scoring, a group counts the value of the opponents' cards as `points`."""
    seats, winners = scored.input.seats, scored.score.round_winners
    hand_points = scored.score.hand_points
    return RoundOutcome(
        replay_id=None,
        player_indexes=tuple(map(player_ids.index, seats)),
        winners=winners,
        points=sum(points for seat, points in enumerate(hand_points) if seat not in winners),
        action_counts=(0,) * len(seats),
        stand_in_counts=(0,) * len(seats),
    )
