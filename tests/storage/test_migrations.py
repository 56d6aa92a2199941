"""Migrations of databases and backups, exercised with migrations that these tests append."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.databases import create_connector, execute_sql, is_postgres, open_database, read_files

from wildfour.storage import migrations, schema
from wildfour.storage.backup import create_backup, restore_backup
from wildfour.storage.errors import StorageError
from wildfour.storage.paths import DATABASE_FILE_NAME
from wildfour.storage.table_store import TableStore

LATEST_VERSION = migrations.get_latest_version()
LATEST_KEYS = migrations.get_primary_keys(LATEST_VERSION)
NEXT_VERSION = LATEST_VERSION + 1


def add_labels(database):
    database.execute("CREATE TABLE labels (id TEXT PRIMARY KEY, label TEXT NOT NULL)")
    database.execute("INSERT INTO labels SELECT id, 'label ' || id FROM tables")


def append_migration(monkeypatch, apply):
    migration = schema.Migration(apply, LATEST_KEYS | {"labels": ("id",)})
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, migration))


def start_store(location):
    TableStore(create_connector(location))


def create_populated_database(location):
    start_store(location)
    execute_sql(location, "INSERT INTO tables VALUES ('a', 0)")
    with open_database(location) as database:
        database.execute("INSERT INTO entries VALUES ('a', 1, 0, ?)", [b"entry"])


def read_version(location):
    with open_database(location) as database:
        return database.read_schema_version()


def list_sql_tables(location):
    if is_postgres(location):
        query = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    else:
        query = "SELECT name FROM sqlite_schema WHERE type = 'table'"
    return {name for (name,) in execute_sql(location, query)}


@pytest.fixture
def backup_path(tmp_path):
    """A backup of a populated database in the latest released schema, alone in its directory."""
    create_populated_database(tmp_path / "source")
    (tmp_path / "backups").mkdir()
    create_backup(create_connector(tmp_path / "source"), path := tmp_path / "backups/backup.sqlite")
    return path


def test_primary_keys_cover_every_sql_table(location):
    start_store(location)
    assert list_sql_tables(location) - {"wildfour_schema"} == set(LATEST_KEYS)


def test_pending_migrations_run_once_and_in_order(location, monkeypatch):
    create_populated_database(location)
    append_migration(monkeypatch, add_labels)
    append_migration(
        monkeypatch, lambda database: database.execute("UPDATE labels SET label = label || '!'")
    )

    for _ in range(2):
        start_store(location)

    assert read_version(location) == LATEST_VERSION + 2
    assert execute_sql(location, "SELECT * FROM labels") == [("a", "label a!")]
    assert execute_sql(location, "SELECT entry FROM entries") == [(b"entry",)]


@pytest.mark.parametrize(
    "failing_query", ["SELECT * FROM missing", "INSERT INTO tables VALUES ('a', 0)"]
)
def test_failure_rolls_back_every_pending_migration(location, monkeypatch, failing_query):
    def delete_entries_and_fail(database):
        database.execute("DELETE FROM entries")
        database.execute(failing_query)

    create_populated_database(location)
    expected_sql_tables = list_sql_tables(location)
    append_migration(monkeypatch, add_labels)
    append_migration(monkeypatch, delete_entries_and_fail)

    with pytest.raises(StorageError, match=f"^Cannot .* version {LATEST_VERSION + 2} failed"):
        start_store(location)

    assert read_version(location) == LATEST_VERSION
    assert list_sql_tables(location) == expected_sql_tables
    assert execute_sql(location, "SELECT entry FROM entries") == [(b"entry",)]


def test_concurrent_starts_apply_a_migration_once(location, monkeypatch):
    barrier, thread_state, applying_threads = threading.Barrier(2), threading.local(), []
    original_check = migrations.check_schema_version

    def check_version_and_wait(database):
        """Make both starts read the old version before either takes the lock."""
        version = original_check(database)
        if not hasattr(thread_state, "has_waited"):
            thread_state.has_waited = True
            barrier.wait(60)
        return version

    def add_labels_and_record_thread(database):
        applying_threads.append(threading.current_thread())
        add_labels(database)

    create_populated_database(location)
    append_migration(monkeypatch, add_labels_and_record_thread)
    monkeypatch.setattr(migrations, "check_schema_version", check_version_and_wait)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(start_store, [location] * 2))

    assert len(applying_threads) == 1
    assert read_version(location) == NEXT_VERSION
    assert execute_sql(location, "SELECT * FROM labels") == [("a", "label a")]


def test_rebuilding_a_sqlite_table_does_not_cascade(tmp_path, monkeypatch):
    def rebuild_tables(database):
        database.execute("CREATE TABLE rebuilt (id TEXT PRIMARY KEY, finished INTEGER)")
        database.execute("INSERT INTO rebuilt SELECT * FROM tables")
        database.execute("DROP TABLE tables")
        database.execute("ALTER TABLE rebuilt RENAME TO tables")

    create_populated_database(tmp_path)
    append_migration(monkeypatch, rebuild_tables)

    with open_database(tmp_path) as database:
        migrations.migrate_database(database)
        assert database.execute("SELECT entry FROM entries") == [(b"entry",)]
        assert database.execute("PRAGMA foreign_keys") == [(1,)]


def test_newer_schema_is_rejected_and_unchanged(location):
    def read_contents():
        return list_sql_tables(location) if is_postgres(location) else read_files(location)

    with open_database(location) as database:
        database.write_schema_version(NEXT_VERSION)
    expected_contents = read_contents()

    with pytest.raises(StorageError, match=f"schema version {NEXT_VERSION}.*use a newer Wildfour"):
        start_store(location)

    assert read_contents() == expected_contents
    assert [*expected_contents] in ([DATABASE_FILE_NAME], ["wildfour_schema"])
    assert read_version(location) == NEXT_VERSION


def test_newer_schema_in_write_ahead_log_is_not_checkpointed(tmp_path):
    create_populated_database(tmp_path / "running")
    with open_database(tmp_path / "running") as database:
        database.write_schema_version(NEXT_VERSION)
        crashed_directory = shutil.copytree(tmp_path / "running", tmp_path / "crashed")
    expected_files = read_files(crashed_directory)

    with pytest.raises(StorageError, match=f"schema version {NEXT_VERSION}"):
        start_store(crashed_directory)

    for name in (DATABASE_FILE_NAME, f"{DATABASE_FILE_NAME}-wal"):
        assert (crashed_directory / name).read_bytes() == expected_files[name]


def test_older_backup_is_migrated_on_restore_and_unchanged(location, backup_path, monkeypatch):
    expected_files = read_files(backup_path.parent)
    append_migration(monkeypatch, add_labels)

    row_counts = restore_backup(backup_path, create_connector(location))

    assert row_counts == dict.fromkeys(LATEST_KEYS, 0) | {"tables": 1, "entries": 1, "labels": 1}
    assert read_version(location) == NEXT_VERSION
    assert execute_sql(location, "SELECT * FROM labels") == [("a", "label a")]
    assert read_files(backup_path.parent) == expected_files


def test_newer_backup_is_rejected_and_unchanged(tmp_path, backup_path, monkeypatch):
    append_migration(monkeypatch, add_labels)
    start_store(tmp_path / "source")
    create_backup(create_connector(tmp_path / "source"), newer_path := backup_path.with_stem("new"))
    monkeypatch.undo()
    expected_files = read_files(backup_path.parent)

    with pytest.raises(StorageError, match=f"new.sqlite has schema version {NEXT_VERSION}"):
        restore_backup(newer_path, create_connector(tmp_path / "target"))

    assert read_files(backup_path.parent) == expected_files
    assert not (tmp_path / "target").exists()


def test_backup_and_rejected_restore_do_not_migrate_the_database(location, tmp_path, monkeypatch):
    create_populated_database(location)
    append_migration(monkeypatch, add_labels)
    backup_directory = tmp_path / "backups"
    backup_directory.mkdir()

    create_backup(create_connector(location), backup_directory / DATABASE_FILE_NAME)
    with pytest.raises(StorageError, match="already holds games"):
        restore_backup(backup_directory / DATABASE_FILE_NAME, create_connector(location))

    assert read_version(location) == read_version(backup_directory) == LATEST_VERSION
