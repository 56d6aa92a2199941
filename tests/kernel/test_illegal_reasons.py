import random

import pytest
from support.option_sets import draw_table
from support.positions import play_random_actions

from wildfour import Action, Round, Rules
from wildfour.kernel.effects import try_apply_action
from wildfour.kernel.illegal_reasons import IllegalReason, get_illegal_reason
from wildfour.kernel.legality import get_legal_masks
from wildfour.kernel.moves import (
    ACTION_CODE_COUNT,
    CATCH,
    DRAW,
    MOVE_COUNT,
    MULTIPLE_FLAG,
    UNO_CALL_FLAG,
    get_move,
    with_choice,
)
from wildfour.kernel.state import MAX_PLAYERS, NOBODY, get_public_state

# Each case: the expected reason, the options, the hands, the top card, and (seat, action) pairs.
# The last pair is illegal, and the others are applied before it. The first card drawn is R9.
REASON_CASES = [
    ("ROUND_OVER", "", ["R1", "Y1"], "R5", [(0, "R1"), (1, "Y1")]),
    ("NO_CALL_OWED", "", ["R1 R2", "Y1"], "R5", [(0, "uno")]),
    ("CATCH_SELF", "", ["R1 R2", "Y1"], "R5", [(0, "R1"), (0, "catch")]),
    ("NOBODY_TO_CATCH", "", ["R1 R2", "Y1"], "R5", [(1, "catch")]),
    ("NOT_IN_HAND", "", ["R1", "Y1"], "R5", [(0, "Y1")]),
    ("ACTION_FINISH", "no_action_finish", ["RS", "Y1"], "R5", [(0, "RS")]),
    ("NEEDS_COLOR", "", ["W R1", "Y1"], "R5", [(0, "W")]),
    ("NEEDS_SEAT", "seven_zero", ["R7 R1", "Y1"], "R5", [(0, "R7@0")]),
    ("SWAP_DISABLED", "", ["R7 R1", "Y1"], "R5", [(0, "R7@1")]),
    ("SWAP_WITH_LAST_CARD", "seven_zero", ["R7", "Y1"], "R5", [(0, "R7@1")]),
    ("OUT_OF_TURN", "", ["R1", "R5"], "R5", [(1, "R5")]),
    ("CHALLENGE_OUT_OF_TURN", "", ["R1", "Y1"], "R5", [(1, "challenge")]),
    ("JUMP_WITH_WILD", "jump_in", ["R1", "W"], "R5", [(1, "W:G")]),
    ("JUMP_WITHOUT_TWIN", "jump_in", ["R1", "R2"], "R5", [(1, "R2")]),
    ("JUMP_TOO_LATE", "jump_in", ["R1", "R5"], "R5", [(1, "R5")]),
    ("NO_COLOR_TO_NAME", "", ["R1", "Y1"], "R5", [(0, "color:G")]),
    ("NOTHING_TO_ACCEPT", "", ["R1", "Y1"], "R5", [(0, "accept")]),
    ("NOTHING_TO_CHALLENGE", "", ["R1", "Y1"], "R5", [(0, "challenge")]),
    ("MUST_NAME_COLOR", "", ["R1", "Y1"], "W", [(0, "R1")]),
    ("NOT_CHALLENGEABLE", "stacking", ["RD R1", "Y1"], "R5", [(0, "RD"), (1, "challenge")]),
    ("WILD_FOUR_PENDING", "", ["W4 R1", "Y1"], "R5", [(0, "W4:Y"), (1, "Y1")]),
    ("WILD_FOUR_PENDING_STACKABLE", "stacking", ["W4 R1", "Y1"], "R5", [(0, "W4:Y"), (1, "Y1")]),
    ("DRAW_TWO_PENDING", "stacking", ["RD R1", "Y1"], "R5", [(0, "RD"), (1, "draw")]),
    (
        "DRAW_TWO_PENDING_FOUR_STACKABLE",
        "stacking four_on_two",
        ["RD R1", "Y1"],
        "R5",
        [(0, "RD"), (1, "draw")],
    ),
    ("CALLS_DISABLED", "uno_penalty=0", ["R1 R2", "Y1"], "R5", [(0, "R1"), (1, "catch")]),
    (
        "CHALLENGES_DISABLED",
        "wild_four=free",
        ["W4 R1", "Y1"],
        "R5",
        [(0, "W4:Y"), (1, "challenge")],
    ),
    ("CATCH_PARTNER", "partners", ["R1 R2", "Y1", "Y2", "Y3"], "R5", [(0, "R1"), (2, "catch")]),
    ("BLUFF_FORBIDDEN", "wild_four=honest", ["W4 R1", "Y1"], "R5", [(0, "W4:Y")]),
    (
        "BLUFF_FORBIDDEN",
        "wild_four=honest stacking",
        ["W4 G1", "W4 Y1"],
        "R5",
        [(0, "W4:Y"), (1, "W4:B")],
    ),
    ("MULTIPLES_DISABLED", "", ["R1 G1", "Y1"], "R5", [(0, "R1+")]),
    ("MULTIPLE_OF_ACTION_CARD", "multiples", ["RS GS", "Y1"], "R5", [(0, "RS+")]),
    (
        "MULTIPLE_OUT_OF_TURN",
        "multiples jump_in",
        ["R1 R1 G1", "Y1"],
        "R5",
        [(0, "R1"), (0, "R1+")],
    ),
    ("MULTIPLE_OF_DRAWN_CARD", "multiples", ["G9", "Y1"], "R5", [(0, "draw"), (0, "R9+")]),
    ("MULTIPLE_WITHOUT_SECOND_CARD", "multiples", ["R1 R2", "Y1"], "R5", [(0, "R1+")]),
    ("MULTIPLE_WITH_SWAP", "multiples seven_zero", ["R7 G7 G1", "Y1"], "R5", [(0, "R7@1+")]),
    ("JUMP_DURING_MULTIPLE", "multiples jump_in", ["R1 G1", "R1"], "R5", [(0, "R1+"), (1, "R1")]),
    ("MUST_CONTINUE", "multiples", ["R1 G1 R2", "Y1"], "R5", [(0, "R1+"), (0, "R2")]),
    (
        "CHALLENGE_AFTER_DEFLECTION",
        "stacking deflect",
        ["W4 R1", "YS Y1"],
        "R5",
        [(0, "W4:Y"), (1, "YS"), (0, "challenge")],
    ),
    ("PENALTY_PENDING", "stacking deflect", ["RD R1", "Y1"], "R5", [(0, "RD"), (1, "draw")]),
    ("DRAWN_CARD_FORCED", "force_play", ["G1", "Y1"], "R5", [(0, "draw"), (0, "pass")]),
    ("DRAWN_CARD_PLAYABLE", "", ["G1", "Y1"], "R5", [(0, "draw"), (0, "G1")]),
    ("DRAWN_CARD_UNPLAYABLE", "", ["G1", "Y1"], "B5", [(0, "draw"), (0, "R9")]),
    ("NO_MATCH", "", ["G1", "Y1"], "R5", [(0, "G1")]),
    ("NO_MATCH_ON_WILD", "", ["G1", "Y1"], "W", [(0, "color:R"), (0, "G1")]),
    ("PASS_WITH_PLAYABLE_CARD", "", ["R1", "Y1"], "R5", [(0, "pass")]),
    ("PASS_BEFORE_DRAW", "", ["G1", "Y1"], "R5", [(0, "pass")]),
    ("DRAW_WITH_PLAYABLE_CARD", "", ["R1", "Y1"], "R5", [(0, "draw")]),
    ("EMPTY_PILES_MUST_PLAY", "", ["G1", "*"], "R5", [(0, "draw"), (0, "pass"), (1, "draw")]),
    (
        "EMPTY_PILES_MUST_PASS",
        "draw_by_choice",
        ["*", "G1"],
        "R5",
        [(0, "draw"), (0, "pass"), (1, "draw")],
    ),
]


