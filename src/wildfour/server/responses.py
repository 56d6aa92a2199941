"""JSON encoding in the client's language, and the HTTP status of each error code."""

from collections.abc import Awaitable, Callable
from functools import cache

import msgspec
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from wildfour.language import Language
from wildfour.server.client_info import get_request_language
from wildfour.table.errors import RequestError

type Handler = Callable[[Request], Awaitable[Response]]

_STATUS_BY_ERROR_CODE = {
    "forbidden": 403,
    "not_admin": 403,
    "not_member": 403,
    "no_such_code": 404,
    "no_such_group": 404,
    "no_such_pad": 404,
    "no_such_table": 404,
    "no_such_replay": 404,
    "not_found": 404,
    "wrong_method": 405,
    "too_fast": 429,
    "too_many": 429,
    "unavailable": 503,
}


@cache
def get_json_encoder(language: Language) -> Callable[[object], bytes]:
    """Return a function that encodes JSON, translating each marked text into `language`."""
    return msgspec.json.Encoder(enc_hook=language.say).encode


def create_json_response(request: HTTPConnection, body: object, status: int = 200) -> Response:
    content = get_json_encoder(get_request_language(request))(body)
    return Response(content, status, {"Vary": "Accept-Language"}, "application/json")


def create_error_response(request: HTTPConnection, error: RequestError) -> Response:
    status = _STATUS_BY_ERROR_CODE.get(error.code, 400)
    return create_json_response(request, error.to_message(), status)
