"""Both lobbies: presets, grouped options, conflicts, and what a guest sees."""

import sys

import pytest
from support.terminal_clients import create_remote_client, create_table

from wildfour.game.presets import PRESETS
from wildfour.protocol.settings import TableSettings
from wildfour.terminal.client import Client
from wildfour.terminal.plain import formatter
from wildfour.terminal.plain.commands import CommandInterpreter
from wildfour.terminal.session import run_session
from wildfour.terminal.transport.local import LOCKSTEP_TIMING, LocalTransport

KIDS_RULES = PRESETS["kids"].rules.names


def create_lobby_transport(player_count=4, target=500):
    return LocalTransport.create(
        "Ann",
        ["easy"] * (player_count - 1),
        TableSettings((), target),
        should_ask_rules=True,
        seed=1,
        timing=LOCKSTEP_TIMING,
    )


@pytest.fixture
def run_rules_prompt(tmp_path, monkeypatch, capsys):
    def run_rules_prompt(input_text, player_count=4, target=None):
        (tmp_path / "input.txt").write_text(input_text.replace("; ", "\n"))
        transport = create_lobby_transport(player_count, target or 500)
        client = Client(transport, has_explicit_target=bool(target))
        with (tmp_path / "input.txt").open() as input_file:
            monkeypatch.setattr(sys, "stdin", input_file)
            run_session(transport, client, is_plain=True)
        return client.room.settings, capsys.readouterr().out

    return run_rules_prompt


@pytest.mark.slow
@pytest.mark.anyio
@pytest.mark.parametrize(
    ("keys", "expected_rules", "expected_target", "expected_text"),
    [
        ("3", KIDS_RULES, None, "● Kids"),
        ("3 2", ("stacking", "draw_to_match"), 500, "● Family"),
        ("o space space", ("hand_size=9",), 500, "Everyone gets 9 cards."),
        ("o left left left left left", ("hand_size=15",), 500, "Hand size 15"),
        ("o 4 down down space", ("wild_four=honest",), 500, "Playing a +4 No bluffing"),
        ("o 5 up space 1", ("stacking", "deflect"), 500, "Penalty cards Stacking, Deflect"),
        ("o 5 up space 4 space", (), 500, "Deflect off"),
        ("o up left enter", ("scoring=rounds",), 3, "Goal: first to 3 rounds"),
    ],
)
async def test_full_screen_keys_set_presets_and_options(
    open_window, keys, expected_rules, expected_target, expected_text
):
    transport = create_lobby_transport()
    async with open_window(transport, Client(transport)) as window:
        await window.press(*keys.split())
        await window.wait_for(lambda: not window.client.pending_requests)
        await window.wait_for(expected_text)
        assert window.client.room.settings == TableSettings(expected_rules, expected_target)


@pytest.mark.slow
@pytest.mark.anyio
async def test_full_screen_conflict_is_shown_until_fixed(open_window):
    transport = create_lobby_transport(player_count=3)
    async with open_window(transport, Client(transport)) as window:
        await window.click_text("All options")
        await window.click_text("Partners")
        await window.wait_for("needs 4, 6, 8 or 10 players, not 3")
        await window.click_text("Back")
        await window.wait_for("needs 4, 6, 8 or 10 players, not 3")
        await window.click_text("Add a bot")
        await window.wait_for("Press Enter to deal")
        await window.wait_for("✓ A Ann you ✓ B Pip easy ✓ A Fig easy")


@pytest.mark.slow
@pytest.mark.anyio
async def test_guest_sees_differences_and_changes(server_url, open_window):
    link = create_table(server_url, settings={"rules": ["hand_size=5"]})
    host_transport, host = create_remote_client(link, "Host")
    async with host_transport.connect(), open_window(*create_remote_client(link, "Bo")) as window:
        await window.wait_for("Hand size: 5 Everyone gets 5 cards.")
        await window.activate("keys", "enter", "Agree")
        await window.wait_for("You have agreed.")
        while not host.update:
            host.handle_message(await host_transport.receive())
        host.editor.propose_options({"multiples": True})
        await window.wait_for("Changed since you agreed:")
        (change,) = window.client.changes
        assert "Multiples" in change
        await window.wait_for(change)
        assert change in formatter.format_next_step(window.client)


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("inputs", "expected_rules", "expected_line"),
    [
        (["Kids"], KIDS_RULES, "Hand size: 5: Everyone gets 5 cards."),
        (["All options", "Hands", "Hand size: 7", 2, 5], ("hand_size=5",), "gets 5 cards"),
        (["All options", "Penalty", "Turn on Deflect"], ("stacking", "deflect"), "Deflect: With"),
    ],
)
async def test_plain_menu_sets_presets_and_options(inputs, expected_rules, expected_line):
    """A string in `inputs` selects the menu item that contains it, and an integer is typed."""
    transport = create_lobby_transport()
    client = Client(transport)
    interpreter = CommandInterpreter(client)

    async def receive_until_idle():
        while message := await transport.receive_unless_idle():
            client.handle_message(message)

    async with transport.connect():
        await receive_until_idle()
        lines = interpreter.execute_line("menu")
        assert not any("Deflect" in line for line in lines)
        for item in inputs:
            if isinstance(item, str):
                (item,) = [line.partition(".")[0] for line in lines if item in line]
            lines = interpreter.execute_line(str(item))
        await receive_until_idle()
    assert client.room.settings.rules == expected_rules
    assert expected_line in "\n".join(formatter.format_lobby(client))


@pytest.mark.parametrize(
    ("input_text", "expected_rules", "expected_target"),
    [
        ("official", (), 500),
        (" KIDS.", KIDS_RULES, None),
        ("family, partners", ("stacking", "draw_to_match", "partners"), 500),
        ("options; 1 3", ("stacking", "jump_in"), 500),
        ("scoring rounds", ("scoring=rounds",), 3),
        ("deflect, hand size; 99; 4", ("stacking", "hand_size=4", "deflect"), 500),
    ],
)
def test_plain_prompt_accepts_presets_and_options(
    run_rules_prompt, input_text, expected_rules, expected_target
):
    settings, output = run_rules_prompt(input_text)
    assert settings == TableSettings(expected_rules, expected_target)
    assert ("Penalty cards." in output) == ("options" in input_text)
    assert "Round 1." in output


@pytest.mark.parametrize("input_text", ["kids", "scoring rounds"])
def test_plain_prompt_keeps_explicit_target(run_rules_prompt, input_text):
    settings, _output = run_rules_prompt(input_text, target=15)
    assert settings.rules and settings.target == 15


def test_plain_prompt_repeats_after_conflict(run_rules_prompt):
    settings, output = run_rules_prompt("kids partners; none", player_count=3)
    assert "needs 4, 6, 8 or 10 players, not 3" in output and "Round 1." in output
    assert settings == TableSettings()
