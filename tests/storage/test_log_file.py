import pytest

from wildfour.storage.log_file import LogFile


def test_partial_entry_is_ignored_and_truncated_only_on_request(tmp_path):
    (path := tmp_path / "table.jsonl").write_bytes(content := b"first\r\n\nsecond\nthi")

    log_file, entries = LogFile.read(path)
    assert entries == [b"first", b"second"] and path.read_bytes() == content

    log_file.discard_partial_entry()
    log_file.append([b"third"])
    assert LogFile.read(path)[1] == [b"first", b"second", b"third"]


def test_append_fails_after_another_writer_appends(tmp_path):
    first_writer = LogFile.create(path := tmp_path / "new/table.jsonl")
    second_writer, _ = LogFile.read(path)
    first_writer.append([b"first"])

    with pytest.raises(OSError, match="Another game"):
        second_writer.append([b"second"])

    assert path.read_bytes() == b"first\n"
