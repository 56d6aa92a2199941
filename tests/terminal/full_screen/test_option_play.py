"""Play and results in the full-screen client, under the options that change them."""

import pytest
from textual.geometry import Region

from wildfour.game import events
from wildfour.table.config import TimingConfig
from wildfour.terminal.full_screen.modals import get_help_sections
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.animations import CardAnimator
from wildfour.terminal.full_screen.rendering.canvas import Canvas
from wildfour.terminal.full_screen.rendering.play_area import PlayArea

pytestmark = [pytest.mark.anyio, pytest.mark.slow]

OPPONENT_HAND = "Y1 Y2 Y3"


async def press_when_settled(window, keys):
    for key in keys.split():
        await window.wait_for(lambda: not window.client.pending_requests)
        await window.press(key)


def list_own_plays(client):
    logged_events = (line.event for line in client.log)
    return [event.card for event in logged_events if isinstance(event, events.Played)]


@pytest.mark.parametrize(
    ("hand", "keys", "expected"),
    [
        ("R7 G7 B7 Y1 Y2", "enter g", "R7 B7 G7"),
        ("R7 G7 G7 Y1 Y2", "enter enter", "R7 G7 G7"),
        ("R7 G7 B7 Y1 Y2", "enter 1", "R7"),
        ("R7 G7 B7 Y1 Y2", "enter plus enter 1", "R7 G7"),
        ("R7 G7 B7", "enter b", "R7 G7 B7"),
    ],
)
async def test_multiple_is_played_by_keys(open_arranged_window, hand, keys, expected):
    async with open_arranged_window(hand, "Y4 Y5 Y6", rules=("multiples",)) as window:
        await press_when_settled(window, keys)
        await window.wait_for(lambda: not window.client.is_own_turn)
        assert list_own_plays(window.client) == expected.split()


async def test_call_applies_to_last_card_of_multiple(open_arranged_window):
    async with open_arranged_window("R7 G7 B7 Y9", OPPONENT_HAND, rules=("multiples",)) as window:
        await window.press("enter")
        await window.wait_for("Press U first")
        await window.press("u", "b")
        await window.wait_for_log("You call Uno")


async def test_last_card_of_multiple_asks_for_swap_target(open_arranged_window):
    hands, rules = ("R7 G7 B7 Y8 Y9", OPPONENT_HAND, "B1 B2"), ("multiples", "seven_zero")
    async with open_arranged_window(*hands, rules=rules) as window:
        await window.press("enter", "g")
        await window.activate("keys", "2", "Swap hands with whom?")
        await window.wait_for_log("You swap hands with Fig.")
        assert list_own_plays(window.client) == ["R7", "B7", "G7"]


async def test_deflection_is_offered(open_arranged_window):
    async with open_arranged_window(
        *("RS G1 G2", "Y1 Y2", "RD Y8 Y9"),
        turn=2,
        rules=("stacking", "deflect"),
        timing=TimingConfig().scale_delays(0),
    ) as window:
        await window.wait_for("+2 3 cards")
        await window.activate("keys", "enter", "deflect them with a marked card")
        await window.wait_for_log("You deflect the +2 to Pip.")


def test_deflected_penalty_moves_from_seat_to_target():
    panels = {0: Region(0, 0, 10, 3), 1: Region(70, 0, 10, 3)}
    animator, columns = CardAnimator(), []
    is_running = animator.start_animations([events.Deflected(0, 1, 12)])
    while is_running:
        canvas = Canvas(80, 3, palette.BACKGROUND)
        animator.draw(canvas, PlayArea(panels, Region(), Region()))
        columns.append(str(canvas).split("\n")[1].index("+12"))
        is_running = animator.advance_frame()
    assert columns == sorted(set(columns)) and columns[0] < 10 and columns[-1] > 65


async def test_removed_moves_have_no_button_or_help(open_arranged_window):
    rules = ("force_play", "wild_four=free", "uno_penalty=0")
    async with open_arranged_window("R1 W4", OPPONENT_HAND, rules=rules) as window:
        await window.wait_for("Forced play, Playing a +4: Any time, Uno penalty: 0")
        assert "U" not in {button.key for button in window.app.page.move_input.get_prompt().buttons}
        key_help = " ".join(get_help_sections(window.client)[1].paragraphs)
        assert "D draw" in key_help and "H hint" in key_help
        assert not any(word in key_help for word in ("Uno", "catch", "challenge"))


async def test_partners_share_tag_rank_and_score(open_arranged_window):
    async with open_arranged_window("R1", "Y1 Y2", "G9 GS", "B4", rules=("partners",)) as window:
        for text in ("A ▶ You", "A Fig", "B Pip", "B Bolt"):
            await window.wait_for(text)
        await window.press("enter")
        await window.wait_for("You and Fig win round 1")
        for text in ("1. A You ★ No cards left: +7 0 7", "1. A Fig G9 GSk 29 7", "2. B Pip"):
            await window.wait_for(text)


async def test_single_round_is_ranked_by_hand_points(open_arranged_window):
    async with open_arranged_window("R1", "G9 GS", "B4", target=None) as window:
        await window.press("enter")
        await window.wait_for("1. You ★ No cards left 0 2. Fig B4 4 3. Pip G9 GSk 29")
        assert "Score" not in window.text