def get_reason(state, seat, action):
    legal_masks = get_legal_masks(state, seat)
    return get_illegal_reason(get_public_state(state), seat, state.held[seat], legal_masks, action)


@pytest.mark.parametrize(("expected_name", "option_names", "hands", "top", "actions"), REASON_CASES)
def test_illegal_action_has_expected_reason(expected_name, option_names, hands, top, actions):
    rules = Rules.from_names(option_names.split())
    game = Round.arrange(hands, top=top, draw="R9", rules=rules, seed=1)
    *legal_actions, (seat, notation) = actions
    for legal_action in legal_actions:
        game.act(*legal_action)
    assert get_reason(game.state, seat, Action(notation).code) is IllegalReason[expected_name]


def test_cases_cover_every_reason():
    assert {case[0] for case in REASON_CASES} | {"MALFORMED"} == set(IllegalReason.__members__)


@pytest.mark.parametrize(
    "action", [-1, MOVE_COUNT, ACTION_CODE_COUNT, DRAW | UNO_CALL_FLAG, with_choice(DRAW, 0)]
)
def test_integer_that_encodes_no_action_is_malformed(action):
    state = Round.arrange(["G1", "Y1"], top="R5").state
    assert get_reason(state, 0, action) is IllegalReason.MALFORMED


def test_spectator_is_not_mistaken_for_uncalled_seat():
    public_state = get_public_state(Round(seed=1).state)
    assert (
        get_illegal_reason(public_state, NOBODY, 0, (0, 0, 0), CATCH)
        is IllegalReason.NOBODY_TO_CATCH
    )


@pytest.mark.parametrize("seed", range(100))
def test_reason_is_none_exactly_when_action_is_accepted(seed):
    rng = random.Random(seed)
    game = Round(*draw_table(rng), seed=seed)
    for seat, next_action in play_random_actions(game, rng, max_actions=100):
        legal_codes = [action.code for action in game.legal(seat)]
        other_codes = [
            next_action.code,
            next_action.code ^ MULTIPLE_FLAG,
            with_choice(get_move(rng.choice(legal_codes)), rng.randrange(-1, MAX_PLAYERS)),
            rng.randrange(-MOVE_COUNT, ACTION_CODE_COUNT + MOVE_COUNT),
            *rng.sample(range(MOVE_COUNT), 4),
        ]
        for acting_seat in (seat, rng.randrange(game.players)):
            for action in legal_codes + other_codes:
                event_count, _, _ = try_apply_action(game.state.copy(), acting_seat, action)
                reason = get_reason(game.state, acting_seat, action)
                assert (reason is None) == (event_count > 0), (game, acting_seat, action, reason)
