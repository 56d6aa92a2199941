"""Standings, head-to-head figures and records, derived from match summaries.

docs/groups.md states how abandoned matches, and seats left to a bot, are counted.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wildfour.groups.matches import MatchSummary, StoredPlayer
from wildfour.protocol.groups import (
    GroupRecord,
    HeadToHead,
    PeriodStatistics,
    RecordKind,
    Standing,
)

_LEFT_TO_BOT_RANK = 255  # Behind every player who stayed.
_MIN_STREAK = 2


@dataclass(slots=True)
class _Totals:
    """One member's results. `ranks` and `teams` are by match index, and count from 1."""

    member_id: int
    ranks: bytearray  # 0 unless the member played that match and it was finished.
    teams: bytearray  # 0 without partners.
    match_count: int = 0
    match_win_count: int = 0
    round_count: int = 0
    round_win_count: int = 0
    points: int = 0
    bluff_count: int = 0
    catch_count: int = 0
    best_points: int = 0
    best_replay_id: str | None = None
    streak: int = 0
    longest_streak: int = 0

    @property
    def win_rate(self) -> float | None:
        return self.match_win_count / self.match_count if self.match_count else None

    @property
    def sort_key(self) -> tuple[float, ...]:
        return self.match_win_count, self.win_rate or 0, self.round_win_count, self.points

    def add_result(self, match_index: int, player: StoredPlayer, is_finished: bool) -> None:
        self.round_count += player.round_count
        self.round_win_count += player.round_win_count
        self.points += player.points
        self.bluff_count += player.bluff_count
        self.catch_count += player.catch_count
        if player.best_points > self.best_points:
            self.best_points, self.best_replay_id = player.best_points, player.best_replay_id
        if not is_finished:
            return
        self.match_count += 1
        self.ranks[match_index] = _LEFT_TO_BOT_RANK if player.is_left_to_bot else player.rank
        if player.team is not None:
            self.teams[match_index] = player.team + 1
        if player.is_winner and not player.is_left_to_bot:
            self.match_win_count += 1
            self.streak += 1
            self.longest_streak = max(self.longest_streak, self.streak)
        else:
            self.streak = 0


_RECORD_VALUES: dict[RecordKind, Callable[[_Totals], int]] = {
    "biggest_round": lambda totals: totals.best_points,
    "best_bluffer": lambda totals: totals.bluff_count,
    "most_catches": lambda totals: totals.catch_count,
    "longest_streak": lambda totals: totals.longest_streak * (totals.longest_streak >= _MIN_STREAK),
}


def compute_statistics(
    matches: Sequence[MatchSummary], member_ids: Mapping[int, int]
) -> PeriodStatistics:
    """`matches` is oldest first. `member_ids` is the result of `Group.map_member_ids`."""
    totals_by_member = {
        member_id: _Totals(member_id, bytearray(len(matches)), bytearray(len(matches)))
        for member_id in sorted(set(member_ids.values()))
    }
    totals_by_stored_id: dict[int | None, _Totals] = {
        stored_id: totals_by_member[member_id] for stored_id, member_id in member_ids.items()
    }
    for index, match in enumerate(matches):
        is_finished = match.status == "finished"
        for player in match.players:
            if totals := totals_by_stored_id.get(player.member_id):
                totals.add_result(index, player, is_finished)
    members = [totals for totals in totals_by_member.values() if totals.round_count]
    return PeriodStatistics(
        match_count=sum(match.status == "finished" for match in matches),
        standings=_rank_members(members),
        head_to_head=tuple(_compare_members(members)),
        records=tuple(_find_records(members)),
    )


def _rank_members(members: Sequence[_Totals]) -> tuple[Standing, ...]:
    """Tied members share a rank."""
    sort_keys = sorted((totals.sort_key for totals in members), reverse=True)
    standings = [
        Standing(
            member=totals.member_id,
            rank=1 + sort_keys.index(totals.sort_key),
            matches=totals.match_count,
            match_wins=totals.match_win_count,
            win_rate=totals.win_rate,
            rounds=totals.round_count,
            round_wins=totals.round_win_count,
            points=totals.points,
        )
        for totals in members
    ]
    return tuple(sorted(standings, key=lambda standing: standing.rank))


def _compare_members(members: Sequence[_Totals]) -> Iterator[HeadToHead]:
    """Compare the ranks of each pair, in the matches in which both played and were not partners."""
    ranks = np.array([np.frombuffer(totals.ranks, np.uint8) for totals in members])
    teams = np.array([np.frombuffer(totals.teams, np.uint8) for totals in members])
    for row, totals in enumerate(members):
        columns = np.flatnonzero(ranks[row])
        own_ranks, other_ranks = ranks[row, columns], ranks[row + 1 :, columns]
        own_teams, other_teams = teams[row, columns], teams[row + 1 :, columns]
        is_opponent = (other_ranks > 0) & ((own_teams == 0) | (own_teams != other_teams))
        comparisons = own_ranks < other_ranks, own_ranks > other_ranks, own_ranks == other_ranks
        counts = [(is_opponent & comparison).sum(axis=1).tolist() for comparison in comparisons]
        for other, ahead, behind, tied in zip(members[row + 1 :], *counts, strict=True):
            if ahead or behind or tied:
                yield HeadToHead(totals.member_id, other.member_id, ahead, behind, tied)


def _find_records(members: Sequence[_Totals]) -> Iterator[GroupRecord]:
    for kind, get_value in _RECORD_VALUES.items():
        if best_value := max(map(get_value, members), default=0):
            holders = [totals for totals in members if get_value(totals) == best_value]
            replay_id = holders[0].best_replay_id if kind == "biggest_round" else None
            holder_ids = tuple(totals.member_id for totals in holders)
            yield GroupRecord(kind, holder_ids, best_value, replay_id)
