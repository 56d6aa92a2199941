import os

from starlette.requests import Request

from wildfour.server import static_files


def test_stylesheet_inlines_imports_and_reloads_when_one_changes(tmp_path, monkeypatch):
    def serve_main_stylesheet():
        request = Request({"type": "http", "headers": []})
        return static_files._create_file_response(request, main_path, 200).body

    (main_path := tmp_path / "styles.css").write_bytes(b'/* all */\n@import "part.css";\n')
    (part_path := tmp_path / "part.css").write_bytes(rb'a { content: "\2713" }')
    monkeypatch.setattr(static_files, "_STYLESHEET_PATHS", [main_path, part_path])
    assert serve_main_stylesheet() == b'/* all */\na { content: "\\2713" }\n'

    part_path.write_bytes(b"b {}")
    os.utime(part_path, (0, main_path.stat().st_mtime + 60))
    assert serve_main_stylesheet() == b"/* all */\nb {}\n"
