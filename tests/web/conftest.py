from contextlib import ExitStack
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright
from support.browser.chromium import INSECURE_HOSTNAME, launch_chromium
from support.browser.delay_proxy import DelayProxy
from support.browser.player_page import PHONE_VIEWPORT, PlayerPage, SocketGuests, create_arranger
from support.serving import NO_DELAYS, serve_in_thread

from wildfour import Round, bots
from wildfour.review import hint
from wildfour.server.origins import OriginPolicy

PLAYER_NAMES = "Ann", "Ben", "Cat"

expect.set_options(timeout=30_000)  # Only a failing test waits this long.


@pytest.fixture(scope="session", autouse=True)
def compile_bots():
    """Compile in advance, because compilation takes longer than the page timeouts."""
    game_round = Round(seed=1)
    for level in bots.LEVELS:
        bots.make(level).choose(game_round.view(game_round.turn))
    hint(game_round.view(game_round.turn))


# Playwright keeps an event loop running, which must not outlive these tests.
@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        yield browser
        browser.close()


@pytest.fixture
def exit_stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start_server(tmp_path, exit_stack):
    """Return a function that starts a server. Its keywords are fields of `TimingConfig`."""

    def serve_with_timing(arrange=None, **timing):
        server = serve_in_thread(
            tmp_path,
            origins=OriginPolicy(public_url=f"http://{INSECURE_HOSTNAME}"),
            seed=1,
            arrange=arrange,
            timing=replace(NO_DELAYS, **timing),
        )
        return exit_stack.enter_context(server).replace("127.0.0.1", INSECURE_HOSTNAME)

    return serve_with_timing


@pytest.fixture
def start_proxy(exit_stack):
    """Return a function that starts a `DelayProxy` in front of `server_url`."""

    def create_proxy(server_url, round_trip_seconds=0.3):
        return exit_stack.enter_context(DelayProxy(server_url, round_trip_seconds))

    return create_proxy


@pytest.fixture
def socket_guests(exit_stack):
    with SocketGuests() as guests:
        yield guests


@pytest.fixture
def create_player(chromium, exit_stack):
    """Return a factory of pages in separate contexts. A script or CSP error fails the test."""
    contexts, page_errors = [], []

    def create_page(name="Ann", viewport=PHONE_VIEWPORT, has_motion=False, language="en-GB"):
        context = chromium.new_context(
            viewport={"width": viewport[0], "height": viewport[1]},
            locale=language,
            reduced_motion="no-preference" if has_motion else "reduce",
        )
        contexts.append(context)
        context.on("weberror", lambda web_error: page_errors.append(web_error.error.stack))
        context.on(
            "console", lambda message: "Policy" in message.text and page_errors.append(message.text)
        )
        return PlayerPage(context.new_page(), name)

    yield create_page
    for context in contexts:
        context.close()
    assert not page_errors


@pytest.fixture
def start_table(start_server, create_player):
    """Return a function that deals `hands` to Ann, Ben and optionally Cat. Ann is in turn."""

    def start_arranged_table(
        *hands, rules=(), timing=None, viewport=PHONE_VIEWPORT, has_motion=False, **position
    ):
        url = start_server(create_arranger(hands, **position), **timing or {})
        host = create_player(PLAYER_NAMES[0], viewport, has_motion).create_table(url)
        guests = [
            create_player(name, viewport, has_motion).join_table(host)
            for name in PLAYER_NAMES[1 : len(hands)]
        ]
        host.enable_rules(*rules)
        host.start_match(*guests)
        return host, *guests

    return start_arranged_table
