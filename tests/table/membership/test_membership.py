import msgspec
import pytest
from support.tabletop import TableHarness, deal_arranged

from wildfour.language import language_for
from wildfour.protocol import messages, requests
from wildfour.table.broadcast.replay_frames import build_replay
from wildfour.table.state.presence import Connection
from wildfour.table.table import Table


def get_names(players):
    return [player.name for player in players]


def test_deal_excluding_guest_warns_host_and_alerts_guest():
    harness = TableHarness("person person easy")
    ann, ben = harness.people
    assert ann.room.deal_warning is None
    ben.disconnect()
    assert ann.room.deal_warning.startswith("Ben is away and has not agreed")
    ann.request(requests.Start)
    harness.restart()
    ben.connect()
    assert ben.alert_codes == ["watching_absent"]


def test_eleventh_person_gets_watching_full_alert():
    assert TableHarness("person" + " easy" * 9).add_guest("Kit").alert_codes == ["watching_full"]


def test_guest_removed_while_away_is_alerted_once():
    harness = TableHarness()
    ann, ben = harness.people
    ben.disconnect()
    ann.request(requests.Remove, ben.id)
    assert ann.notices[-1] == "The host has removed Ben."
    harness.restart()
    ben.connect(), ben.connect()
    assert [
        welcome.revoked and welcome.revoked.code for welcome in ben.get_messages(messages.Welcome)
    ] == [None, "removed", None]


def test_shared_device_is_alerted_when_its_member_is_removed():
    harness = TableHarness()
    ann, shared = harness.people
    shared.request(requests.Join, "Cy")
    shared.disconnect()
    ann.request(requests.Remove, shared.update.you[1])
    shared.connect()
    assert shared.update.alerts == (messages.Alert("removed", "The host has removed Cy."),)
    shared.agree()
    assert shared.alert_codes == []


def test_newcomers_need_approval_after_removal():
    harness = TableHarness("person person easy")
    ann, ben = harness.people
    ann.request(requests.Remove, ben.id)
    ben, cy = harness.add_guest("Ben"), harness.add_guest("Cy")
    assert ben.alert_codes == ["watching_approval"] and ann.room.cannot_start is None
    assert (
        ben.request(requests.Sit, ben.id, False)
        == ben.request(requests.Sit, ben.id)
        == "needs_approval"
    )
    assert cy.request(requests.Sit, ben.id) == "not_yours"
    assert ann.request(requests.Sit, cy.id) == "ack" and cy.alert_codes == []
    cy.agree(), ann.request(requests.Start), ann.request(requests.EndMatch)
    assert get_names(ann.room.watchers) == ["Ben"]


def test_leaving_or_removing_a_bot_does_not_restrict_newcomers():
    harness = TableHarness("person person easy")
    ann, ben = harness.people
    ben.request(requests.Remove, ben.id)
    ann.request(requests.Remove, ann.room.seats[1].id)
    assert get_names(harness.add_guest("Cy").room.seats) == ["Ann", "Cy"]


def test_rematch_seats_away_latecomer_but_not_voluntary_watcher():
    harness = TableHarness("person person person", target=None, timer=10)
    ann, ben, cy = harness.people
    cy.request(requests.Sit, cy.id, False)
    latecomer = harness.deal().add_guest("Di")
    assert (latecomer.alert_codes, cy.alert_codes) == (["watching_late"], [])
    latecomer.disconnect()
    while ann.room.stage != "match_over":
        harness.advance_clock(100)
    ben.request(requests.Rematch)
    assert (get_names(ann.room.seats), get_names(ann.room.watchers)) == (
        ["Ann", "Ben", "Di"],
        ["Cy"],
    )


@pytest.mark.parametrize("restart", [False, True])
def test_rematch_keeps_final_scores_for_others(restart):
    harness, ann, ben = deal_arranged(["R1", "G2 G3"], target=None)
    ann.act("R1")
    final_game = ann.game
    ben.request(requests.Rematch)
    if restart:
        harness.restart()
        ann.connect()
    assert [player.on_scores for player in ann.room.seats] == [True, False]
    assert ann.update.last_match.game == final_game
    assert get_names(ann.update.last_match.seats) == ["Ann", "Ben"]
    assert ann.request(requests.Rematch) == "ack" and not ann.room.seats[0].on_scores
    assert ann.update.last_match.game == final_game


def test_catch_up_lists_finished_rounds():
    _, ann, _ = deal_arranged(["R1", "G2"])
    ann.act("R1")
    rounds = ann.game.result.rounds
    ann.request(requests.Start)
    assert ann.update.rounds == ()
    ann.connect()
    assert ann.update.rounds == rounds != ()


INVISIBLE_NAMES = ["\u3164", "\uffa0\u115f", "\u2800", "\u200b\u2060", "\ufe0f", "\u0301"]
CONFUSABLE_NAMES = [
    "A\u200bnn",
    "An\u00adn",
    "Ann\u3164",
    "Ann \u2800",
    "\uff21nn",
    "\u0410nn",
    "Ann\ufe0f",
]


@pytest.mark.parametrize("name", INVISIBLE_NAMES + CONFUSABLE_NAMES, ids=ascii)
def test_invisible_or_confusable_name_is_rejected(name):
    harness = TableHarness()
    ben = harness.people[1]
    assert (
        harness.add_guest().request(requests.Join, name)
        == ben.request(requests.Rename, ben.id, name)
        == "bad_name"
    )


def test_emoji_sequences_and_all_scripts_are_kept_and_distinct():
    flags = [
        "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"
        for region in ("gbeng", "gbsct")
    ]
    names = [*flags, "👩\u200d🚀", "❤\ufe0f", "علی\u200cرضا", "श्री", "민수", "Anna", "Анна", "Ánn"]
    harness = TableHarness("person")
    for name in names:
        harness.add_guest(name)
    assert get_names(harness.host.room.seats + harness.host.room.watchers)[1:] == names


def test_stored_table_with_a_now_invalid_name_opens():
    harness = TableHarness().deal()
    harness.stored_entries = [
        entry.replace(b"Ben", "\u3164".encode()) for entry in harness.stored_entries
    ]
    harness.restart()
    harness.host.connect()
    assert get_names(harness.host.room.seats) == ["Ann", "\u3164"]


def test_unnamed_host_is_named_in_each_readers_language():
    harness = TableHarness("person easy", target=None, timer=10)
    harness.host.request(requests.Rename, harness.host.id, requests.NewTable().name)
    harness.deal()
    harness.restart()
    harness.host.connect()
    watcher = harness.add_guest()
    assert watcher.request(requests.Join, "Joueur") == "bad_name"
    while not harness.records:
        harness.advance_clock(100)
    [record] = harness.records.values()
    encode = msgspec.json.Encoder(enc_hook=language_for("fr").say).encode
    for message in (watcher.get_messages(messages.Update), build_replay(record)):
        assert b"Joueur" in encode(message) and b"Player" not in encode(message)
    assert watcher.room.seats[0].unnamed


def test_ordinary_update_has_no_optional_field():
    harness = TableHarness()
    table, connection = (
        Table.restore(harness.deal().stored_entries, harness.dependencies),
        Connection(),
    )
    table.connect(connection, requests.Hello(harness.host.token))
    update = msgspec.to_builtins(table.flush().messages[-1][1], enc_hook=str)
    assert set(update) == {"type", "seq", "you", "room", "game", "views", "notices", "catch_up"}
    assert set(update["room"]["seats"][0]) == {"id", "name", "bot", "away", "stand_in", "ready"}
    assert set(update["views"][0]["events"][0]) == {"event", "text"}
