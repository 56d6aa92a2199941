"""The proxy that the tests of races depend on."""

import time

import httpx
import pytest
from support.browser.chromium import INSECURE_HOSTNAME

pytestmark = pytest.mark.slow


def get_health(proxy, timeout=30):
    url = proxy.url.replace(INSECURE_HOSTNAME, "127.0.0.1")
    return httpx.get(f"{url}/healthz", trust_env=False, timeout=timeout).text


def test_proxy_adds_round_trip_and_buffers_responses(start_server, start_proxy):
    proxy = start_proxy(start_server(), round_trip_seconds=0.3)
    start_time = time.monotonic()
    assert get_health(proxy) == "ok"
    assert time.monotonic() - start_time >= 0.3

    proxy.round_trip_seconds = 0
    with proxy.buffer_responses(), pytest.raises(httpx.ReadTimeout):
        get_health(proxy, timeout=0.3)
    assert get_health(proxy) == "ok"
