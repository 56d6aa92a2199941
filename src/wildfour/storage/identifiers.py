"""The random ids of tables, pads and groups: 80 bits, in lower-case base 32."""

import base64
import re
import secrets

# A score pad is stored as a table whose key has this prefix, so no id of a table can name it.
PAD_KEY_PREFIX = "pad:"

_ID_BYTES = 10
_ID_PATTERN = re.compile("[a-z2-7]{16}")


def generate_id() -> str:
    return base64.b32encode(secrets.token_bytes(_ID_BYTES)).decode().lower()


def is_valid_id(text: str) -> bool:
    return _ID_PATTERN.fullmatch(text) is not None
