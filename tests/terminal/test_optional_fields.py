"""The clients work with a protocol 1 server that omits `Texts.options` and `SeatView.prompt`."""

import json

import msgspec
import pytest

from wildfour.table.config import TimingConfig
from wildfour.terminal.client import Client
from wildfour.terminal.transport.decoding import decode_message
from wildfour.terminal.transport.local import LocalTransport


@pytest.fixture(autouse=True)
def remove_optional_fields(monkeypatch):
    process_message = LocalTransport._process_message

    def process_without_optional_fields(transport, message):
        fields = json.loads(msgspec.json.encode(process_message(transport, message)))
        for name in ("options", "groups", "presets", "lengths"):
            fields.get("texts", {}).pop(name, None)
        for view in fields.get("views", ()):
            view.pop("prompt", None)
        return decode_message(json.dumps(fields))

    monkeypatch.setattr(LocalTransport, "_process_message", process_without_optional_fields)


def test_plain_client_lists_rules_and_legal_actions(run_plain_session):
    output = run_plain_session("r1", "R1 G2 G3", "Y1 Y2", rules=("stacking",))
    assert "House rules: Stacking." in output
    assert "You can play Red 1." in output and "You play Red 1." in output


@pytest.mark.slow
@pytest.mark.anyio
async def test_full_screen_client_shows_generic_prompt_and_buttons(
    create_arranged_transport, open_window
):
    timing = TimingConfig().scale_delays(0)
    transport = create_arranged_transport("G1 G2 G3", "W4 Y8 Y9", turn=1, timing=timing)
    async with open_window(transport, Client(transport)) as window:
        await window.wait_for("Your turn.")
        assert window.client.prompt_code is None
        await window.click_text("Accept 4")
        await window.wait_for_log("You accept the penalty.")
