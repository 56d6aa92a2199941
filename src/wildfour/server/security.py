"""Host and Origin checks for every request, and security headers for every response."""

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wildfour.server.client_info import get_host_header
from wildfour.server.origins import OriginPolicy
from wildfour.server.responses import create_error_response
from wildfour.table.errors import RequestError

# The WebSocket URLs are explicit because Safari before 15.4 does not match them with 'self'.
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; media-src 'self'; manifest-src 'self'; connect-src 'self'{socket_urls}; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_SECURITY_HEADERS = Headers(
    {
        "Cache-Control": "no-cache",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
        "X-Robots-Tag": "noindex",
    }
).raw


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, origins: OriginPolicy) -> None:
        self._app, self._origins = app, origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        host = get_host_header(request)
        reason = self._get_rejection_reason(host, request.headers.get("origin"))
        if scope["type"] == "websocket":
            await (send({"type": "websocket.close"}) if reason else self._app(scope, receive, send))
            return
        socket_urls = "" if reason or "[" in host else f" ws://{host} wss://{host}"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = _CONTENT_SECURITY_POLICY.format(socket_urls=socket_urls)
                policy_header = b"content-security-policy", policy.encode()
                message["headers"] = [*message["headers"], *_SECURITY_HEADERS, policy_header]
            await send(message)

        if not reason:
            await self._app(scope, receive, send_with_headers)
        else:
            error = RequestError("forbidden", reason, fatal=True)
            await create_error_response(request, error)(scope, receive, send_with_headers)

    def _get_rejection_reason(self, host: str, origin: str | None) -> str | None:
        if not self._origins.is_allowed_host(host):
            return "This server does not answer to that name. Its host can allow it: --public-url."
        if not self._origins.is_allowed_origin(origin, host):
            return "Pages from other sites cannot use this server. Behind a proxy: --public-url."
        return None
