"""A first start, during which the server already answers."""

import asyncio
import threading

import httpx
import pytest
from starlette.responses import PlainTextResponse

from wildfour.server import warmup

pytestmark = pytest.mark.anyio

TIMEOUT_SECONDS = 60


@pytest.fixture
def start_warmup(monkeypatch):
    """Return a function that starts `steps`, and returns a client and the reported messages."""

    def start_steps(*steps, is_cached=False):
        monkeypatch.setattr(warmup, "_STEPS", steps)
        monkeypatch.setattr(warmup.warmup, "start_policy_compiler", lambda: not is_cached)
        server_warmup, messages = warmup.ServerWarmup(), []
        server_warmup.start(messages.append)
        transport = httpx.ASGITransport(warmup.WarmupMiddleware(PlainTextResponse(), server_warmup))
        return httpx.AsyncClient(transport=transport, base_url="http://localhost"), messages

    return start_steps


def create_blocked_step():
    is_released = threading.Event()
    return lambda: is_released.wait(TIMEOUT_SECONDS), is_released.set


async def get_progress(client):
    return tuple((await client.get(warmup.PROGRESS_PATH)).json().values())


async def test_page_is_served_at_once_and_a_table_waits_only_for_the_rules(start_warmup):
    compile_rules, finish_rules = create_blocked_step()
    compile_bots, finish_bots = create_blocked_step()
    client, messages = start_warmup(compile_rules, compile_bots)
    abandoned_request, table_request = [
        asyncio.create_task(client.post("/api/tables")) for _ in range(2)
    ]
    assert (await client.get("/")).headers["server-timing"] == "compiling"
    assert (await client.get("/static/main.js")).is_success
    assert await get_progress(client) == (0, 2)
    assert not (await asyncio.wait([table_request], timeout=0.05))[0]

    abandoned_request.cancel()
    finish_rules()
    assert (await table_request).is_success
    assert await get_progress(client) == (1, 2)

    finish_bots()
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while "server-timing" in (await client.get("/")).headers:
            await asyncio.sleep(0.01)
    assert await get_progress(client) == (2, 2)
    assert [message.split()[0] for message in messages] == ["Compiling", "The"]


async def test_start_with_a_filled_cache_reports_no_progress(start_warmup):
    load_rules, finish_rules = create_blocked_step()
    client, messages = start_warmup(load_rules, is_cached=True)
    assert "server-timing" not in (await client.get("/")).headers
    finish_rules()
    assert (await client.post("/api/tables")).is_success
    assert messages == []


async def test_failed_compilation_releases_requests_and_ends_progress(start_warmup, caplog):
    client, messages = start_warmup(lambda: 1 / 0)
    assert (await client.post("/api/tables")).is_success
    assert await get_progress(client) == (1, 1)
    assert len(messages) == 1 and "ZeroDivisionError" in caplog.text
