"""Messages from a newer server lose only their unknown parts."""

import json

import msgspec
import pytest

from wildfour.terminal.transport.decoding import decode_message

pytestmark = pytest.mark.anyio


def add_unknown_fields(value):
    if isinstance(value, dict):
        return {"future": 1} | {key: add_unknown_fields(item) for key, item in value.items()}
    return [add_unknown_fields(item) for item in value] if isinstance(value, list) else value


async def test_unknown_fields_events_and_literals_are_ignored(create_arranged_transport):
    transport = create_arranged_transport("R1 G2 W", "Y1 Y2", top=None, draw="R7")
    async with transport.connect():
        welcome, _rulebook, update = [await transport.receive() for _ in range(3)]
    assert update.views[0].events and update.views[0].legal

    newer_message = add_unknown_fields(json.loads(msgspec.json.encode(update)))
    view = newer_message["views"][0]
    view["events"].insert(0, {"event": {"type": "Sneezed", "seat": 0}, "text": "You sneeze."})
    view["legal"].append(view["legal"][0] | {"action": "wink", "kind": "wink"})
    newer_message["game"]["countdown"] = {"reason": "lunch", "left_ms": 1, "total_ms": 1}
    assert decode_message(json.dumps(newer_message)) == update

    newer_message = json.loads(msgspec.json.encode(welcome))
    newer_message["texts"]["emotes"]["shrug"] = "Shrug"
    assert decode_message(json.dumps(newer_message)) == welcome


@pytest.mark.parametrize("frame", ['{"type": "fireworks"}', '{"type": "ack"}', "[]", "{", "3"])
def test_unknown_or_malformed_message_is_ignored(frame):
    assert decode_message(frame) is None
