"""Helpers for tests that open a replay from a table."""

from urllib.parse import urljoin, urlsplit


def read_share_link(player):
    """Return the link that Share offers in the open replay, and close the share dialog."""
    player.click_button("Share")
    link = player.page.get_by_label("The replay’s link").input_value()
    player.click_button("Close")
    return link


def get_shared_replay_url(player):
    """Return the share link on the test server's port, which its `public_url` omits."""
    return urljoin(player.page.url, urlsplit(read_share_link(player)).path)
