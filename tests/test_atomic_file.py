import pytest

from wildfour.atomic_file import replace_atomically, write_atomically


def test_write_replaces_content_and_leaves_no_temporary_file(tmp_path):
    path = tmp_path / "record.jsonl"
    write_atomically(path, b"old")
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new"
    assert list(tmp_path.iterdir()) == [path]


def test_failed_write_keeps_old_content(tmp_path):
    path = tmp_path / "record.jsonl"
    path.write_bytes(b"old")
    with pytest.raises(OSError, match="disk full"), replace_atomically(path) as temporary_path:
        temporary_path.write_bytes(b"ne")
        raise OSError("disk full")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_error_names_destination_path(tmp_path):
    path = tmp_path / "missing" / "record.jsonl"
    with pytest.raises(FileNotFoundError) as raised:
        write_atomically(path, b"new")
    assert raised.value.filename == str(path)
