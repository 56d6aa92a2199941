"""Every move in the full-screen client, by keyboard and by mouse."""

from dataclasses import replace

import pytest

from wildfour.protocol.messages import Hint
from wildfour.table.config import TimingConfig
from wildfour.terminal.transport.local import LOCKSTEP_TIMING

pytestmark = [pytest.mark.anyio, pytest.mark.slow]
each_input_method = pytest.mark.parametrize("input_method", ["keys", "mouse"])

OPPONENT_HAND = "Y1 Y2 Y3"
INSTANT_TIMING = TimingConfig().scale_delays(0)


@each_input_method
async def test_selected_card_is_played(open_arranged_window, input_method):
    async with open_arranged_window("R1 G7 B2", OPPONENT_HAND) as window:
        await window.activate(input_method, "right enter", "Green")
        await window.wait_for_log("You play Green 7.")
        await window.wait_for("Colour GREEN")


@each_input_method
async def test_unplayable_card_shows_reason(open_arranged_window, input_method):
    async with open_arranged_window("R1 G7 B2", OPPONENT_HAND) as window:
        await window.activate(input_method, "left enter", "Blue")
        await window.wait_for("Blue 2 does not go on Red 7: play a red card, a 7 or a wild.")
        assert len(window.client.hand) == 3


async def test_illegal_draw_shows_reason(open_arranged_window):
    async with open_arranged_window("R1 G7 B2", OPPONENT_HAND) as window:
        await window.click_text("◆")
        await window.wait_for("may draw only when nothing does")


@each_input_method
async def test_draw_then_pass(open_arranged_window, input_method):
    async with open_arranged_window("G1 G2 B2", OPPONENT_HAND, draw="R5") as window:
        await window.activate(input_method, "d", "Draw")
        await window.wait_for("The card you drew fits")
        await window.activate(input_method, "p", "Pass")
        await window.wait_for_log("You pass.")


@each_input_method
async def test_wild_selection_can_be_cancelled(open_arranged_window, input_method):
    async with open_arranged_window("G1 G2 W", OPPONENT_HAND) as window:
        await window.activate(input_method, "enter", "Wild")
        await window.activate(input_method, "escape", "Back")
        await window.wait_for("Your turn")
        assert window.client.hand == ["G1", "G2", "W"]
        await window.activate(input_method, "enter", "Play")
        await window.activate(input_method, "r", "Red")
        await window.wait_for_log("You play Wild, naming red.")


@each_input_method
async def test_bluff_requires_confirmation(open_arranged_window, input_method):
    async with open_arranged_window("R1 G2 W4", OPPONENT_HAND) as window:
        await window.activate(input_method, "left enter", "+4")
        await window.wait_for("this Wild Draw Four is a bluff")
        await window.activate(input_method, "enter", "Bluff anyway")
        await window.activate(input_method, "b", "Blue")
        await window.wait_for_log("You play Wild Draw Four, naming blue.")


async def test_honest_wild_draw_four_has_no_warning(open_arranged_window):
    async with open_arranged_window("G1 G2 W4", OPPONENT_HAND) as window:
        await window.press("enter")
        await window.wait_for("Which colour")


@each_input_method
async def test_color_is_named_for_turned_up_wild(open_arranged_window, input_method):
    async with open_arranged_window("G1 G2 B3", OPPONENT_HAND, top=None, draw="W") as window:
        await window.activate(input_method, "y", "Yellow")
        await window.wait_for_log("You name yellow.")


@each_input_method
async def test_seven_swaps_with_selected_seat(open_arranged_window, input_method):
    async with open_arranged_window(
        "R7 G1 G2", OPPONENT_HAND, "B4 B5", rules=("seven_zero",)
    ) as window:
        await window.activate(input_method, "enter", "Play")
        await window.wait_for("Swap hands with whom?")
        await window.activate(input_method, "2", "2 ▮▮")
        await window.wait_for_log("You swap hands with Fig.")
        assert window.client.hand == ["B4", "B5"]


@each_input_method
async def test_armed_call_is_sent_with_wild(open_arranged_window, input_method):
    async with open_arranged_window("G1 W", OPPONENT_HAND) as window:
        await window.activate(input_method, "enter", "Play")
        await window.activate(input_method, "u", "Uno")
        await window.activate(input_method, "g", "Green")
        await window.wait_for_log("You call Uno!")
        assert not window.client.is_call_armed


@each_input_method
async def test_uno_can_be_called_after_play(open_arranged_window, input_method):
    async with open_arranged_window("R1 G1", OPPONENT_HAND) as window:
        await window.activate(input_method, "enter", "Play")
        await window.activate(input_method, "u", "Call Uno!")
        await window.wait_for_log("You call Uno!")


