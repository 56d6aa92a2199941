"""Moving, claiming and losing seats, and ending a transport, against a server on loopback."""

import asyncio

import pytest
from support.terminal_clients import (
    choose_menu_item,
    create_remote_client,
    create_table,
    wait_until,
)

from wildfour.protocol import requests
from wildfour.storage.seat_tokens import SeatTokenStore
from wildfour.terminal.client import Client
from wildfour.terminal.menu_actions import get_menu_items
from wildfour.terminal.plain import formatter
from wildfour.terminal.plain.commands import CommandInterpreter
from wildfour.terminal.transport.remote import RemoteTransport, get_socket_url, split_seat_key

pytestmark = [pytest.mark.anyio, pytest.mark.slow]


def test_seat_key_is_split_from_a_pasted_link():
    assert split_seat_key("<http://h/t/ab#seat=K-y_9>.") == ("<http://h/t/ab>.", "K-y_9")
    assert split_seat_key("http://h/t/ab#top") == ("http://h/t/ab#top", None)


async def test_personal_link_moves_the_seat(
    join_table, server_url, run_command, monkeypatch, tmp_path
):
    link = create_table(server_url, bots=["easy"], start=True)
    host = await join_table(link, "Host")
    choose_menu_item(CommandInterpreter(host), "personal link")
    await wait_until(host, lambda: host.personal_link)
    personal_link = f"{link}#{host.personal_link.partition('#')[2]}"

    monkeypatch.setenv("WILDFOUR_DATA", str(tmp_path / "other device"))
    output = (await asyncio.to_thread(run_command, "join", personal_link)).stdout
    assert f"wildfour join {link} --name Host" in output and "You hold" in output
    await wait_until(host, lambda: host.exit_reason)
    assert (await join_table(link, "Host")).hand == host.hand


def test_invalid_personal_link_is_an_error(server_url, run_command):
    result = run_command("join", f"{create_table(server_url)}#seat=wrong")
    assert result.returncode == 1 and "link" in result.stderr


async def test_host_approves_claim_for_away_seat(open_window, server_url):
    link = create_table(server_url)
    async with open_window(*create_remote_client(link, "Host")) as window:
        transport, guest = create_remote_client(link, "Jo")
        async with transport.connect():
            await wait_until(guest, lambda: guest.own_player)
        await window.wait_for("Jo away")

        socket_url = get_socket_url(link)
        transport = RemoteTransport(socket_url, SeatTokenStore(socket_url, None))
        claimant = Client(transport, "jo")
        async with transport.connect():
            await wait_until(claimant, lambda: claimant.update.claims)
            code = claimant.update.claims[0].code
            assert code in formatter.format_next_step(claimant)
            await window.wait_for(f"Someone with code {code} asks for Jo's seat.")
            await window.press("m", "enter")
            await wait_until(claimant, lambda: claimant.own_player)
            assert claimant.own_player.id == guest.own_player.id


async def test_host_seats_a_waiting_newcomer(join_table, server_url):
    link = create_table(server_url)
    host, guest = await join_table(link, "Host"), await join_table(link, "Jo")
    host.send(requests.Remove(guest.own_player.id))
    await wait_until(guest, lambda: guest.exit_reason)
    newcomer = await join_table(link, "Kim")
    assert formatter.format_next_step(newcomer) == newcomer.alerts[0].text
    assert "Take a seat" not in get_menu_items(newcomer)

    await wait_until(host, lambda: host.waiting_players)
    assert "Kim is waiting for a seat." in formatter.describe_interruptions(host)
    choose_menu_item(CommandInterpreter(host), "Give Kim a seat")
    await wait_until(newcomer, lambda: newcomer.is_seated)


async def test_ending_a_match_needs_confirmation(open_window, server_url):
    link = create_table(server_url, bots=["easy"], start=True)
    async with open_window(*create_remote_client(link, "Host")) as window:
        commands = CommandInterpreter(window.client)
        assert "End the match for everyone?" in choose_menu_item(commands, "End the match")[0]
        assert not window.client.pending_requests
        await window.press("m", "end", "up", "enter")
        assert window.app.screen.query_one("OptionList").border_title.endswith("everyone?")
        await window.press("down", "enter")
        await window.wait_for("The match was ended early. Scores: 1. Host 0, 1. Pip 0.")


async def test_any_key_answers_a_nudge(join_table, open_window, server_url):
    link = create_table(server_url, bots=["easy"])
    async with open_window(*create_remote_client(link, "Host")) as window:
        choose_menu_item(CommandInterpreter(await join_table(link, "Jo")), "if the host is there")
        await window.wait_for("Press any key.")
        await window.press("z")
        await window.wait_for(lambda: not window.client.alerts)
        assert window.client.is_host


async def test_final_scores_persist_until_own_rematch_request(join_table, open_window, server_url):
    link = create_table(server_url, settings={"target": None})
    host, guest = await join_table(link, "Host"), await join_table(link, "Jo")
    guest.send(requests.Agree(guest.room.revision))
    await wait_until(host, lambda: not host.room.cannot_start)
    host.send(requests.Start())

    async def play_match(client):
        while client.room.stage != "match_over":
            if client.is_own_turn and not client.pending_requests:
                client.is_call_armed = True
                client.send_action(client.view.legal[0].action)
            client.handle_message(await client.transport.receive())

    await asyncio.wait_for(asyncio.gather(play_match(host), play_match(guest)), 120)
    final_scores = formatter.format_scores(guest)
    host.send(requests.Rematch())
    await wait_until(host, lambda: host.room.stage == "lobby")
    await wait_until(guest, lambda: guest.update.last_match)
    assert guest.room.stage == "match_over" and formatter.format_scores(guest) == final_scores
    async with open_window(*create_remote_client(link, "Jo")) as window:
        await window.wait_for("A rematch is being set up.")
        await window.press("enter")
        await window.wait_for("Before the deal")
