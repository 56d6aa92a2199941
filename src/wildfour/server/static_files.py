"""The browser client's files, compressed once and served from memory.

A page load requests dozens. Without the cache, it would cost as much CPU as a hundred moves.
"""

import gzip
import hashlib
import mimetypes
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

WEB_DIRECTORY = Path(__file__).parent.parent / "web"

_PATHS_BY_NAME = {
    path.relative_to(WEB_DIRECTORY).as_posix(): path for path in WEB_DIRECTORY.rglob("*.*")
}
_STYLESHEET_PATHS = [path for path in _PATHS_BY_NAME.values() if path.suffix == ".css"]
_CSS_IMPORT_PATTERN = re.compile(rb'^@import "([^"]+)";', re.MULTILINE)
_JS_COMMENT_LINES_PATTERN = re.compile(rb"^ *(?://.*|/\*\*(?:[^*]|\*(?!/))*\*/)\r?$", re.MULTILINE)
# Not the system's types: a wrong one in the Windows registry makes browsers reject a script.
_mime_types = mimetypes.MimeTypes()
_mime_types.add_type("text/javascript", ".js")
_mime_types.add_type("application/manifest+json", ".webmanifest")


class _CachedFile(NamedTuple):
    content: bytes
    compressed_content: bytes
    etag: str  # A hash of the content, so all servers behind a proxy agree on it.
    media_type: str | None


async def serve_static_file(request: Request) -> Response:
    return _create_named_file_response(request, request.path_params["name"])


async def serve_manifest(request: Request) -> Response:
    return _create_named_file_response(request, "manifest.webmanifest")


def create_page_response(request: Request, *, is_found: bool = True) -> Response:
    return _create_file_response(request, WEB_DIRECTORY / "index.html", 200 if is_found else 404)


def _create_named_file_response(request: Request, name: str) -> Response:
    if (path := _PATHS_BY_NAME.get(name)) is None:
        raise HTTPException(404)
    return _create_file_response(request, path, 200)


def _create_file_response(request: Request, path: Path, status: int) -> Response:
    source_paths = _STYLESHEET_PATHS if path.suffix == ".css" else [path]
    file = _load_file(path, max(source_path.stat().st_mtime_ns for source_path in source_paths))
    headers = {"ETag": f'W/"{file.etag}"', "Vary": "Accept-Encoding"}
    if status == 200 and file.etag in request.headers.get("if-none-match", ""):
        return Response(None, 304, headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
        return Response(file.compressed_content, status, headers, file.media_type)
    return Response(file.content, status, headers, file.media_type)


@lru_cache(maxsize=256)
def _load_file(path: Path, _mtime_ns: int) -> _CachedFile:
    """`_mtime_ns` is part of the cache key, so that a modified file is read again."""
    content = path.read_bytes()
    if path.suffix == ".css":  # Inline one level of imports, to save a request for each.
        content = _CSS_IMPORT_PATTERN.sub(
            lambda match: (path.parent / match[1].decode()).read_bytes(), content
        )
    elif path.suffix == ".js":  # Remove whole-line comments, and keep the line numbers.
        content = _JS_COMMENT_LINES_PATTERN.sub(
            lambda match: b"\n" * match[0].count(b"\n"), content
        )
    etag = hashlib.sha256(content).hexdigest()[:16]
    return _CachedFile(content, gzip.compress(content), etag, _mime_types.guess_type(path)[0])
