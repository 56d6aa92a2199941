"""A small network that scores each legal action, for train_policy.py and trained_bot.py.

Its inputs are relative to the action's own colour and face. So what it learns about one card holds
for all of them, and it needs far fewer rounds than a network over the whole observation.
"""

import numpy as np

from wildfour import Action, Card, Color, envs

WEIGHTS_PATH = "policy.npz"
LAYOUT = envs.EnvLayout(player_count=2)
FIELDS = LAYOUT.fields

FACES = [*dict.fromkeys(card.face for card in Card)]
KINDS = ["number", *FACES[10:], "draw", "pass", "accept", "challenge", "color", "decline"]
STATE_FEATURE_COUNT = 12
ACTION_FEATURE_COUNT = STATE_FEATURE_COUNT + len(KINDS) + 8


def encode_one_hot(values, choices):
    return np.array([[value == choice for choice in choices] for value in values], np.float32)


def parse_action(name):
    """Return the kind of an action, the colour that it leaves in force, and its face."""
    if name == "decline":
        return name, None, None
    action = Action(name.partition("@")[0])
    if not (card := action.card):
        return action.kind, action.color, None
    return "number" if card.face.isdigit() else card.face, action.color or card.color, card.face


CARD_COLORS = encode_one_hot([card.color for card in Card], Color)
CARD_FACES = encode_one_hot([card.face for card in Card], FACES)
IS_ACTION_CARD = CARD_FACES[:, 10:].sum(axis=1)
PARSED_ACTIONS = [parse_action(name) for name in LAYOUT.actions]
ACTION_KINDS = encode_one_hot([kind for kind, _, _ in PARSED_ACTIONS], KINDS)
ACTION_COLORS = encode_one_hot([color for _, color, _ in PARSED_ACTIONS], Color)
ACTION_FACES = encode_one_hot([face for _, _, face in PARSED_ACTIONS], FACES)


def describe_states(observations):
    """Return the features of each observation that do not depend on the action."""
    hands, sizes = (
        observations[:, FIELDS["hand"]].astype(np.float32),
        observations[:, FIELDS["sizes"]],
    )
    matching_counts = (hands @ CARD_COLORS * observations[:, FIELDS["color"]]).sum(axis=1)
    columns = [
        np.ones(len(hands)),
        np.sqrt(sizes) - 2,
        1 / np.maximum(sizes, 1),
        (hands @ CARD_FACES)[:, 10:],
        matching_counts > 0,
        observations[:, FIELDS["pending"]] / 4,
    ]
    return np.column_stack(columns).astype(np.float32)


def describe_actions(observations, masks):
    """Return the row, the index and the features of every legal action."""
    rows, actions = masks.nonzero()
    hands, discards, colors, lacks = (
        observations[:, FIELDS[name]].astype(np.float32)
        for name in ("hand", "discards", "color", "lacks")
    )
    opponent_lacks = lacks[:, 19:] / np.maximum(observations[:, FIELDS["sizes"]][:, 1:], 1)
    by_color = [
        hands @ CARD_COLORS / 2,
        hands * IS_ACTION_CARD @ CARD_COLORS,
        discards @ CARD_COLORS / 10,
        opponent_lacks[:, :4],
        colors,
    ]
    by_face = [hands @ CARD_FACES, discards @ CARD_FACES / 4, opponent_lacks[:, 4:]]
    columns = [
        describe_states(observations)[rows],
        ACTION_KINDS[actions],
        np.einsum("frc,rc->rf", np.array(by_color)[:, rows], ACTION_COLORS[actions]),
        np.einsum("frc,rc->rf", np.array(by_face)[:, rows], ACTION_FACES[actions]),
    ]
    return rows, actions, np.hstack(columns)


def run_network(weights, features):
    return np.maximum(features @ weights["hidden"], 0) @ weights["output"]


def choose_best(masks, scores):
    """Return each row's action with the highest of `scores`, which has one per legal action."""
    all_scores = np.full(masks.shape, -np.inf, np.float32)
    all_scores[masks != 0] = scores
    return all_scores.argmax(axis=1)
