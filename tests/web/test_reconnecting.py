"""What the page does while the server cannot be reached."""

import pytest
from playwright.sync_api import expect
from support.serving import ServerProcess

pytestmark = pytest.mark.slow


def test_reconnect_opens_socket_only_after_health_check(tmp_path, exit_stack, create_player):
    """Firefox delays a WebSocket for longer after each one that fails."""
    server = exit_stack.enter_context(ServerProcess(tmp_path))
    ann, socket_urls = create_player().create_table(server.url), []
    ann.page.on("websocket", lambda socket: socket_urls.append(socket.url))

    server.kill()
    for _ in range(3):
        ann.page.wait_for_event("requestfailed", lambda request: "/healthz" in request.url)
    assert not socket_urls
    expect(ann.page.locator(".offline-notice")).to_be_visible()

    server.start()
    expect(ann.page.locator(".offline-notice")).to_be_hidden()
    assert len(socket_urls) == 1


def test_leave_while_offline_completes_after_reconnect(start_server, create_player, start_proxy):
    proxy = start_proxy(start_server(), round_trip_seconds=0)
    ann = create_player("Ann").create_table(proxy.url)
    with proxy.buffer_responses():
        for label in "Options for Ann", "Leave the table", "Leave":
            ann.click_button(label)
        expect(ann.dialog).to_contain_text("You have not left yet.")
        expect(ann.dialog.get_by_role("link", name="Front page")).to_be_visible()
    expect(ann.get_button("Play with friends")).to_be_visible()
    expect(ann.page.locator(".table-list a")).to_have_count(0)
