"""Checking a database's schema version, and applying the migrations that it lacks."""

from collections.abc import Mapping

from wildfour.storage import schema
from wildfour.storage.database import Database
from wildfour.storage.errors import StorageError


def get_latest_version() -> int:
    return len(schema.MIGRATIONS)


def get_primary_keys(version: int) -> Mapping[str, tuple[str, ...]]:
    """Return the key columns of each SQL table in schema `version`. Version 0 has none."""
    return schema.MIGRATIONS[version - 1].primary_keys if version else {}


def check_schema_version(database: Database) -> int:
    """Return the schema version. Raise StorageError, writing nothing, if it is unsupported."""
    version, latest_version = database.read_schema_version(), get_latest_version()
    if not 0 <= version <= latest_version:
        database.preserve_files()
        raise StorageError(
            f"{database.name} has schema version {version}, and this Wildfour reads up to "
            f"{latest_version}. It was left untouched: use a newer Wildfour."
        )
    return version


def migrate_database(database: Database) -> None:
    """Create the schema or upgrade it to the latest version. Concurrent calls are serialized.

    All pending migrations share one transaction, so after a failure the previous release can
    still open the database.
    """
    check_schema_version(database)  # `prepare_migration` may write.
    with database.prepare_migration(), database.transaction(database.dialect.begin_migration):
        # Read again: another server may have migrated while this one waited for the lock.
        apply_migrations(database, check_schema_version(database), get_latest_version())


def apply_migrations(database: Database, current_version: int, target_version: int) -> None:
    """Upgrade from `current_version` to `target_version`, inside the caller's transaction."""
    for version in range(current_version + 1, target_version + 1):
        try:
            schema.MIGRATIONS[version - 1].apply(database)
        except StorageError as error:
            raise StorageError(
                f"{error} The migration to schema version {version} failed, and changed nothing."
            ) from None
        database.write_schema_version(version)
