"""QR codes of links, as SVG images."""

import base64
import io
from functools import lru_cache

import segno


@lru_cache(maxsize=1024)
def render_qr_code(url: str) -> bytes:
    return _render_svg(url)


def render_qr_data_url(url: str) -> str:
    """The result is not cached, because `url` holds a key."""
    return f"data:image/svg+xml;base64,{base64.b64encode(_render_svg(url)).decode()}"


def _render_svg(url: str) -> bytes:
    buffer = io.BytesIO()
    segno.make_qr(url).save(buffer, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return buffer.getvalue()
