import random

import pytest
from support.pads import NAMES, LocalPad

from wildfour.scorepad import pad_log, round_controller
from wildfour.scorepad.group_match import GroupMatchBuilder
from wildfour.scorepad.pad import ScorePad
from wildfour.scorepad.roster import GroupLink
from wildfour.table.dependencies import Dependencies

GROUP = GroupLink("group", "Family", "pad", {7: "Ann"})


@pytest.fixture
def pad():
    return LocalPad(NAMES[:2])


def test_equal_entries_for_one_round_give_one_round(pad):
    guest = pad.connect()
    form = {"seen_seq": guest.update["seq"], "number": 1}
    assert pad.host.add_round(1, {2: "7 skip"}, **form) == "stored"
    assert guest.add_round(1, {2: 27}, **form) == "duplicate"
    assert pad.host.add_round(1, {2: 27}, **form) == "duplicate"
    assert guest.add_round(1, {2: 27}) == "stored"
    assert guest.totals == [54, 0]


@pytest.mark.parametrize(
    ("resolution", "expected"), [("discard", [10, 0]), ("replace", [0, 7]), ("append", [10, 7])]
)
def test_different_entry_is_stored_until_it_is_resolved(pad, resolution, expected):
    guest = pad.connect()
    form = {"seen_seq": guest.update["seq"], "number": 1}
    pad.host.add_round(1, {2: 10})
    assert guest.add_round(2, {1: 7}, **form) == "conflict"
    pad.restart()
    [conflict] = pad.host.update["conflicts"]
    assert "Ben went out. Points left: Ann 7." in conflict["text"] and pad.host.totals == [10, 0]
    fields = {"conflict": conflict["id"], "resolution": resolution}
    assert [pad.host.request("resolve_conflict", **fields) for _ in range(2)] == ["ack", "stale"]
    assert pad.host.totals == expected and not pad.host.update["conflicts"]


def test_equal_entries_share_one_conflict(pad):
    form = {"seen_seq": pad.host.update["seq"], "number": 1}
    pad.host.add_round(1, {2: 10})
    outcomes = [pad.connect().add_round(2, {1: hand}, **form) for hand in (20, "skip")]
    assert outcomes == ["conflict"] * 2 and len(pad.host.update["conflicts"]) == 1


def test_correction_closes_only_the_conflict_that_it_equals(pad):
    form = {"seen_seq": pad.host.update["seq"], "number": 1}
    pad.host.add_round(1, {2: 10})
    for points in 20, 30:
        pad.connect().add_round(1, {2: points}, **form)
    pad.host.correct_round(0, 1, {2: 20})
    pad.restart()
    assert [conflict["hands"][0]["points"] for conflict in pad.host.update["conflicts"]] == [30]


def test_device_count_per_round_is_limited(pad, monkeypatch):
    monkeypatch.setattr(round_controller, "MAX_DEVICES_PER_ROUND", 2)
    form = {"seen_seq": pad.host.update["seq"], "number": 1}
    outcomes = [pad.connect().add_round(1, {2: 10}, **form) for _ in range(3)]
    assert outcomes == ["stored", "duplicate", "too_many"]


def test_offline_queue_keeps_the_rounds_that_nobody_else_entered(pad):
    guest = pad.connect()
    seen_seq = guest.update["seq"]
    pad.host.add_round(1, {2: 10})
    pad.host.request("add_players", names=["Cy"])
    outcomes = [guest.add_round(1, {2: 10}, seen_seq=seen_seq, number=n) for n in (1, 2, 3)]
    assert outcomes == ["duplicate", "stored", "stored"] and guest.totals == [30, 0, 0]


def test_entry_for_the_round_that_ended_the_match_is_reconciled(pad):
    form = {"seen_seq": pad.host.update["seq"], "number": 1}
    pad.host.add_round(1, {2: 500})
    assert pad.connect().add_round(1, {2: 50}, **form) == "conflict"


