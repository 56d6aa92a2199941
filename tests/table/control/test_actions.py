import pytest
from support.tabletop import TableHarness, deal_arranged

from wildfour import Match
from wildfour.game import events
from wildfour.game.seeds import hash_secret
from wildfour.protocol import messages, requests


def test_view_has_legal_actions_reasons_and_bluff_warning():
    _, ann, ben = deal_arranged(["W4 B3 R7", "G1"], rules="seven_zero")
    assert ann.view.hand == (
        messages.HandCard("R7", None),
        messages.HandCard("B3", "Blue 3 does not go on Red 5: play a red card, a 5 or a wild."),
        messages.HandCard("W4", None),
    )
    assert ann.view.legal[:2] == (
        messages.LegalAction(
            "R7@1", "play", "R7", None, 1, needs_call=True
        ),  # The swap leaves one card.
        messages.LegalAction("W4:R", "play", "W4", "R", None, needs_call=False),
    )
    assert "You hold a red card" in ann.view.bluff_warning
    assert (ben.view.legal, ben.view.bluff_warning) == ((), None)


def test_illegal_action_returns_code_and_is_not_broadcast_or_stored():
    harness, ann, ben = deal_arranged(["B3 R7 R8", "R1 G1"])
    message_count, entry_count = len(ben.received), len(harness.stored_entries)
    assert [ann.act(text) for text in ("B3", "G1", "draw", "dance", "catch")] == [
        "no_match",
        "not_in_hand",
        "must_play",
        "bad_notation",
        "nobody_to_catch",
    ]
    assert [ann.request(requests.Act, seat, "R1", ann.game.moment) for seat in (1, -1, 9)] == [
        "not_yours"
    ] * 3
    assert (len(ben.received), len(harness.stored_entries)) == (message_count, entry_count)
    assert ann.act(" Red 7 ") == "ack"


def test_duplicate_action_for_same_moment_is_stale():
    _, ann, _ = deal_arranged(["RS RS R1 R2", "G1"])
    moment = ann.game.moment
    assert [ann.act("RS", moment=moment) for _ in range(2)] == ["ack", "stale"]
    assert ann.hand == ["R1", "R2", "RS"]


def test_retried_request_is_idempotent_across_restart():
    harness, ann, _ = deal_arranged(["RS RS R1 R2", "G1"])
    moment = ann.game.moment
    for _ in range(3):
        assert ann.act("RS", moment=moment, id="action id") == "ack"
        assert ann.request(requests.Join, "Cy", id="join id") == "ack"
        harness.restart()
        ann.connect()
    assert ann.hand == ["R1", "R2", "RS"] and len(ann.room.watchers) == 1


def test_retried_held_action_is_acknowledged_on_new_connection():
    harness, ann, ben = deal_arranged(["R1 R2", "R3 R4 R6"])
    ann.act("R1")
    assert ben.act("R3", id="held id") == "held"
    assert ben.act("R4") == "already_held"
    old_connection = ben.connection
    ben.disconnect()
    ben.connect()
    del harness.devices[old_connection]
    assert ben.act("R3", id="held id") == "held"
    harness.advance_clock(2)
    assert ben.get_response("held id") == "ack" and ben.hand == ["R4", "R6"]


def test_wild_color_and_call_are_applied_atomically():
    harness, ann, ben = deal_arranged(["W G1", "B1 B2"])
    previous_update = ben.update
    assert ann.act("W") == "needs_color"  # An open or cancelled picker sends even less.
    assert ben.act("catch") == "nobody_to_catch"
    assert ben.update is previous_update and ann.hand == ["G1", "W"] and harness.round.turn == 0
    assert ann.act("W:G!") == "ack"
    assert ben.act("catch") == "nobody_to_catch" and ben.game.hold_ms == 0


def test_challenged_hand_is_sent_once_and_only_to_challenger():
    harness, ann, ben, cy = deal_arranged(["W4 R1 G2", "B1 B2", "Y1 Y2"], draw="Y6 Y7 Y8 Y9")
    watcher = harness.add_guest()
    ann.act("W4:B")
    ben.act("challenge")
    ben.connect(since=ben.update.seq)
    ben.connect()
    assert [event.shown for _, event in ben.get_events(events.Challenged)] == [("R1", "G2"), None]
    assert "Green 2" not in str(ben.update)
    assert {event.cards for _, event in ben.get_events(events.Drew)} == {None}
    for other in (cy, watcher):
        assert "G2" not in str(other.get_messages(messages.Update)) and "Green 2" not in str(
            other.get_messages(messages.Update)
        )


def test_round_result_has_hands_points_and_scores():
    harness, ann, _, _ = deal_arranged(["RD", "W G9", "BS"], draw="Y1 Y2")
    watcher = harness.add_guest()
    ann.act("RD")
    result = watcher.game.result
    assert result.hands == ((), ("Y1", "Y2", "G9", "W"), ("BS",))
    assert (result.hand_points, result.points, watcher.game.scores) == ((0, 62, 20), 82, (82, 0, 0))


def test_secret_is_committed_before_deal_and_revealed_after_round():
    harness = TableHarness("person easy", timer=10, target=100_000, seed=None)
    committed_hash = harness.host.room.next_hash
    harness.deal()
    for round_number in (1, 2):
        assert harness.host.game.hash == committed_hash and len(harness.records) == round_number - 1
        while harness.host.game.result is None:
            harness.advance_clock(5)
        result = harness.host.game.result
        assert (
            hash_secret(bytes.fromhex(result.secret))
            == committed_hash
            != harness.host.room.next_hash
        )
        replayed = Match.from_record(harness.records[result.replay])
        assert (replayed.round.secret.hex(), len(replayed.rounds)) == (result.secret, 1)
        committed_hash = harness.host.room.next_hash
        harness.host.request(requests.Ready)


@pytest.mark.parametrize("get_choice", [lambda: 1 / 0, lambda: "Y9", lambda: None, lambda: 7])
def test_failing_bot_is_reported_and_replaced_by_stand_in(get_choice):
    class FailingBot:
        def choose(self, view):
            return get_choice()

    harness, ann = deal_arranged(
        ["G1 G2", "R1 B2 B3"], "person easy", turn=1, make_bot=lambda *_: FailingBot()
    )
    harness.advance_clock(4)
    assert ann.game.top == "R1" and ann.notices[-1].startswith("Pip failed")


def test_target_of_wild_draw_four_gets_challenge_tip():
    _, ann, ben = deal_arranged(["W4 G1 G2", "B1 B2"], top="R5")
    assert ann.act("W4:G") == "ack" and ann.view.challenge_tip is None
    assert ben.view.challenge_tip == (
        "Think Ann held a red card? Challenge! If you are wrong, you take 6."
    )
