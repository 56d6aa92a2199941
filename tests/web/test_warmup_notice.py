"""The progress bar of a server's first start."""

import pytest
from playwright.sync_api import expect
from support.browser.chromium import INSECURE_HOSTNAME

pytestmark = pytest.mark.slow


def test_progress_is_shown_until_the_server_has_compiled(start_server, create_player):
    # A browser exposes `Server-Timing` only in a secure context, such as the loopback address.
    url, page = start_server().replace(INSECURE_HOSTNAME, "127.0.0.1"), create_player().page
    progress = {"completed": 2, "total": 6}

    def add_compiling_header(route):
        response = route.fetch()
        route.fulfill(response=response, headers=response.headers | {"server-timing": "compiling"})

    page.route(f"{url}/", add_compiling_header)
    page.route("**/api/warmup*", lambda route: route.fulfill(json=progress))
    page.goto(url)
    progress_bar = page.get_by_role("progressbar", name="Getting the bots ready")
    expect(progress_bar).to_have_attribute("value", "2")
    progress["completed"] = 6
    expect(progress_bar).to_have_count(0)
