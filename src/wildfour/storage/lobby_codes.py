"""Queries for the short codes that find a table until they expire."""

from collections.abc import Callable

from wildfour.storage.database import Database


def renew_code(
    table_id: str, now: int, lifetime: int, generate_code: Callable[[], str], database: Database
) -> str:
    """Return the table's unexpired code or a new one, valid for `lifetime` seconds from `now`."""
    database.execute("DELETE FROM lobby_codes WHERE expires_at <= ?", [now])
    update_query = "UPDATE lobby_codes SET expires_at = ? WHERE table_id = ? RETURNING code"
    insert_query = "INSERT INTO lobby_codes VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    while not (rows := database.execute(update_query, [now + lifetime, table_id])):
        database.execute(insert_query, [generate_code(), table_id, now + lifetime])
    return str(rows[0][0])


def find_table_id(code: str, now: int, database: Database) -> str | None:
    query = "SELECT table_id FROM lobby_codes WHERE code = ? AND expires_at > ?"
    rows = database.execute(query, [code, now])
    return rows[0][0] if rows else None
