"""Removing comments from a served script must not change its code."""

from wildfour.server import static_files


def test_only_whole_line_comments_are_removed_and_line_numbers_stay(tmp_path):
    path = tmp_path / "module.js"
    code = [b'const url = "http://host"; // Stays.', b"/** @type {number} */ (count).toFixed();"]
    path.write_bytes(b"\n".join([b"// Removed.", b"  /**", b"   * Removed.", b"   */", *code]))
    content = static_files._load_file(path, 0).content
    assert content.split(b"\n") == [b"", b"", b"", b"", *code]
