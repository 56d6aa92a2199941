import pytest
from support.databases import create_connector, open_database, read_files

from wildfour.storage.errors import StorageError
from wildfour.storage.paths import DATABASE_FILE_NAME
from wildfour.storage.table_store import TableStore


@pytest.mark.parametrize("file_size", [0, 1, 99])
def test_truncated_database_is_rejected_and_its_write_ahead_log_is_kept(tmp_path, file_size):
    files = {DATABASE_FILE_NAME: b"S" * file_size, f"{DATABASE_FILE_NAME}-wal": b"recent moves"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)

    with pytest.raises(StorageError, match="is truncated"):
        TableStore(create_connector(tmp_path))

    assert read_files(tmp_path) == files


def test_each_commit_is_flushed_to_the_drive(tmp_path):
    with open_database(tmp_path) as database:
        assert database.execute("PRAGMA synchronous") == [(2,)]
        assert database.execute("PRAGMA fullfsync") == [(1,)]
