import json
import random

import pytest
from support.remote import create_table, find_next_action, http_request, start_with_guests
from support.serving import ServerProcess

pytestmark = pytest.mark.slow


def remove_passes(actions):
    """The table passes automatically for a player with no other action."""
    return [(seat, action) for seat, action in actions if action != "pass"]


def test_sigkill_in_mid_round_neither_loses_nor_repeats_an_acknowledged_action(tmp_path):
    rng, acknowledged_actions = random.Random(1), []
    with ServerProcess(tmp_path) as server:
        host = create_table(server.url, settings={"target": None})
        clients = start_with_guests(host, "Ben", "Cy")
        while next_action := find_next_action(clients, rng):
            actor, fields = next_action
            if len(acknowledged_actions) == 4:  # Kill with a request in flight, and resend it.
                fields["id"] = actor.send("act", **fields)["id"]
                server.kill()
                server.start()
                for client in clients:
                    client.connect(since=client.update["seq"])
            assert actor.request("act", **fields) == "ack"
            acknowledged_actions.append((fields["seat"], fields["action"]))
            if len(acknowledged_actions) == 8:  # Kill immediately after an acknowledgement.
                seq = actor.update["seq"]
                server.kill()
                server.start()
                for client in clients:
                    client.connect()
                assert actor.update["seq"] >= seq
        replay_id = host.update["game"]["result"]["replay"]
        record = http_request("GET", f"{server.url}/r/{replay_id}/record.jsonl").text
    lines = map(json.loads, record.splitlines())
    recorded_actions = [(line["seat"], line["action"]) for line in lines if "action" in line]

    assert len(acknowledged_actions) > 8
    assert remove_passes(recorded_actions) == remove_passes(acknowledged_actions)