def test_concurrent_corrections_conflict(pad):
    pad.host.add_round(1, {2: 10})
    guest = pad.connect()
    form = {"seen_seq": guest.update["seq"], "round": guest.rounds[0]["id"]}
    assert [pad.host.correct_round(0, 1, {2: n}, **form) for n in (11, 12)] == ["stored"] * 2
    assert guest.correct_round(0, 1, {2: 12}, **form) == "duplicate"
    assert guest.correct_round(0, 1, {2: 13}, **form) == "conflict"
    assert guest.totals == [12, 0]


def test_resent_request_acts_once_after_many_requests_and_a_restart(pad):
    form = {"id": "first", "seen_seq": pad.host.update["seq"], "number": 1}
    pad.host.add_round(1, {2: 10}, **form)
    response = pad.host.last_message
    pad.host.request("undo_round", round=response["round"])
    for _ in range(50):
        pad.host.add_round(2, {1: 1})
    pad.restart()
    pad.host.add_round(1, {2: 10}, **form)
    assert pad.host.last_message == response and pad.host.totals == [0, 50]
    assert pad.connect().add_round(1, {2: 10}, id="first") == "stored"


def test_full_log_rejects_changes(pad, monkeypatch):
    monkeypatch.setattr(pad_log, "MAX_ENTRIES", len(pad.entries))
    assert pad.host.add_round(1, {2: 10}) == "too_many"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (b'"version":1', b'"version":2', "format version 2"),
        (b'"winner":1', b'"winner":7', "inconsistent"),
        (b'"seats"', b'"seat"', "damaged"),
    ],
)
def test_corrupt_or_newer_log_is_rejected(pad, old, new, expected):
    pad.host.add_round(1, {2: 10})
    with pytest.raises(ValueError, match=expected):
        ScorePad.restore([entry.replace(old, new) for entry in pad.entries], Dependencies())


def send_random_request(client, rng):
    update = client.update
    player = rng.choice(update["players"])["id"]
    round_id = rng.choice([0, update["last_undone"] or 0, *(old["id"] for old in client.rounds)])
    conflict_id = rng.choice([0, *(conflict["id"] for conflict in update["conflicts"])])
    hands = [
        {"player": seat, "points": rng.randrange(9)} for seat in update["seats"] if seat != player
    ]
    entry = {"seen_seq": update["seq"] - rng.choice([0, 0, 5]), "winner": player, "hands": hands}
    rules = rng.choice([[], ["partners"], ["scoring=lowest"], ["partners", "scoring=lowest"]])
    resolution = rng.choice(["discard", "replace", "append"])
    request_type, fields = rng.choice(
        [
            *[("add_round", {"number": len(client.rounds) + 1, **entry})] * 3,
            ("correct_round", {"round": round_id, **entry}),
            *[("undo_round", {"round": round_id, "undone": rng.random() < 0.8})] * 3,
            ("resolve_conflict", {"conflict": conflict_id, "resolution": resolution}),
            ("add_players", {"names": [str(rng.random())[:9] for _ in range(rng.randint(1, 2))]}),
            ("sit", {"player": player, "seated": rng.random() < 0.4}),
            ("order_seats", {"order": rng.sample(update["seats"], len(update["seats"]))}),
            ("rename", {"player": player, "name": str(rng.random())[:9]}),
            ("set_dealer", {"player": player}),
            ("configure", {"settings": {"rules": rules, "target": rng.choice([60, 500])}}),
            ("finish", {"finished": rng.random() < 0.3}),
        ]
    )
    client.request(request_type, **fields)


@pytest.mark.parametrize("seed", range(8))
def test_incremental_updates_equal_the_restored_state(seed):
    rng, pad = random.Random(seed), LocalPad(rules=["partners"] * (seed % 2), group=GROUP)
    clients = [pad.host, pad.connect()]
    for _ in range(150):
        send_random_request(rng.choice(clients), rng)
        totals = dict(enumerate(pad.host.totals, 1))
        if not pad.host.update["winners"]:
            assert all(
                totals[first] == totals[second] for first, second in pad.host.update["teams"]
            )
    pad.restart()
    assert pad.operations[-1].args == GroupMatchBuilder(pad.pad.log).build_operation().args
    assert pad.host.rounds == clients[0].rounds == clients[1].rounds
    assert pad.host.update | {"rounds": 0, "kept_round_count": 0} == (
        clients[0].update | {"rounds": 0, "kept_round_count": 0}
    )
