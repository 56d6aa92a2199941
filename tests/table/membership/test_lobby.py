import pytest
from support.tabletop import TableHarness, deal_arranged

from wildfour.protocol import messages, requests
from wildfour.protocol.settings import TableSettings


def get_names(players):
    return [player.name for player in players]


def test_start_requires_agreement_of_every_person():
    harness = TableHarness("person person person easy")
    ann, ben, cy = harness.people
    assert ann.room.cannot_start == "Waiting for Ben and Cy to agree."
    ben.agree()
    assert ann.request(requests.Start) == "cannot_start"
    cy.agree()
    assert ben.request(requests.Start) == "not_host"
    assert ann.request(requests.Start) == "ack"
    assert cy.room.stage == "playing"
    assert [len(person.hand) >= 7 for person in harness.people] == [True] * 3


def test_seat_count_limits_are_enforced():
    assert TableHarness("person").host.request(requests.Start) == "cannot_start"
    harness = TableHarness("person" + " easy" * 9)
    assert harness.host.request(requests.AddBot) == "table_full"
    eleventh = harness.add_guest("Kit")
    assert get_names(eleventh.room.watchers) == ["Kit"]
    assert eleventh.request(requests.Sit, eleventh.id) == "table_full"


@pytest.mark.parametrize(
    "change",
    [
        (requests.Configure, TableSettings(rules=("jump_in",))),
        (requests.Configure, TableSettings(target=None)),
        (requests.Configure, TableSettings(timer=30)),
        (requests.AddBot, "hard"),
        (requests.SetLevel, 3, "hard"),
        (requests.Remove, 3),
    ],
)
def test_change_invalidates_stored_and_in_flight_agreements(change):
    harness = TableHarness("person person easy")
    ann, ben = harness.people
    old_revision = ben.room.revision
    ben.agree()
    assert ben.request(*change) == "not_host"
    assert ann.request(*change) == "ack"
    assert not ben.room.seats[1].ready
    assert ben.request(requests.Agree, old_revision) == "stale"
    assert ann.request(requests.Start) == "cannot_start"


def test_equivalent_settings_keep_agreements():
    harness = TableHarness(rules="stacking jump_in")
    ann, ben = harness.people
    ben.agree()
    assert (
        ann.request(requests.Configure, TableSettings(("Jump-In", "stacking", "stacking"))) == "ack"
    )
    assert ann.room.cannot_start is None


@pytest.mark.parametrize("rules", [("four_on_two",), ("no_such_rule",)])
def test_invalid_rules_are_rejected(rules):
    assert TableHarness().host.request(requests.Configure, TableSettings(rules)) == "bad_settings"


def test_rulebook_is_resent_when_settings_change():
    harness = TableHarness()
    harness.host.request(requests.Configure, TableSettings(("stacking",), 200))
    before, after = (
        str(rulebook) for rulebook in harness.people[1].get_messages(messages.Rulebook)
    )
    assert "Penalties do not stack" in before and "first to 500" in before
    assert "House rule: Stacking" in after and "first to 200" in after


@pytest.mark.parametrize("name", ["", "  ", "x" * 25, "a\x00b", "\u202eeve", " ann "])
def test_invalid_or_duplicate_name_is_rejected(name):
    harness = TableHarness()
    assert harness.add_guest().request(requests.Join, name) == "bad_name"
    assert get_names(harness.host.room.seats) == ["Ann", "Ben"]


@pytest.mark.parametrize(
    "name", ["<b>Zoë</b>", "おばあちゃん", "سارة", "👵🏽", "'); DROP--", "Pip"]
)
def test_name_in_any_script_is_preserved(name):
    harness = TableHarness("person")
    harness.add_guest(f" {name} ")
    harness.host.request(requests.AddBot)
    harness.restart()
    harness.host.connect()
    assert harness.host.room.seats[1].name == name != harness.host.room.seats[2].name


def test_request_for_another_player_is_rejected():
    harness = TableHarness()
    ann, ben = harness.people
    for request in (
        (requests.Rename, ben.id, "Fool"),
        (requests.Sit, ben.id, False),
        (requests.Emote, ben.id, "wow"),
    ):
        assert ann.request(*request) == "not_yours"
    assert (
        ben.request(requests.Remove, ann.id) == ben.request(requests.MakeHost, ben.id) == "not_host"
    )
    assert harness.add_guest().agree() == "not_yours"


