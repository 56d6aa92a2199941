"""The address, Host header and language of an HTTP request or a WebSocket."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from starlette.requests import HTTPConnection

from wildfour.language import Language, language_for


def get_client_address(connection: HTTPConnection) -> str:
    """Return the key under which the client is rate-limited."""
    return normalize_address(connection.client.host if connection.client else "")


def normalize_address(host: str) -> str:
    """Map an IPv6 address to its /64, all of which belongs to one subscriber."""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host


def get_host_header(connection: HTTPConnection) -> str:
    return connection.headers.get("host", "").lower()


def get_request_language(connection: HTTPConnection) -> Language:
    """Return the language of the `language` query parameter, else that of Accept-Language."""
    language_code = connection.query_params.get("language")
    return language_for(language_code or connection.headers.get("accept-language"))
