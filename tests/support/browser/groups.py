"""Sets up a group for a browser test."""

from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect
from support.browser.chromium import INSECURE_HOSTNAME
from support.groups import GroupClient, store_outcomes


def create_group(url, *member_names):
    """Return the clients of the admin Ann and of `member_names`, and their member ids."""
    admin = GroupClient.create_group(url.replace(INSECURE_HOSTNAME, "127.0.0.1"))
    clients = [admin, *(admin.admit_device(name=name) for name in member_names)]
    return clients, [member["id"] for member in admin.get_page()["members"]]


def store_in_thread(location, outcomes, records=None):
    """`store_outcomes` starts an event loop, and Playwright's runs in this thread."""
    with ThreadPoolExecutor() as executor:
        executor.submit(store_outcomes, location, outcomes, records).result()


def open_as_member(player, url, client):
    """Move the member of `client` to the browser of `player`, by a personal link."""
    (member_id,) = client.get_page()["you"]
    key = client.call("POST", f"/members/{member_id}/link")["key"]
    player.page.goto(f"{url}/g/{client.group}#member={key}")
    expect(player.get_button("Invite people")).to_be_visible()
    return player
