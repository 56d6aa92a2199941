"""Chat, seat order, latecomers, the last round and the bots' speed, in both clients."""

import pytest
from msgspec.structs import replace
from support.terminal_clients import (
    choose_menu_item,
    create_remote_client,
    create_table,
    wait_until,
)

from wildfour.protocol import requests
from wildfour.protocol.messages import Chat, ChatLine
from wildfour.terminal.chat_log import ChatLog
from wildfour.terminal.plain import formatter
from wildfour.terminal.plain.commands import CommandInterpreter
from wildfour.terminal.standings import describe_outcome

pytestmark = [pytest.mark.anyio, pytest.mark.slow]


def test_chat_history_is_deduplicated_and_sanitized():
    chat_log, first_line = ChatLog(), ChatLine(7, 1, "Jo", "\x1b[2Jhi")
    assert [*map(str, chat_log.add_lines(Chat((first_line,))))] == ["Jo:  [2Jhi"]
    chat_log.add_lines(Chat((first_line, ChatLine(8, 1, "Jo", "again")), catch_up=True))
    assert [entry.text for entry in chat_log.visible_entries] == ["\x1b[2Jhi", "again"]


async def test_chat_between_both_clients(join_table, open_window, server_url):
    link = create_table(server_url, bots=["easy"], start=True)
    async with open_window(*create_remote_client(link, "Host")) as window:
        host, guest = window.client, await join_table(link, "Jo")
        commands = CommandInterpreter(guest)
        await window.wait_for(lambda: host.is_own_turn)
        moment = host.game.moment
        await window.press(*"sdq [b]M", "enter", "f3")
        await wait_until(guest, lambda: len(guest.chat_log.visible_entries) == 2)
        assert commands.execute_line("chat") == ["Host: dq [b]M", "Host: Wow!"]
        assert host.game.moment == moment

        commands.execute_line("SAY Red 7 [red]No.")
        await window.wait_for("Jo: Red 7 [red]No.")
        await wait_until(guest, lambda: len(guest.chat_log.visible_entries) == 3)
        assert commands.execute_line("mute host") == ["You have muted Host."]
        assert commands.execute_line("chat") == ["Jo: Red 7 [red]No."]

        await window.press("s")
        choose_menu_item(CommandInterpreter(host), "Chat", "Turn chat off")
        await window.wait_for(lambda: host.room.chat_off)
        await window.press("d", "enter")
        await window.wait_for(lambda: not host.pending_requests)
        assert host.game.moment == moment and "Jo: Red 7" not in window.text


async def test_host_orders_seats_and_deals_in_for_last_round(join_table, open_window, server_url):
    link = create_table(server_url, bots=["easy"], settings={"target": 5000})
    async with open_window(*create_remote_client(link, "Host")) as window:
        host, commands = window.client, CommandInterpreter(window.client)
        choose_menu_item(commands, "Order of the seats", "Move Host", "After Pip")
        await window.wait_for("The seats have a new order.")
        assert [player.name for player in host.room.seats] == ["Pip", "Host"]
        choose_menu_item(commands, "Last round", "In 10 minutes")
        await window.wait_for("Last round in 9:")
        await window.press("enter")
        await window.wait_for(lambda: host.room.stage == "playing")
        guest = await join_table(link, "Jo")
        await window.wait_for(lambda: host.room.watchers)
        choose_menu_item(commands, "Deal Jo in")
        await wait_until(guest, lambda: guest.own_player.joining)
        assert formatter.format_next_step(guest) == "You will be dealt in next round."

        def play_move():
            if host.is_own_turn and not host.pending_requests:
                host.is_call_armed = True
                host.send_action(host.view.legal[0].action)
            return host.room.stage != "playing"

        await window.wait_for(play_move)
        choose_menu_item(commands, "Last round", "The next round")
        await window.wait_for("The next round is the last.")
        host.send(requests.Start())
        await wait_until(guest, lambda: guest.is_seated)
        assert "This is the last round." in formatter.format_table(guest)[0]
        guest.send(requests.Remove(guest.own_player.id))  # A bot finishes the round.
        await window.wait_for(lambda: len(host.game.counts) == 3)
        await window.wait_for(play_move)
        await window.wait_for("That was the last round")

        tied_result = replace(host.game.result, match_winner=0, match_winners=(0, 1, 2))
        outcome = describe_outcome(host.room, replace(host.game, result=tied_result), 1)
        assert outcome == "You share the win with Pip and Jo"


async def test_local_menu_sets_bot_speed(open_arranged_window):
    async with open_arranged_window("R1 R2 G3", "B1 B2 B3") as window:
        await window.press("m", "end", "enter", "enter")
        await window.wait_for("The bots now play slowly.")
        assert window.client.room.bot_speed == "slow" and "Chat" not in window.text


async def test_local_last_round_ends_the_match_with_a_record(open_arranged_window):
    async with open_arranged_window("R1", "B1 B2 B3") as window:
        await window.press("m", "down", "enter", "enter")
        await window.wait_for(lambda: "This is the last round" in window.text.split("\n")[1])
        await window.press("enter")
        await window.wait_for("You win the match, with 6 points")
        assert "That was the last round" in window.text
        (record_path,) = window.client.transport.record_paths
        assert record_path.is_file()
