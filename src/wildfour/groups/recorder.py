"""Adds a table's or pad's match to its group's history, in its batch's transaction."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from functools import partial

import msgspec
from msgspec.structs import replace

from wildfour.groups.matches import (
    MatchSummary,
    StoredRound,
    build_round,
    summarize_match,
)
from wildfour.groups.repository import GroupRepository, lock_group, write_group
from wildfour.groups.round_analysis import RoundAnalysis, analyze_round
from wildfour.storage import group_queries
from wildfour.storage.batch import LogBatch
from wildfour.storage.database import Database
from wildfour.storage.errors import CorruptionError
from wildfour.storage.identifiers import PAD_KEY_PREFIX
from wildfour.storage.table_store import TableStore


class MatchRecorder:
    def __init__(self, store: TableStore) -> None:
        self._store, self._repository = store, GroupRepository(store)

    async def add_operations(self, table_id: str, batch: LogBatch) -> None:
        """Append an operation to `batch` for each of its outcomes. Only new rounds are analyzed."""
        for outcome in batch.outcomes:
            source_key = f"{table_id} {outcome.first_seq}"
            rounds = list(await self._repository.read_rounds(outcome.group_id, source_key))
            stored_count = len(rounds)
            for round_outcome in outcome.rounds[stored_count:]:
                analysis = await self._analyze_round(round_outcome.replay_id, batch)
                rounds.append(build_round(round_outcome, analysis))
            summary = summarize_match(table_id, outcome, rounds)
            batch.operations.append(
                partial(_store_match, outcome.group_id, source_key, summary, rounds, stored_count)
            )

    async def _analyze_round(self, replay_id: str | None, batch: LogBatch) -> RoundAnalysis | None:
        """Return None if the record is damaged, or was deleted before the table became a group."""
        if replay_id is None:
            return None
        try:
            record = batch.records.get(replay_id) or await self._store.read_record(replay_id)
            return await asyncio.to_thread(analyze_round, record) if record else None
        except ValueError, CorruptionError:
            return None


def store_pad_match(
    group_id: str, summary: MatchSummary, encoded_rounds: Sequence[bytes], database: Database
) -> None:
    """Replace a pad's match, or delete it if it has no round. The group's settings stay."""
    if (group := lock_group(group_id, database)) is None:
        return
    source_key = f"{PAD_KEY_PREFIX}{summary.table_id}"
    if not encoded_rounds:
        group_queries.delete_match(group_id, source_key, database)
        return
    summary = _unlink_duplicate_players(summary, group.map_member_ids())
    blobs = msgspec.json.encode(summary), b"[%b]" % b",".join(encoded_rounds)
    group_queries.write_match(group_id, source_key, int(time.time()), *blobs, database)


def _unlink_duplicate_players(summary: MatchSummary, member_ids: Mapping[int, int]) -> MatchSummary:
    """Keep only a member's best seat linked. Merging two seated members gives one member both."""
    players, linked_ids = list(summary.players), set[int]()
    for index, player in sorted(
        enumerate(summary.players), key=lambda item: (item[1].is_left_to_bot, item[1].rank)
    ):
        if member_id := member_ids.get(player.member_id or 0):
            if member_id in linked_ids:
                players[index] = replace(player, member_id=None)
            linked_ids.add(member_id)
    return replace(summary, players=tuple(players))


def _store_match(
    group_id: str,
    source_key: str,
    summary: MatchSummary,
    rounds: Sequence[StoredRound],
    stored_count: int,
    database: Database,
) -> None:
    """Ignore a match of a deleted group, and a new match that no current member plays in."""
    if (group := lock_group(group_id, database)) is None:
        return
    member_ids = group.map_member_ids()
    summary = _unlink_duplicate_players(summary, member_ids)
    members = [
        group.get_member(member_ids[player.member_id])
        for player in summary.players
        if player.member_id in member_ids
    ]
    if members:
        group.settings = summary.settings
        group.bots = [player.bot for player in summary.players if player.bot]
        if summary.status != "abandoned":
            group.table_id = summary.table_id
        for member in members:
            member.agreed_settings = summary.settings
        write_group(group, database)
    if rounds and (members or stored_count):
        blobs = msgspec.json.encode(summary), msgspec.json.encode(rounds)
        group_queries.write_match(group_id, source_key, int(time.time()), *blobs, database)
        replay_ids = [added.replay_id for added in rounds[stored_count:] if added.replay_id]
        group_queries.adopt_replays(group_id, replay_ids, database)
