"""The HTTP endpoints that issue the six-character code of a table or pad, and look one up."""

import secrets
import time
import unicodedata
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from wildfour.language import _
from wildfour.protocol.groups import CodeLookup, LobbyCode, TableReference
from wildfour.server.client_info import get_client_address
from wildfour.server.decoding import read_json_body
from wildfour.server.limits import Limits, TokenBucket
from wildfour.server.log_cache import LogCache
from wildfour.server.responses import create_json_response
from wildfour.storage import lobby_codes
from wildfour.storage.identifiers import PAD_KEY_PREFIX
from wildfour.storage.table_store import TableStore
from wildfour.table.errors import RequestError

# It omits 0 O, 1 I L, 2 Z, 5 S and 8 B, and also G and U, which resemble 6 and V.
CODE_ALPHABET = "34679ACDEFHJKMNPQRTVWXY"
CODE_LENGTH = 6


class LobbyCodeEndpoints:
    def __init__(self, store: TableStore, limits: Limits) -> None:
        self._store, self._limits = store, limits
        self._renewal_bucket = TokenBucket(limits.code_renewal_rate)
        self._miss_bucket = TokenBucket(limits.code_miss_rate)

    async def issue_code(self, cache: LogCache[Any], request: Request) -> Response:
        table_id = await cache.require_table_id(request.path_params["table_id"])
        if not self._renewal_bucket.try_acquire(get_client_address(request)):
            raise RequestError("too_fast", _("Too many requests come from your address."))
        lifetime = self._limits.code_lifetime
        storage_key, now = cache.key_prefix + table_id, int(time.time())
        code = await self._store.run_transaction(
            partial(lobby_codes.renew_code, storage_key, now, lifetime, generate_code)
        )
        return create_json_response(request, LobbyCode(code, lifetime))

    async def find_table(self, request: Request) -> Response:
        code = normalize_code((await read_json_body(request, CodeLookup, self._limits)).code)
        address = get_client_address(request)
        # Acquired before the query, so that concurrent guesses cannot exceed the limit.
        if not self._miss_bucket.try_acquire(address):
            message = _("Too many wrong codes were tried: wait a minute, or use the link.")
            raise RequestError("too_many", message)
        storage_key = await self._store.run_query(
            partial(lobby_codes.find_table_id, code, int(time.time()))
        )
        if storage_key is None:
            message = _("No table has this code. It may have expired: check the host's screen.")
            raise RequestError("no_such_code", message)
        self._miss_bucket.refund(address)
        table_id = storage_key.removeprefix(PAD_KEY_PREFIX)
        return create_json_response(request, TableReference(table_id, table_id != storage_key))


def generate_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _index in range(CODE_LENGTH))


def normalize_code(text: str) -> str:
    """Return `text` in upper case without separators. Raise RequestError if it is no code."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).upper()))
    if len(code) != CODE_LENGTH:
        raise RequestError("bad_code", _("A code has six letters and digits."))
    for character in code:
        if character not in CODE_ALPHABET:
            message = _("No code contains {character}: look at it again.", character=character)
            raise RequestError("bad_code", message)
    return code
