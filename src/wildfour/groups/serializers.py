"""Builds a group's page for one viewer. Only a member is sent the id of a table or a replay."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from wildfour.game.rulebook import describe_target
from wildfour.groups import state
from wildfour.groups.access import Viewer
from wildfour.groups.matches import PAD_SOURCE, StoredMatch, StoredPlayer, StoredRound
from wildfour.protocol.groups import (
    GroupMember,
    GroupPage,
    GroupTable,
    JoinRequest,
    MatchPage,
    PastMatch,
    PastPlayer,
    PastRound,
    PeriodStatistics,
)
from wildfour.protocol.settings import TableSettings
from wildfour.table.broadcast.rule_summary import list_differences
from wildfour.table.state.table_rules import get_rules

MATCH_PAGE_SIZE = 20
_PAD_MATCH_TIMEOUT = 12 * 3600  # Seconds after its first round, until it is shown as abandoned.


@dataclass(frozen=True)
class GroupStatistics:
    month: PeriodStatistics
    all_time: PeriodStatistics
    sources: tuple[str, ...]


class GroupSerializer:
    """`table` is the group's current table, with its id."""

    def __init__(self, viewer: Viewer, table: GroupTable | None) -> None:
        self._viewer, self._group, self._table = viewer, viewer.group, table
        self._member_ids = viewer.group.map_member_ids()
        self._names = {member.id: member.name for member in viewer.group.members}

    def build_page(self, statistics: GroupStatistics, matches: Sequence[StoredMatch]) -> GroupPage:
        viewer, group, table = self._viewer, self._group, self._table
        requests = group.requests if viewer.is_admin else []
        return GroupPage(
            id=group.id,
            name=group.name,
            members=self.list_members(),
            you=tuple(member.id for member in viewer.members),
            settings=group.settings,
            rules=_describe_settings(group.settings),
            month=self._redact_statistics(statistics.month),
            all_time=self._redact_statistics(statistics.all_time),
            history=self.build_match_page(matches),
            table=replace(table, id=self._redact_id(table.id)) if table else None,
            rules_changed=any(
                member.agreed_settings not in (None, group.settings) for member in viewer.members
            ),
            requests=tuple(
                _serialize_request(request) for request in requests if not request.is_refused
            ),
            your_request=_serialize_request(viewer.request) if viewer.request else None,
            sources=statistics.sources,
        )

    def list_members(self) -> tuple[GroupMember, ...]:
        return tuple(
            GroupMember(member.id, member.name, member.avatar, member.is_admin)
            for member in self._group.members
        )

    def build_match_page(self, matches: Sequence[StoredMatch]) -> MatchPage:
        """`matches` must exceed `MATCH_PAGE_SIZE` if there is an older page."""
        page = matches[:MATCH_PAGE_SIZE]
        cursor = str(page[-1].number) if len(matches) > len(page) else None
        return MatchPage(tuple(map(self.serialize_match, page)), cursor)

    def serialize_match(self, match: StoredMatch) -> PastMatch:
        summary, table = match.summary, self._table
        is_live = table is not None and table.playing and table.id == summary.table_id
        if is_pad := summary.source == PAD_SOURCE:
            is_live = time.time() - match.played_at < _PAD_MATCH_TIMEOUT
        return PastMatch(
            id=str(match.number),
            played_at=match.played_at,
            status="abandoned" if summary.status == "playing" and not is_live else summary.status,
            source=summary.source,
            settings=summary.settings,
            scoring=get_rules(summary.settings).scoring,
            players=tuple(map(self._serialize_player, summary.players)),
            rounds=tuple(map(self._serialize_round, match.rounds)),
            pad=self._redact_id(summary.table_id) if is_pad else None,
        )

    def _serialize_player(self, player: StoredPlayer) -> PastPlayer:
        member_id = self._member_ids.get(player.member_id or 0)
        return PastPlayer(
            name=self._names[member_id] if member_id else player.name,
            score=player.score,
            rank=player.rank,
            won=player.is_winner and not player.is_left_to_bot,
            member=member_id,
            bot=player.bot,
            team=player.team,
            left_to_bot=player.is_left_to_bot,
        )

    def _serialize_round(self, stored_round: StoredRound) -> PastRound:
        winners = tuple(seat.player_index for seat in stored_round.seats if seat.is_winner)
        return PastRound(winners, stored_round.points, self._redact_id(stored_round.replay_id))

    def _redact_statistics(self, statistics: PeriodStatistics) -> PeriodStatistics:
        records = statistics.records
        return replace(
            statistics,
            records=tuple(replace(item, replay=self._redact_id(item.replay)) for item in records),
        )

    def _redact_id(self, secret_id: str | None) -> str | None:
        return secret_id if self._viewer.members else None


def _serialize_request(request: state.JoinRequest) -> JoinRequest:
    return JoinRequest(
        request.id,
        request.name,
        request.avatar,
        request.code,
        request.member_id,
        request.is_refused,
    )


def _describe_settings(settings: TableSettings) -> tuple[str, ...]:
    rules = get_rules(settings)
    titles = (difference.title for difference in list_differences(rules))
    return describe_target(rules, settings.target), *titles
