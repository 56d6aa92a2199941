"""The size of the first load, and the modules that load on demand."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
MAX_FIRST_LOAD_BYTES = 110_000
LIST_TRANSFERS = """() => ["navigation", "resource"]
  .flatMap((kind) => performance.getEntriesByType(kind))
  .map(({ name, transferSize }) => [name, transferSize])"""


def test_first_load_is_within_size_limit_and_same_origin(start_server, create_player):
    ann = create_player(language="de")  # English needs no catalogue.
    url = start_server(settle_delay=600)
    ann.page.goto(url)
    ann.click_button("Gegen Bots spielen")
    expect(ann.hand.first).to_be_visible()
    sizes = dict(ann.page.evaluate(LIST_TRANSFERS))
    assert all(name.startswith(f"{url}/") for name in sizes)
    assert sizes[f"{url}/static/table/table-screen.js"] > 1000
    assert [name for name in sizes if name.endswith(".css")] == [f"{url}/static/styles.css"]
    print(f"{len(sizes)} requests, {sum(sizes.values()):,} bytes with their headers")
    assert sum(sizes.values()) < MAX_FIRST_LOAD_BYTES


def test_failed_module_import_offers_reload(start_server, create_player):
    ann = create_player().create_table(start_server())
    page = ann.page.context.browser.new_page()  # Outside the fixture, which fails on script errors.
    with closing(page):
        page.route("**/join-screen.js", lambda route: route.abort(), times=1)
        page.goto(ann.page.url)
        page.get_by_role("button", name="Try again").click()
        expect(page.get_by_role("button", name="Join the table")).to_be_visible()
