"""The tokens with which the terminal reclaims its seats at remote tables."""

import hashlib
from pathlib import Path

import msgspec

from wildfour.atomic_file import write_atomically
from wildfour.formats import SEAT_TOKEN, UnsupportedVersionError
from wildfour.storage.paths import get_data_directory
from wildfour.storage.versioned_json import decode_versioned


class _TokenFile(msgspec.Struct, frozen=True):
    version: int
    name: str
    token: str


class SeatTokenStore:
    """The stored token of one player name at one table.

    If `name` is None, as for a personal link, nothing is written until `set_default_name`.
    """

    def __init__(self, table_url: str, name: str | None) -> None:
        self._table_url, self.name = table_url, name
        self.token: str | None = None
        if name is not None and (path := self._get_path(name)).exists():
            self.token = _read_token_file(path).token

    @staticmethod
    def get_last_used_name(table_url: str) -> str | None:
        paths = _get_token_directory(table_url).glob("*.json")
        latest_path = max(paths, key=lambda path: path.stat().st_mtime_ns, default=None)
        return _read_token_file(latest_path).name if latest_path else None

    def save_token(self, token: str) -> None:
        """Set `token`, and write it unless that would replace a file of a newer version."""
        self.token = token
        if self.name is not None and not _has_unsupported_version(
            path := self._get_path(self.name)
        ):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            token_file = _TokenFile(SEAT_TOKEN.version, self.name, token)
            write_atomically(path, msgspec.json.encode(token_file))

    def set_default_name(self, name: str) -> None:
        """Store the token under `name`, unless a name is already set."""
        if self.name is None and self.token:
            self.name = name
            self.save_token(self.token)

    def _get_path(self, name: str) -> Path:
        return _get_token_directory(self._table_url) / f"{_hash_text(name.casefold())}.json"


def _get_token_directory(table_url: str) -> Path:
    return get_data_directory() / "seats" / _hash_text(table_url)


def _read_token_file(path: Path) -> _TokenFile:
    try:
        return decode_versioned(path.read_bytes(), _TokenFile, SEAT_TOKEN)
    except UnsupportedVersionError as error:
        raise UnsupportedVersionError(f"{path}: {error}") from None
    except msgspec.DecodeError as error:
        raise ValueError(f"{path} is damaged ({error}). Delete it to join afresh.") from error


def _has_unsupported_version(path: Path) -> bool:
    try:
        _read_token_file(path)
    except (FileNotFoundError, ValueError) as error:
        return isinstance(error, UnsupportedVersionError)
    return False


def _hash_text(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]