async def test_second_u_keeps_call_armed(open_arranged_window):
    async with open_arranged_window("R1 G1", OPPONENT_HAND) as window:
        await window.press("u", "u", "enter")
        await window.wait_for_log("You call Uno!")


async def test_call_during_pending_play_is_accepted(open_arranged_window):
    async with open_arranged_window("R1 G1", OPPONENT_HAND) as window:
        window.client.send_action("R1")
        window.client.call_uno()
        await window.wait_for_log("You call Uno!")


async def test_hint_that_arrives_after_the_move_is_ignored(open_arranged_window):
    async with open_arranged_window("R1 G7 B2", OPPONENT_HAND) as window:
        client = window.client
        late_hint = Hint("id", client.game.moment, client.view.legal[0], 0.5, "Play Red 1.")
        await window.press("enter")
        await window.wait_for_log("You play Red 1.")
        lines = client.handle_message(late_hint)
        window.app.page.handle_lines(lines)
        assert lines == [] and client.hint is None


async def test_bot_catches_missed_call(open_arranged_window):
    async with open_arranged_window("R1 G2", OPPONENT_HAND, timing=INSTANT_TIMING) as window:
        await window.press("enter")
        await window.wait_for_log("Pip catches you not calling Uno!")


@each_input_method
async def test_player_catches_missed_call(open_arranged_window, input_method):
    timing = replace(INSTANT_TIMING, missed_call_probability=1, bot_catch_delay=(1e6, 1e6))
    async with open_arranged_window(
        "G1 G2 G3", "R1 Y2", turn=1, bots="easy", timing=timing
    ) as window:
        await window.wait_for("Pip has not called Uno")
        await window.activate(input_method, "c", "Catch!")
        await window.wait_for_log("You catch Pip")


async def test_held_catch_shows_reason(open_arranged_window):
    timing = replace(
        INSTANT_TIMING,
        missed_call_probability=1,
        bot_catch_delay=(1e6, 1e6),
        call_grace_period=1e6,
        missed_call_hold=1e6,
    )
    async with open_arranged_window(
        "G1 G2 G3", "R1 Y2", turn=1, bots="easy", timing=timing
    ) as window:
        await window.activate("keys", "c", "Catch!")
        await window.wait_for("Your catch counts in a moment")


@each_input_method
async def test_jump_in_plays_matching_card(open_arranged_window, input_method):
    hands = "R1 G2 G3", "R1 Y2 Y3", "B4 B5"
    async with open_arranged_window(
        *hands, turn=1, rules=("jump_in",), timing=LOCKSTEP_TIMING
    ) as window:
        await window.activate(input_method, "j", "Jump in")
        await window.wait_for_log("You jump in with Red 1.")


@each_input_method
async def test_challenge_reveals_hand_until_dismissed(open_arranged_window, input_method):
    async with open_arranged_window(
        "G1 G2 G3", "W4 Y8 Y9", turn=1, timing=INSTANT_TIMING
    ) as window:
        await window.wait_for("+4 owed")
        await window.activate(input_method, "x", "Challenge")
        await window.wait_for("Pip's hand, shown to you alone")
        await window.wait_for("It was honest: the colour was red, and Pip had none.")
        await window.activate(input_method, "enter", "Carry on")
        await window.wait_for(lambda: "shown to you alone" not in window.text)


@each_input_method
async def test_stackable_penalty_can_be_accepted(open_arranged_window, input_method):
    async with open_arranged_window(
        "GD G2 G3", "RD Y8 Y9", turn=1, rules=("stacking",), timing=INSTANT_TIMING
    ) as window:
        await window.wait_for("You face 2 cards: stack a marked card, or accept.")
        await window.activate(input_method, "a", "Accept 2")
        await window.wait_for_log("You accept the penalty.")


@each_input_method
async def test_hint_shows_win_probability_and_moves_cursor(open_arranged_window, input_method):
    async with open_arranged_window("R1 G7 W", OPPONENT_HAND) as window:
        await window.activate(input_method, "h", "Hint")
        await window.wait_for("Your chance of winning the round is then about")
        assert (
            window.client.hand[window.app.page.move_input.cursor] == window.client.hint.option.card
        )


@each_input_method
async def test_result_page_shows_every_hand_until_ready(open_arranged_window, input_method):
    async with open_arranged_window("R1", "Y9 W4", "BS") as window:
        await window.activate(input_method, "enter", "Play")
        for text in ("You win round 1", "No cards left: +79", "Pip Y9 W+4 59 0", "Fig BSk 20 0"):
            await window.wait_for(text)
        await window.activate(input_method, "enter", "Next round")
        await window.wait_for("Round 2")
