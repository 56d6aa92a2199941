"""`wildfour join`, against servers on loopback."""

import socket

import httpx
import pytest
from support.serving import ServerProcess
from support.terminal_clients import create_remote_client, create_table

from wildfour.protocol.requests import Start
from wildfour.terminal.transport.remote import get_socket_url

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("link", "expected_url"),
    [
        ("http://127.0.0.1:8000/t/aB-_9", "ws://127.0.0.1:8000/t/ab-_9/ws"),
        (" <HTTPS://Cards.Example/t/aB/?from=chat#x> ", "wss://cards.example/t/ab/ws"),
        ("[::1]:80/t/aB", "ws://[::1]:80/t/ab/ws"),
    ],
)
def test_pasted_link_is_normalized_to_socket_url(link, expected_url):
    assert get_socket_url(link) == expected_url


@pytest.mark.parametrize("suffix", ["", "/tv"])
def test_score_pad_link_error_names_the_pad(suffix):
    with pytest.raises(ValueError, match="score pad's"):
        get_socket_url(f"http://127.0.0.1:8000/p/{'a' * 16}{suffix}")


def test_invalid_or_unreachable_link_reports_reason(run_command, server_url):
    with socket.socket() as non_listening_socket:
        non_listening_socket.bind(("127.0.0.1", 0))
        unreachable_link = f"http://127.0.0.1:{non_listening_socket.getsockname()[1]}/t/abc"
        for link, reason in (
            (server_url, "not a table's link"),
            (f"{server_url}/t/abc", "table"),
            (unreachable_link, "cannot be reached"),
        ):
            result = run_command("join", link)
            assert result.returncode == 1 and reason in result.stderr


def test_duplicate_name_is_rejected(run_command, server_url, data_directory):
    link = create_table(server_url, bots=["easy"])
    result = run_command("join", link, "--name", "pip")
    assert result.returncode == 1 and "name pip is taken" in result.stderr


def test_guest_rejoins_with_same_seat(start_command, server_url):
    link = create_table(server_url, settings={"rules": ["stacking"]})
    host, guest = (
        start_command("join", link, "--name", "Host"),
        start_command("join", link, "--name", "山田"),
    )
    guest.wait_for("Stacking: Answer a +2")
    guest.send_line("agree")
    host.wait_for("Host and 山田")
    host.wait_for("Type deal")
    host.send_line("deal")
    cards = guest.wait_for("You are dealt").removeprefix("You are dealt ")
    guest.process.kill()
    assert start_command("join", link, "--name", "山田").wait_for("You are dealt").endswith(cards)


def test_each_client_receives_its_own_language(start_command, server_url, monkeypatch):
    link = create_table(server_url)
    monkeypatch.setenv("LANGUAGE", "fr")
    host = start_command("join", link, "--name", "Host")
    host.wait_for("Il faut être deux")
    monkeypatch.setenv("LANGUAGE", "de")
    guest = start_command("join", link, "--name", "Jo")
    host.wait_for("Jo prend place.")
    guest.wait_for("Jo setzt sich dazu.")


def test_match_continues_after_server_restart(start_command, tmp_path):
    with ServerProcess(tmp_path / "server") as server:
        link = create_table(server.url, bots=["easy"], start=True, settings={"target": None})
        command = start_command("join", link)
        prompt = command.wait_for("You can ")
        server.kill()
        command.wait_for("The connection has dropped")
        command.answer_prompt(prompt)
        server.start()
        command.wait_for("Connected again")
        command.play_until("the match, with")
        command.send_line("quit")
        record_url = command.wait_for("record.jsonl").split()[-1]
        assert '"winner"' in httpx.get(record_url).text
        assert sum("You are dealt" in line for line in command.output_lines) == 1


@pytest.mark.anyio
async def test_guest_lobby_resets_agreement_when_rules_change(open_window, server_url):
    link, name = create_table(server_url), "[b]山田太郎と花子さんの猫"
    transport, host = create_remote_client(link, "Host")
    async with transport.connect(), open_window(*create_remote_client(link, name)) as window:
        await window.click_text("Agree")
        await window.wait_for("You have agreed")
        while not (host.update and host.room.seats[-1].ready):
            host.handle_message(await transport.receive())
        host.editor.cycle_option(host.options[1])
        await window.wait_for("Changed since you agreed: “Seven-zero” is now on.")
        await window.wait_for("Do you agree")
        assert "[b]山田" in window.text
        await window.press("enter")
        await window.wait_for("You have agreed")
        host.send(Start())
        await window.wait_for("7 cards")


@pytest.mark.anyio
async def test_late_joiner_is_spectator_without_hand(open_window, server_url):
    link = create_table(server_url, bots=["easy"], start=True)
    async with open_window(*create_remote_client(link, "Late")) as window:
        await window.wait_for(lambda: window.client.alerts)
        await window.wait_for("paused until a player comes back")
        async with create_remote_client(link, "Host")[0].connect():
            await window.wait_for(lambda: not window.client.room.paused)
            await window.wait_for("so you are watching")
        assert not window.client.hand
