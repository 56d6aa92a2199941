"""The home page: creating a table, and the list of this browser's tables."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

ISOLATE_MARKS = re.compile("[\u2068\u2069]")


def get_table_rows(page):
    """Return each row's text, once every summary has loaded."""
    expect(page.locator(".table-list a").first).to_be_visible()
    expect(page.locator(".table-list .muted", has_text="…")).to_have_count(0)
    return [ISOLATE_MARKS.sub("", row) for row in page.locator(".table-list a").all_inner_texts()]


def test_table_list_sorts_human_tables_before_bot_tables(start_server, create_player):
    url = start_server(settle_delay=600)
    ann = create_player("Ann").create_table(url)
    ben = create_player("Ben").join_table(ann)
    for _ in range(3):
        ann.page.goto(url)
        ann.click_button("Play against bots")
        expect(ann.hand.first).to_be_visible()

    ann.page.goto(url)
    bot_row = "You and 3 bots\nMatch in progress"
    assert get_table_rows(ann.page) == ["You and Ben\nLobby · Online: Ben", bot_row, bot_row]
    ann.click_button("1 more table")
    assert get_table_rows(ann.page)[1:] == [bot_row] * 3

    ann.click(ann.get_button("Remove from this list").last)
    ann.click_button("Remove")
    ann.page.reload()
    expect(ann.page.locator(".table-list a")).to_have_count(3)
    expect(ann.get_button("1 more table")).to_be_hidden()
    ann.click(ann.page.locator(".table-list a").first)
    expect(ann.get_button("Deal")).to_be_visible()
    assert ann.page.url == ben.page.url


def test_legacy_recent_key_is_migrated_to_bookmark(start_server, create_player):
    url = start_server()
    ann = create_player("Ann").create_table(url)
    table_id = ann.page.url.rpartition("/")[2]
    ann.page.goto(url)
    ann.page.evaluate(
        """(id) => {
          localStorage.removeItem(`wildfour.1.table.${id}`);
          localStorage.setItem("wildfour.1.recent", JSON.stringify(id));
        }""",
        table_id,
    )
    for _ in range(2):  # The first load migrates the key.
        ann.page.reload()
        expect(ann.page.locator(".table-list b")).to_contain_text("Ann")
    ann.click(ann.page.locator(".table-list a"))
    expect(ann.get_button("Deal")).to_be_visible()


def test_deleted_table_is_removed_from_list(start_server, create_player):
    page = create_player().page
    page.goto(start_server())
    page.evaluate("""localStorage.setItem("wildfour.1.recent", '"nothing"')""")
    page.reload()
    page.wait_for_function("() => localStorage.length === 0")
    expect(page.get_by_role("heading", name="Your tables")).to_be_hidden()


def test_double_tap_on_play_creates_one_table(start_server, create_player, start_proxy):
    ann, proxy = (
        create_player(),
        start_proxy(start_server(settle_delay=600), round_trip_seconds=0.12),
    )
    posts, socket_urls = [], []
    ann.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    ann.page.on("websocket", lambda socket: socket_urls.append(socket.url))
    ann.page.goto(proxy.url)
    # Tap on every frame for as long as the button is on the page, so no interval is missed.
    ann.get_button("Play against bots").evaluate(
        """async (button) => {
          while (button.isConnected) {
            button.click();
            await new Promise(requestAnimationFrame);
          }
        }"""
    )
    expect(ann.hand.first).to_be_visible()
    assert (len(posts), len(socket_urls)) == (1, 1)
