"""The database schema, as the ordered migrations that build it. See docs/operating.md."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from wildfour.storage.database import Database


@dataclass(frozen=True)
class Migration:
    """`apply` upgrades the schema by one version, inside a transaction that the caller owns.

    `primary_keys` has the key columns of every SQL table in the resulting schema, for backups.
    A key must be the leading columns, and a referenced SQL table must precede its referrers.
    """

    apply: Callable[[Database], None]
    primary_keys: Mapping[str, tuple[str, ...]]


def _create_initial_schema(database: Database) -> None:
    dialect = database.dialect
    database.execute(
        "CREATE TABLE tables (id TEXT PRIMARY KEY, finished INTEGER NOT NULL) "
        + dialect.clustered_option
    )
    # The primary key arbitrates between servers: the second to insert a `seq` gets a conflict.
    # The foreign key prevents a server from appending to a table that another has deleted.
    database.execute(
        f"""CREATE TABLE entries (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        seq INTEGER NOT NULL,
        stored_at BIGINT NOT NULL,
        entry {dialect.binary_type} NOT NULL,
        PRIMARY KEY (table_id, seq)
    ) {dialect.clustered_option}"""
    )
    database.execute(
        "CREATE TABLE replays "
        "(id TEXT PRIMARY KEY, stored_at BIGINT NOT NULL, record TEXT NOT NULL)"
    )
    database.execute("CREATE INDEX replays_by_age ON replays (stored_at)")


def _add_groups_and_lobby_codes(database: Database) -> None:
    dialect = database.dialect
    database.execute(
        f"""CREATE TABLE player_groups (
        id TEXT PRIMARY KEY,
        history_revision BIGINT NOT NULL,
        state {dialect.binary_type} NOT NULL
    )"""
    )
    # `summary` precedes `rounds`, so that the standings are read without the larger column.
    database.execute(
        f"""CREATE TABLE group_matches (
        group_id TEXT NOT NULL REFERENCES player_groups ON DELETE CASCADE,
        number INTEGER NOT NULL,
        source_key TEXT NOT NULL,
        played_at BIGINT NOT NULL,
        summary {dialect.binary_type} NOT NULL,
        rounds {dialect.binary_type} NOT NULL,
        PRIMARY KEY (group_id, number),
        UNIQUE (group_id, source_key)
    )"""
    )
    database.execute(
        "ALTER TABLE replays ADD COLUMN group_id TEXT REFERENCES player_groups ON DELETE CASCADE"
    )
    # Retention scans the part of this index where `group_id` is NULL.
    database.execute("CREATE INDEX replays_by_group_and_age ON replays (group_id, stored_at)")
    database.execute("DROP INDEX replays_by_age")
    database.execute(
        f"""CREATE TABLE lobby_codes (
        code TEXT PRIMARY KEY,
        table_id TEXT NOT NULL UNIQUE REFERENCES tables ON DELETE CASCADE,
        expires_at BIGINT NOT NULL
    ) {dialect.clustered_option}"""
    )
    database.execute("CREATE INDEX lobby_codes_by_expiry ON lobby_codes (expires_at)")


# Schema version N is the result of the first N. Only append: released migrations never change.
MIGRATIONS: tuple[Migration, ...] = (
    Migration(
        _create_initial_schema,
        primary_keys={"tables": ("id",), "entries": ("table_id", "seq"), "replays": ("id",)},
    ),
    Migration(
        _add_groups_and_lobby_codes,
        primary_keys={
            "tables": ("id",),
            "entries": ("table_id", "seq"),
            "player_groups": ("id",),
            "group_matches": ("group_id", "number"),
            "replays": ("id",),
            "lobby_codes": ("code",),
        },
    ),
)
