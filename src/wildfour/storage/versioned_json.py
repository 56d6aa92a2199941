"""Decoding a JSON object whose `version` field must be checked before its other fields."""

import msgspec

from wildfour.formats import Format


class _VersionHeader(msgspec.Struct):
    version: int


def decode_versioned[T](content: bytes, struct_type: type[T], stored_format: Format) -> T:
    """Raise UnsupportedVersionError for a newer version, and DecodeError for malformed content."""
    stored_format.check_version(msgspec.json.decode(content, type=_VersionHeader).version)
    return msgspec.json.decode(content, type=struct_type)
