"""Queries for groups and their matches. `wildfour.groups` encodes and decodes the blobs."""

from collections.abc import Sequence
from typing import NamedTuple

from wildfour.storage.database import Database, build_placeholders
from wildfour.storage.identifiers import PAD_KEY_PREFIX

_REPLAY_PAGE_ROW_COUNT = 200


class GroupRow(NamedTuple):
    history_revision: int  # It increases with each write to the group's matches.
    state: bytes


class MatchRow(NamedTuple):
    number: int  # From 1, in the order in which the group's matches were first stored.
    played_at: int
    summary: bytes
    rounds: bytes


def insert_group(group_id: str, state: bytes, database: Database) -> None:
    database.execute("INSERT INTO player_groups VALUES (?, 0, ?)", [group_id, state])


def read_group(group_id: str, database: Database) -> GroupRow | None:
    query = "SELECT history_revision, state FROM player_groups WHERE id = ?"
    rows = database.execute(query, [group_id])
    return GroupRow(*rows[0]) if rows else None


def lock_group(group_id: str, database: Database) -> bytes | None:
    """Return the group's state, and exclude its other writers until the transaction ends."""
    query = (
        "UPDATE player_groups SET history_revision = history_revision WHERE id = ? RETURNING state"
    )
    rows = database.execute(query, [group_id])
    return rows[0][0] if rows else None


def write_group(group_id: str, state: bytes, database: Database) -> None:
    database.execute("UPDATE player_groups SET state = ? WHERE id = ?", [state, group_id])


def delete_group(group_id: str, database: Database) -> None:
    """Delete the group. Its matches and remaining replays cascade."""
    database.execute("DELETE FROM player_groups WHERE id = ?", [group_id])


def delete_replay_page(group_id: str, database: Database) -> bool:
    """Delete one page of the group's replays. Return whether there were any."""
    subquery = "SELECT id FROM replays WHERE group_id = ? LIMIT ?"
    query = f"DELETE FROM replays WHERE id IN ({subquery}) RETURNING id"
    return bool(database.execute(query, [group_id, _REPLAY_PAGE_ROW_COUNT]))


def discard_table(table_id: str, database: Database) -> None:
    """Delete a table that was inserted in this transaction, and that no group needs."""
    database.execute("DELETE FROM tables WHERE id = ?", [table_id])


def write_match(
    group_id: str, source_key: str, now: int, summary: bytes, rounds: bytes, database: Database
) -> None:
    """Insert or update the match `source_key`. The caller must hold the lock of `lock_group`."""
    database.execute(
        """INSERT INTO group_matches
        VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (group_id, source_key)
        DO UPDATE SET summary = excluded.summary, rounds = excluded.rounds""",
        [group_id, count_matches(group_id, database) + 1, source_key, now, summary, rounds],
    )
    _increment_history_revision(group_id, database)


def delete_match(group_id: str, source_key: str, database: Database) -> None:
    """The caller must hold the lock of `lock_group`."""
    query = "DELETE FROM group_matches WHERE group_id = ? AND source_key = ?"
    database.execute(query, [group_id, source_key])
    _increment_history_revision(group_id, database)


def adopt_replays(group_id: str, replay_ids: Sequence[str], database: Database) -> None:
    """Exempt replays from retention. They are then deleted only with the group."""
    if replay_ids:
        placeholders = build_placeholders(len(replay_ids))
        query = f"UPDATE replays SET group_id = ? WHERE id IN {placeholders}"
        database.execute(query, [group_id, *replay_ids])


def count_matches(group_id: str, database: Database) -> int:
    query = "SELECT max(number) FROM group_matches WHERE group_id = ?"
    return int(database.execute(query, [group_id])[0][0] or 0)


def read_rounds(group_id: str, source_key: str, database: Database) -> bytes | None:
    query = "SELECT rounds FROM group_matches WHERE group_id = ? AND source_key = ?"
    rows = database.execute(query, [group_id, source_key])
    return rows[0][0] if rows else None


def read_summaries(group_id: str, database: Database) -> list[tuple[int, bytes]]:
    """Return the `played_at` and `summary` of every match, oldest first."""
    query = "SELECT played_at, summary FROM group_matches WHERE group_id = ? ORDER BY number"
    return database.execute(query, [group_id])


def read_matches(
    group_id: str, before: int, limit: int, is_pad: bool | None, database: Database
) -> list[MatchRow]:
    """Return up to `limit` matches whose number is below `before`, newest first.

    If `is_pad` is not None, return only the matches of score pads, or only the others.
    """
    operator = "NOT LIKE" if is_pad is False else "LIKE"
    key_pattern = "%" if is_pad is None else f"{PAD_KEY_PREFIX}%"
    query = f"""SELECT number, played_at, summary, rounds FROM group_matches
        WHERE group_id = ? AND number < ? AND source_key {operator} ?
        ORDER BY number DESC LIMIT ?"""
    rows = database.execute(query, [group_id, before, key_pattern, limit])
    return [MatchRow(*row) for row in rows]


def _increment_history_revision(group_id: str, database: Database) -> None:
    query = "UPDATE player_groups SET history_revision = history_revision + 1 WHERE id = ?"
    database.execute(query, [group_id])
