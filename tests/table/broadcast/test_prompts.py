import msgspec
import pytest
from support.tabletop import deal_arranged

from wildfour import Round
from wildfour.language import language_for
from wildfour.protocol.messages import Prompt
from wildfour.table.broadcast.seat_views import SeatViewBuilder


@pytest.mark.parametrize(
    ("hand", "rules", "code", "text"),
    [
        ("R1 G2", "", "play", "Your turn: tap a bright card"),
        ("R1 G2", "draw_by_choice", "play_or_draw", "Your turn: tap a bright card"),
        ("G1 G2", "", "draw", "Your turn: draw a card"),
    ],
)
def test_only_seat_in_turn_has_prompt(hand, rules, code, text):
    _, ann, ben = deal_arranged([hand, "R2 B1"], rules=rules)
    assert ann.view.prompt == Prompt(code, text)
    assert "prompt" not in msgspec.to_builtins(ben.view, enc_hook=str)


@pytest.mark.parametrize(
    ("drawn_card", "code", "text"),
    [
        ("R9", "play_drawn", "Play the new card, or keep it"),
        ("B9", "pass_drawn", "No match: your turn passes"),
    ],
)
def test_prompt_after_draw(drawn_card, code, text):
    _, ann, _ = deal_arranged(["G1 G2", "B1"], draw=drawn_card)
    ann.act("draw")
    assert ann.view.prompt == Prompt(code, text)


@pytest.mark.parametrize(
    ("action", "hand", "code", "text"),
    [
        ("RD", "B1 B2", "accept", "Nothing to stack: you take 2"),
        ("RD", "B1 BD", "stack_or_accept", "Stack a card, or take 2"),
        ("W4:G", "B1 B2", "accept_or_challenge", "Take 4 cards, or challenge"),
        ("W4:G", "B1 W4", "stack_accept_or_challenge", "Stack, take 4 or challenge"),
    ],
)
def test_prompt_for_penalty(action, hand, code, text):
    _, ann, ben = deal_arranged(["RD W4 G1", hand], rules="stacking")
    ann.act(action)
    assert ben.view.prompt == Prompt(code, text)


def test_prompt_for_jump_is_translated():
    _, ann, _, cy = deal_arranged(["R1 G2 G3", "B1 B2", "R1 Y2"], rules="jump_in")
    ann.act("R1")
    assert cy.view.prompt == Prompt("jump_in", "You can jump in!")
    assert language_for("fr").say(cy.view.prompt.text) != "You can jump in!"


def test_prompt_for_turned_up_wild():
    game = next(game for seed in range(1000) if (game := Round(seed=seed)).phase == "naming")
    prompt = SeatViewBuilder(game, ("Ann", "Ben")).build_view(game.turn, ()).prompt
    assert prompt == Prompt("name_color", "Your turn: choose the colour")


def test_finished_round_has_no_prompt():
    _, ann, ben = deal_arranged(["R1", "G2"])
    ann.act("R1")
    assert not ann.view.prompt and not ben.view.prompt
