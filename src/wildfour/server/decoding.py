"""Decoding untrusted JSON from request bodies and WebSocket frames."""

import asyncio
from codecs import BOM_UTF8

import msgspec
from starlette.requests import ClientDisconnect, Request

from wildfour.protocol.requests import ShortString
from wildfour.server.limits import Limits
from wildfour.table.errors import RequestError

_DECODE_ERRORS = msgspec.DecodeError, UnicodeError, RecursionError


class _RequestHeader(msgspec.Struct):
    id: ShortString = ""


def decode_message[T](decoder: msgspec.json.Decoder[T], data: bytes, max_bytes: int) -> T:
    """Raise RequestError if `data` is malformed or longer than `max_bytes`."""
    if len(data) > max_bytes:
        raise RequestError("bad_message", f"A message can have at most {max_bytes:,} bytes.")
    try:
        return decoder.decode(data.removeprefix(BOM_UTF8))
    except _DECODE_ERRORS as error:
        reason = str(error)[:200]
        raise RequestError("bad_message", f"That message is malformed: {reason}.") from None


async def read_json_body[T](request: Request, body_type: type[T], limits: Limits) -> T:
    """Decode the body, reading no chunk after `max_message_bytes`. An empty body means `{}`."""
    body = b""
    try:
        async with asyncio.timeout(limits.read_timeout):
            async for chunk in request.stream():
                if len(body := body + chunk) > limits.max_message_bytes:
                    break
    except TimeoutError, ClientDisconnect:
        raise RequestError("bad_message", "The request was not finished.") from None
    return decode_message(msgspec.json.Decoder(body_type), body or b"{}", limits.max_message_bytes)


def extract_request_id(data: bytes) -> str:
    """Return the `id` of a rejected request, or "" if it has no valid one."""
    try:
        return msgspec.json.decode(data, type=_RequestHeader).id
    except _DECODE_ERRORS:
        return ""
