"""Every frame that one client receives in a match is checked against the match's records."""

import base64
import json
import random
import re

import pytest
from support.option_sets import draw_rules
from support.remote import RemoteClient, create_table, http_request, start_with_guests
from support.serving import serve_in_thread

from wildfour import Card, Match
from wildfour.game import events
from wildfour.game.event_decoding import decode_segment

CARDS_BY_LABEL = {card.label: card for card in Card if card.color}
CARD_PATTERN = re.compile(rf"\b(?:{'|'.join([*CARDS_BY_LABEL, *Card])})\b")
HOUSE_RULES = ["stacking", "seven_zero", "jump_in", "draw_to_match", "four_on_two"]
RANDOM_RULES = [draw_rules(random.Random(seed), players=4).names for seed in (0, 11, 34)]
WRONG_HAND = "another seat's hand"


def play_match(url, rules, seat):
    """Return the observer, which keeps reconnecting, the other clients, replay ids and records."""
    rng = random.Random(1)
    target = None if rules in RANDOM_RULES else 200  # Some sets make a match very long.
    host = create_table(url, bots=["easy"], settings={"rules": rules, "target": target})
    clients = start_with_guests(host, "Ben", "Cy")
    observer = RemoteClient(host.link) if seat is None else clients[1]
    while host.update["room"]["stage"] != "match_over":
        client = rng.choice(clients)
        client.request("ping")
        if client.update["room"]["stage"] == "round_over":
            client.request("ready")
        elif fields := client.choose_action(rng):
            client.request("act", **fields)
        if rng.random() < 0.05:
            observer.connect(since=rng.choice([0, observer.update["seq"]]))
            observer.request("ask_hint")
            observer.request("act", seat=0, action="draw", moment=observer.update["game"]["moment"])
        observer.request("ping")
    replay_ids = [summary["replay"] for summary in host.update["game"]["result"]["rounds"]]
    records = [
        http_request("GET", f"{url}/r/{replay_id}/record.jsonl").text for replay_id in replay_ids
    ]
    return observer, [client for client in clients if client is not observer], replay_ids, records


def list_visible_states(record, seat):
    """Return the hand, top card and revealed cards of `seat` after the deal and each action."""
    states = []
    for match in Match.replay(record):
        game, revealed_cards = match.round, set()
        for event in decode_segment(game.latest_segment):
            if isinstance(event, events.Played | events.TurnedUp | events.PutBack):
                revealed_cards.add(event.card)
            elif isinstance(event, events.Challenged) and event.seat == seat:
                revealed_cards.update(event.shown)
            elif isinstance(event, events.LeftWith) or (
                hasattr(event, "cards") and event.seat == seat
            ):
                revealed_cards.update(event.cards)
        hand = [] if seat is None else list(game.hand(seat))
        states.append({"hand": hand, "top": game.top, "revealed": revealed_cards})
    return states


def map_seqs_to_action_indices(host):
    """`host` received every update, and only those of a deal or an action have events."""
    action_indices, action_index = {}, 0
    for update in map(json.loads, host.received_frames):
        if update["type"] == "update" and update["game"]:
            if narrated_events := update["views"][0]["events"]:
                is_deal = narrated_events[0]["event"]["type"] == "RoundStarted"
                action_index = 0 if is_deal else action_index + 1
            action_indices[update["seq"]] = action_index
    return action_indices


def find_leaks(frames, seat, other_clients, replay_ids, records):
    """Yield each card, secret, replay id or token in `frames` that `seat` must not know yet."""
    states_by_round = [list_visible_states(record, seat) for record in records]
    action_indices = map_seqs_to_action_indices(other_clients[0])
    secrets = [bytes.fromhex(json.loads(record.splitlines()[1])["secret"]) for record in records]
    other_tokens = [client.token for client in other_clients]
    finished_round_count = 0
    for frame in frames:
        message = json.loads(frame)
        allowed_cards = set()
        if message["type"] == "welcome":
            del message["texts"]["cards"]  # The whole deck, which is the same at every table.
        elif game := message.get("game"):
            finished_round_count = game["round"] - (game["result"] is None)
            states, index = states_by_round[game["round"] - 1], action_indices[message["seq"]]
            [view] = message["views"]
            if [item["card"] for item in view["hand"]] != states[index]["hand"]:
                yield WRONG_HAND
            allowed_cards = {states[index]["top"], *states[index]["hand"]}
            for state in states[0 if message["catch_up"] else index : index + 1]:
                allowed_cards |= state["revealed"]
            if game["pending"] and game["turn"] == seat:
                # `why_not` lists the answers to a penalty, which the colour in force determines.
                allowed_cards |= {game["color"] + face for face in "SRD"}
            if game["result"]:
                allowed_cards |= states[-1]["revealed"]
        card_names = CARD_PATTERN.findall(json.dumps(message))
        yield from {CARDS_BY_LABEL.get(name, name) for name in card_names} - allowed_cards
        encoded_secrets = [
            encoding
            for secret in secrets[finished_round_count:]
            for encoding in (secret.hex(), base64.b64encode(secret).decode())
        ]
        for hidden_value in (*encoded_secrets, *replay_ids[finished_round_count:], *other_tokens):
            if hidden_value in frame:
                yield hidden_value


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "seat"),
    [([], 2), (HOUSE_RULES, 2), (HOUSE_RULES, None), *((rules, 2) for rules in RANDOM_RULES)],
)
def test_no_frame_contains_hidden_information(url, rules, seat):
    observer, other_clients, replay_ids, records = play_match(url, rules, seat)
    host = other_clients[0]
    assert sum('"catch_up":true' in frame for frame in observer.received_frames) > 1
    leaks = list(find_leaks(observer.received_frames, seat, other_clients, replay_ids, records))
    assert leaks == []
    # Positive control: the same search flags the frames of another seat.
    host_leaks = set(find_leaks(host.received_frames, seat, other_clients, replay_ids, records))
    assert {WRONG_HAND, host.token} < host_leaks and host_leaks & set(Card)


def test_database_is_private_and_contains_no_token(tmp_path):
    with serve_in_thread(tmp_path) as url:
        clients = start_with_guests(create_table(url), "Ben")
    content = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert b"Ben" in content and not any(client.token.encode() in content for client in clients)
    assert {path.stat().st_mode & 0o077 for path in tmp_path.iterdir()} == {0}
