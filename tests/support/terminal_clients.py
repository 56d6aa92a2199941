"""Terminal clients of a table on a test server."""

import asyncio

import httpx

from wildfour.storage.seat_tokens import SeatTokenStore
from wildfour.terminal.client import Client
from wildfour.terminal.transport.remote import RemoteTransport, get_socket_url


def create_table(server_url, **request_fields):
    """Create a table, store the token of its host "Host" locally, and return its link."""
    response = httpx.post(
        f"{server_url}/api/tables", json={"name": "Host", **request_fields}
    ).json()
    link = f"{server_url}/t/{response['table']}"
    SeatTokenStore(get_socket_url(link), "Host").save_token(response["token"])
    return link


def create_remote_client(link, name):
    transport = RemoteTransport(get_socket_url(link), SeatTokenStore(get_socket_url(link), name))
    return transport, Client(transport, name)


async def wait_until(client, condition):
    async with asyncio.timeout(60):
        while not (client.update and condition()):
            client.handle_message(await client.transport.receive())


def choose_menu_item(commands, *labels):
    """Open the plain menu, select each of `labels` in turn, and return the last reply."""
    lines = commands.execute_line("menu")
    for label in labels:
        (item,) = [line for line in lines if label in line]
        lines = commands.execute_line(item.partition(".")[0])
    return lines