def test_away_person_with_agreement_is_dealt_in():
    harness = TableHarness("person person easy")
    ann, ben = harness.people
    ben.agree()
    ben.disconnect()
    assert ann.room.seats[1].away
    assert ann.request(requests.Start) == "ack"
    ben.connect()  # As when a phone wakes from sleep.
    assert ben.seat == 1


def test_away_person_without_agreement_is_unseated():
    harness = TableHarness("person person easy")
    ann, ben = harness.people
    ben.disconnect()
    assert ann.request(requests.Start) == "ack"
    ben.connect()
    assert (get_names(ben.room.watchers), ben.hand, len(ben.game.counts)) == (["Ben"], [], 2)


def test_lobby_requests_are_rejected_during_round():
    harness = TableHarness("person person easy").deal()
    ann, entry_count = harness.host, len(harness.stored_entries)
    for request in [
        (requests.Configure, TableSettings(("stacking",))),
        (requests.AddBot, "easy"),
        (requests.SetLevel, 3, "hard"),
        (requests.Remove, 3),
        (requests.Sit, ann.id, False),
        (requests.Rename, ann.id, "Anna"),
        (requests.Start,),
        (requests.Rematch,),
    ]:
        assert ann.request(*request) == "wrong_stage"
    assert len(harness.stored_entries) == entry_count


def test_late_joiner_watches_and_is_seated_at_rematch():
    harness, ann, ben = deal_arranged(["R1", "G2 G3"], target=None)
    cy = harness.add_guest("Cy")
    assert [(view.seat, view.hand, view.legal) for view in cy.update.views] == [(None, (), ())]
    assert cy.request(requests.Act, 0, "R1", cy.game.moment) == "not_yours"
    ann.act("R1")
    assert (cy.room.stage, cy.game.result.match_winner) == ("match_over", 0)
    assert ben.request(requests.Rematch) == "ack"
    assert (cy.room.stage, cy.game, get_names(cy.room.seats)) == (
        "lobby",
        None,
        ["Ann", "Ben", "Cy"],
    )
    assert ann.room.cannot_start == "Waiting for Ben and Cy to agree."


def test_first_view_of_shared_device_has_no_hand():
    harness = TableHarness("person easy")
    shared = harness.host
    shared.request(requests.Join, "Ben")
    harness.deal()
    spectator_view, *own_views = shared.update.views
    assert (spectator_view.seat, spectator_view.hand) == (None, ())
    assert not any("dealt" in (narrated.text or "") for narrated in spectator_view.events)
    assert [
        (view.seat, tuple(hand_card.card for hand_card in view.hand)) for view in own_views
    ] == [(seat, harness.round.hand(seat)) for seat in (0, 2)]
    assert not shared.room.hints


def test_emotes_are_broadcast_and_rate_limited():
    harness = TableHarness()
    ann, ben = harness.people
    assert [ann.request(requests.Emote, ann.id, "wow") for _ in range(2)] == ["ack", "too_fast"]
    harness.advance_clock(1)
    ann.request(requests.Emote, ann.id, "oops")
    assert ben.get_messages(messages.Emoted) == [
        messages.Emoted(ann.id, "wow"),
        messages.Emoted(ann.id, "oops"),
    ]


def test_roster_change_count_is_limited(monkeypatch):
    monkeypatch.setattr("wildfour.table.control.membership_controller.MAX_ROSTER_CHANGES", 2)
    harness = TableHarness("person easy easy")
    harness.restart()
    harness.host.connect()
    assert (
        harness.host.request(requests.AddBot) == "too_many"
        and harness.host.request(requests.Start) == "ack"
    )


def test_stored_bot_spec_must_be_level():
    harness = TableHarness("person easy")
    harness.stored_entries = [
        entry.replace(b'"easy"', b'"bot.py:Bot"') for entry in harness.stored_entries
    ]
    with pytest.raises(ValueError, match="damaged"):
        harness.restart()
    with pytest.raises(KeyError):
        harness.dependencies.make_bot(1, "bot.py:Bot", 0)
