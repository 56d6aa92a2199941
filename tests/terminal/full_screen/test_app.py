"""The full-screen client's layout, lobby and modals."""

import pytest
from rich.cells import cell_len
from textual.geometry import Region

from wildfour import Match
from wildfour.protocol.settings import TableSettings
from wildfour.table.config import TimingConfig
from wildfour.terminal.client import Client
from wildfour.terminal.full_screen.modals import TextModal
from wildfour.terminal.full_screen.pages.round import compute_layout
from wildfour.terminal.full_screen.rendering import hand, palette, seats
from wildfour.terminal.full_screen.rendering.canvas import Canvas
from wildfour.terminal.full_screen.rendering.cards import get_short_name
from wildfour.terminal.transport.local import LocalTransport

pytestmark = [pytest.mark.anyio, pytest.mark.slow]

THIRTY_CARD_HAND = (
    "R0 R1 R1 R2 R3 R4 R5 R7 RS RR RD Y0 Y1 Y7 Y8 Y9 YS YR YD G1 G2 G7 GS GD B0 B1 B7 BD W W4"
)
NINE_OPPONENT_HANDS = [
    "G3 G4",
    "G3 G4",
    "G5 G6",
    "G5 G6",
    "B2 B3",
    "B2 B3",
    "B4 B5",
    "B4 B5",
    "Y2 Y3",
]
WINDOW_SIZES = [(76, 22), (80, 24), (100, 30), (116, 24), (120, 32), (200, 60)]


def are_disjoint(regions):
    return not any(
        region.overlaps(other) for index, region in enumerate(regions) for other in regions[:index]
    )


@pytest.mark.parametrize("size", WINDOW_SIZES)
def test_card_and_seat_regions_are_disjoint_and_in_bounds(size):
    layout = compute_layout(Region(0, 1, size[0], size[1] - 1))
    for hand_size in range(1, 108):
        card_areas = hand.layout_hand(hand_size, layout.hand)
        assert are_disjoint(card_areas) and all(map(layout.hand.contains_region, card_areas))
    for player_count in range(2, 11):
        panels = list(seats.layout_seats(layout.play_area, player_count, 1).values())
        assert len(panels) == player_count
        assert are_disjoint(panels) and all(map(layout.play_area.contains_region, panels))


async def test_ten_seats_and_thirty_cards_fit_80_by_24(open_arranged_window):
    async with open_arranged_window(THIRTY_CARD_HAND, *NINE_OPPONENT_HANDS) as window:
        text, client = window.text, window.client
        assert [cell_len(row) for row in text.split("\n")] == [80] * 24
        assert all(player.name in text for player in client.room.seats[1:])
        rows = "".join(text.split("\n")[-7:-1])
        assert all(get_short_name(card) in rows for card in client.hand)
        assert rows.count("▲") == sum(card in client.playable_cards for card in client.hand) == 16


def test_wide_characters_and_control_codes_preserve_row_width():
    canvas = Canvas(10, 1, palette.BACKGROUND)
    canvas.write(0, 0, "山田太郎花子")
    canvas.write(1, 0, "ab")
    assert str(canvas) == " ab 太郎花"
    canvas.write(0, 0, "\x1b[2J\u202e👩‍👩‍👧e\u0301")
    assert str(canvas) == " [2J 👩‍👩‍👧e\u0301花"


async def test_small_window_shows_warning_until_resized(open_arranged_window):
    async with open_arranged_window("R1 R2", "G1", size=(40, 12)) as window:
        await window.wait_for("needs a window of 80 by 24")
        await window.pilot.resize_terminal(80, 24)
        await window.wait_for("Your turn")


@pytest.mark.parametrize("no_color", [False, True])
async def test_no_color_variable_disables_colors(open_arranged_window, monkeypatch, no_color):
    if no_color:
        monkeypatch.setenv("NO_COLOR", "1")
    async with open_arranged_window("R1 G2", "G1") as window:
        strips = window.app.canvas_widget.render_lines(Region(0, 0, 80, 24))
        styles = [segment.style for strip in strips for segment in strip]
        colors = [color for style in styles for color in (style.color, style.bgcolor) if color]
        assert all(color.is_default for color in colors) == no_color


@pytest.mark.parametrize(
    ("key", "title"), [("question_mark", "Help"), ("r", "Rules"), ("l", "Log")]
)
async def test_modal_opens_and_closes_by_key_and_click(open_arranged_window, key, title):
    async with open_arranged_window("R1 G2", "G1") as window:
        await window.press(key)
        assert isinstance(window.app.screen, TextModal)
        await window.press("escape")
        await window.click_text(title)
        assert window.app.screen.query_one("VerticalScroll").border_title == title
        await window.pilot.click(offset=(40, 12))
        assert not isinstance(window.app.screen, TextModal)


async def test_menu_pauses_and_resumes(open_arranged_window):
    async with open_arranged_window("R1 G2", "G1") as window:
        await window.press("m", "enter")
        await window.wait_for("The table is paused")
        await window.click_text("Menu")
        await window.pilot.click("OptionList", offset=(3, 1))
        await window.wait_for("Your turn")


def create_lobby_transport():
    timing = TimingConfig().scale_delays(0)
    return LocalTransport.create(
        "Ann", ["medium"], TableSettings(), should_ask_rules=True, seed=3, timing=timing
    )


@pytest.mark.parametrize("input_method", ["keys", "mouse"])
async def test_lobby_configures_rules_and_bots(open_window, input_method):
    transport = create_lobby_transport()
    async with open_window(transport, Client(transport)) as window:
        client = window.client
        await window.activate(input_method, "2", "Family")
        await window.activate(input_method, "o", "All options")
        await window.activate(input_method, "4", "Penalty cards")
        await window.activate(input_method, "down space", "+4 on +2")
        await window.activate(input_method, "enter", "Back")
        await window.wait_for(lambda: not client.pending_requests)
        await window.activate(input_method, "g", "Goal")
        await window.activate(input_method, "plus", "Add a bot")
        await window.wait_for("Fig")
        await window.activate(input_method, "b", "Bots' level")
        await window.activate(input_method, "enter", "Deal")
        await window.wait_for("Round 1")
        assert client.room.settings == TableSettings(
            ("stacking", "draw_to_match", "four_on_two"), None
        )
        assert [player.bot for player in client.room.seats] == [None, "hard", "hard"]


async def test_exit_before_deal_deletes_saved_match(open_window, data_directory):
    transport = create_lobby_transport()
    async with open_window(transport, Client(transport)):
        pass
    assert not list((data_directory / "unfinished").iterdir())


async def test_each_match_of_session_has_separate_record(open_window):
    transport = create_lobby_transport()
    async with open_window(transport, Client(transport)) as window:
        client = window.client
        client.editor.propose_target(None)
        for _ in range(2):
            await window.activate("keys", "enter", "Deal")
            await window.wait_for(lambda: client.room.stage == "playing")
            while client.room.stage == "playing":
                if client.is_own_turn and not client.pending_requests:
                    client.is_call_armed = True
                    client.send_action(client.view.legal[0].action)
                await window.pilot.pause(0)
            await window.activate("keys", "enter", "Play again")
    first, second = map(Match.load, transport.record_paths)
    assert None not in (first.winner, second.winner)
    assert first.record() != second.record()
