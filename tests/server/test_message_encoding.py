"""Both delta decoders rebuild exactly the full updates, and deltas are small and leak nothing."""

import json
import random
import subprocess
from functools import cache
from itertools import cycle
from pathlib import Path

import pytest
from support.random_requests import run_random_table
from support.remote import RemoteClient, create_table, open_socket
from support.tabletop import TableHarness, deal_arranged

import wildfour
from wildfour.language import CODES, ENGLISH, language_for
from wildfour.protocol import messages
from wildfour.server.message_encoding import MessageEncoder
from wildfour.server.responses import get_json_encoder
from wildfour.terminal.transport.deltas import DeltaDecoder

SEEDS = range(8)
DECODER_URL = (Path(wildfour.__file__).parent / "web" / "net" / "deltas.js").as_uri()
# It also clears each update after use, as a page may modify what it receives.
NODE_SCRIPT = f"""
import {{ readFileSync }} from "node:fs";
import {{ createDeltaDecoder }} from "{DECODER_URL}";
const expandFrame = (decode, frame) => {{
  const message = decode(JSON.parse(frame));
  const text = JSON.stringify(message);
  for (const view of message.views ?? []) view.hand.length = view.legal.length = 0;
  return text;
}};
for (const frames of JSON.parse(readFileSync(0, "utf8"))) {{
  const decode = createDeltaDecoder();
  console.log(`[${{frames.map((frame) => expandFrame(decode, frame))}}]`);
}}
"""


def encode_frames(device, language=ENGLISH):
    encoder = MessageEncoder(language, uses_deltas=True)
    return [encoder.encode(message) for _, message in device.received]


@cache
def generate_connections(seed):
    """Return each connection's frames, and the messages of a protocol 1 client.

    Each reconnection changes the language.
    """
    languages, connections = cycle(map(language_for, CODES)), []
    for device in run_random_table(seed, step_count=1200):
        for _, message in device.received:
            if isinstance(message, messages.Welcome):
                language, frames, expected_messages = next(languages), [], []
                encoder = MessageEncoder(language, uses_deltas=True)
                connections.append((frames, expected_messages))
            frames.append(encoder.encode(message).decode())
            expected_messages.append(json.loads(get_json_encoder(language)(message)))
    return connections


def assert_same_messages(actual_messages, expected_messages):
    welcome, *later_messages = actual_messages
    assert welcome.pop("layouts")
    for actual, expected in zip([welcome, *later_messages], expected_messages, strict=True):
        # As text, so that `true` differs from `1`.
        assert json.dumps(actual, sort_keys=True) == json.dumps(expected, sort_keys=True)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_python_decoder_rebuilds_every_full_update(seed):
    for frames, expected_messages in generate_connections(seed):
        decoder = DeltaDecoder()
        actual_messages = [decoder.expand_message(json.loads(frame)) for frame in frames]
        assert_same_messages(actual_messages, expected_messages)


@pytest.mark.slow
def test_javascript_decoder_rebuilds_every_full_update():
    connections = [connection for seed in SEEDS for connection in generate_connections(seed)]
    command = ["node", "--input-type=module", "--eval", NODE_SCRIPT]
    frames_json = json.dumps([frames for frames, _ in connections]).encode()
    output = subprocess.run(command, input=frames_json, stdout=subprocess.PIPE, check=True).stdout
    for line, (_, expected_messages) in zip(output.splitlines(), connections, strict=True):
        assert_same_messages(json.loads(line), expected_messages)


@pytest.mark.slow
def test_generated_connections_cover_each_kind_of_delta():
    frames = [
        frame for seed in SEEDS for frames, _ in generate_connections(seed) for frame in frames
    ]
    deltas = [frame for frame in frames if frame.startswith('{"type":"delta"')]
    assert {len(json.loads(delta)["views"]) for delta in deltas} >= {0, 1, 3}
    expected_keys = "unset alerts claims nudge_ms last_round_ms last_match changes notices result"
    for key in [*expected_keys.split(), "countdown", "bluff_warning", "challenge_tip", "you"]:
        assert any(f'"{key}":' in delta for delta in deltas), key


@pytest.mark.parametrize("language", [*map(language_for, CODES)], ids=CODES)
def test_action_sends_under_1500_bytes_to_four_seats(language):
    harness, rng = TableHarness("person " * 4, target=None).deal(), random.Random(1)
    first_indexes = [len(person.received) for person in harness.people]
    first_seq = harness.table.log.seq
    while harness.table.log.stage == "playing":
        person = harness.people[harness.round.turn]
        person.act(rng.choice(person.view.legal).action)
        harness.advance_clock(4)
    byte_count = sum(
        len(frame) + 4  # The frame's header.
        for person, index in zip(harness.people, first_indexes, strict=True)
        for frame in encode_frames(person, language)[index:]
    )
    assert byte_count / (harness.table.log.seq - first_seq) < 1500


def test_encoder_knows_every_field_of_an_update():
    """If this fails, make `_build_delta` or `_build_view_delta` compare the new field."""
    leading_fields = "seq you room game views notices"
    view_fields = "seat events hand legal bluff_warning automatic challenge_tip prompt"
    assert " ".join(messages.Update.__struct_fields__[:6]) == leading_fields
    assert " ".join(messages.SeatView.__struct_fields__) == view_fields


def test_frames_do_not_depend_on_hidden_cards():
    def record_frames(hidden_hand, hidden_draws):
        hands = ["R1 R2 R3 G4", f"R6 {hidden_hand}", "R7 B1 B2"]
        harness, ann, ben, cy = deal_arranged(hands, draw=hidden_draws, rules="jump_in")
        spectator = harness.add_guest()
        for device, action in [(ann, "R1"), (ben, "R6"), (cy, "R7"), (ann, "R2"), (ben, "draw")]:
            assert device.act(action) == "ack"
        return [encode_frames(device)[1:] for device in (ann, cy, spectator, ben)]

    *other_frames, own_frames = record_frames("G8 G9", "Y0")
    *twin_other_frames, twin_own_frames = record_frames("BS YD", "G0")
    assert other_frames == twin_other_frames
    assert own_frames != twin_own_frames


def test_only_a_connection_that_opts_in_receives_deltas(url):
    host = create_table(url)
    with open_socket(host.link) as socket:
        socket.send(json.dumps({"type": "hello", "deltas": True}))
        decoder, full_client = DeltaDecoder(), RemoteClient(host.link)
        for _ in range(3):
            decoder.expand_message(json.loads(socket.recv()))
        assert host.request("add_bot") == "ack"
        delta = json.loads(socket.recv())
    assert delta["type"] == "delta" and "layouts" not in full_client.welcome
    assert decoder.expand_message(delta) == full_client.receive()
