"""The lobby under rule options: presets, targets, conflicts, teams and cleared agreements."""

import msgspec
import pytest
from support.tabletop import FakeDevice, TableHarness, deal_arranged

from wildfour.protocol import messages, requests
from wildfour.protocol.settings import TableSettings
from wildfour.table.broadcast.texts import get_texts
from wildfour.table.drivers.local import LocalTable


def configure(harness, rules="", target=500, timer=None):
    settings = TableSettings(tuple(rules.split()), target, timer)
    return harness.host.request(requests.Configure, settings)


def get_rulebook(device):
    return device.get_messages(messages.Rulebook)[-1]


def list_changes(device):
    return [(change.option, change.text) for change in device.update.changes]


def test_selecting_each_preset_reports_that_preset():
    harness = TableHarness(rules="scoring=rounds", target=3)
    assert get_rulebook(harness.host).preset is None
    for preset in get_texts().presets:
        assert configure(harness, " ".join(preset.rules), preset.target) == "ack"
        assert get_rulebook(harness.people[1]).preset == preset.name
        assert harness.host.room.settings.target == preset.target


def test_only_single_round_preset_depends_on_target():
    harness = TableHarness(target=None)
    assert get_rulebook(harness.host).preset == "official"
    configure(harness, "hand_size=5 uno_penalty=0 wild_four=free force_play", 500)
    assert get_rulebook(harness.host).preset is None


def test_rulebook_lists_non_default_options():
    assert get_rulebook(TableHarness().host).differences == ()
    harness = TableHarness(rules="hand_size=5 uno_penalty=2 stacking")
    differences = {item.option: item for item in get_rulebook(harness.host).differences}
    assert differences.keys() == {"stacking", "hand_size"}
    assert "5" in differences["hand_size"].title and "5" in differences["hand_size"].description


@pytest.mark.parametrize(
    ("old_rules", "old_target", "new_rules", "new_target", "expected_target"),
    [
        ("", 500, "scoring=rounds", 500, 3),
        ("", 50_000, "scoring=rounds", 50_000, 3),
        ("scoring=rounds", 5, "scoring=lowest", 5, 500),
        ("", 250, "scoring=lowest", 250, 250),
        ("", 500, "scoring=rounds", 5, 5),
        ("", None, "scoring=rounds", None, None),
    ],
)
def test_unchanged_target_follows_unit_of_scoring(
    old_rules, old_target, new_rules, new_target, expected_target
):
    harness = TableHarness(rules=old_rules, target=old_target)
    assert configure(harness, new_rules, new_target) == "ack"
    assert harness.host.room.settings.target == expected_target


@pytest.mark.parametrize(
    ("body", "expected_target"),
    [
        ("{}", 500),
        ('{"rules": ["scoring=rounds"]}', 3),
        ('{"rules": ["scoring=rounds"], "target": 500}', 500),
        ('{"rules": ["scoring=rounds"], "target": null}', None),
        ('{"rules": ["unknown"]}', 500),
    ],
)
def test_omitted_target_is_default_of_scoring(body, expected_target):
    assert msgspec.json.decode(body, type=TableSettings).target == expected_target


def test_target_choices_follow_scoring_and_include_current_target():
    rulebook = get_rulebook(TableHarness(target=300).host)
    assert [choice.target for choice in rulebook.targets] == [None, 100, 250, 300, 500]
    rulebook = get_rulebook(TableHarness(rules="scoring=rounds", target=1).host)
    titles = [choice.title for choice in rulebook.targets]
    assert titles == ["One round", "1 win", "2 wins", "3 wins", "5 wins"]
    assert rulebook.max_target == 1000 and "win 1 round" in rulebook.target_text


@pytest.mark.parametrize(
    ("rules", "target", "expected_text"),
    [("deflect", 500, "Stacking"), ("scoring=rounds", 1001, "counts rounds")],
)
def test_settings_impossible_for_any_seat_count_are_rejected(rules, target, expected_text):
    harness = TableHarness()
    assert configure(harness, rules, target) == "bad_settings"
    assert expected_text in harness.host.get_messages(messages.Error)[-1].message
    assert harness.host.room.settings == TableSettings()


@pytest.mark.parametrize(
    ("seat_count", "rules", "option", "expected_text"),
    [(5, "partners", "partners", "not 5"), (10, "hand_size=15", "hand_size", "9 or less")],
)
def test_conflict_is_shown_before_agreement_and_blocks_deal(
    seat_count, rules, option, expected_text
):
    harness = TableHarness("person person" + " easy" * (seat_count - 2))
    assert configure(harness, rules) == "ack"
    guest = harness.people[1]
    assert guest.room.conflict.option == option and expected_text in guest.room.conflict.text
    assert guest.room.cannot_start == guest.room.conflict.text and guest.room.teams == ()
    guest.agree()
    assert harness.host.request(requests.Start) == "cannot_start"
    harness.restart()
    assert FakeDevice(harness, guest.token).room.conflict == guest.room.conflict


def test_conflict_and_teams_follow_joins_and_leaves():
    harness = TableHarness("person person person", rules="partners")
    assert "not 3" in harness.host.room.conflict.text
    harness.add_guest("Di")
    assert (harness.host.room.conflict, harness.host.room.teams) == (None, ((0, 2), (1, 3)))
    ed = harness.add_guest("Ed")
    assert "not 5" in harness.host.room.conflict.text
    ed.request(requests.Sit, ed.id, False)
    assert harness.host.room.conflict is None


def test_conflict_and_teams_ignore_people_whom_deal_would_exclude():
    harness = TableHarness("person person easy easy easy", rules="partners")
    harness.people[1].disconnect()
    assert harness.host.room.teams == ((0, 3), (2, 4))
    assert harness.host.request(requests.Start) == "ack"
    assert harness.host.game.teams == ((0, 2), (1, 3)) and harness.host.room.teams == ()
    harness = TableHarness("person person easy easy", rules="partners")
    harness.people[1].disconnect()
    assert "not 3" in harness.host.room.conflict.text and "Ben" in harness.host.room.deal_warning
    assert harness.host.request(requests.Start) == "cannot_start"


def test_rematch_that_seats_latecomer_reports_conflict():
    harness, ann, *_ = deal_arranged(["R1", "G1", "G2", "G3"], rules="partners", target=None)
    harness.add_guest("Ed")
    ann.act("R1")
    ann.request(requests.Rematch)
    assert "not 5" in ann.room.conflict.text


def test_immediate_deal_with_conflict_raises_before_file_is_written(tmp_path):
    request = requests.NewTable("Ann", ("easy",) * 4, TableSettings(("partners",)), start=True)
    with pytest.raises(ValueError, match="not 5"):
        LocalTable.create(request, tmp_path / "table")
    assert not any(tmp_path.iterdir())


def test_guest_sees_changes_since_agreement_until_next_agreement():
    harness = TableHarness("person person easy easy person", rules="jump_in")
    ann, ben, ed = harness.people
    ben.agree()
    configure(harness, "stacking hand_size=5", 250, 30)
    first_bot, second_bot = ann.room.seats[2:4]
    ann.request(requests.Remove, first_bot.id)
    ann.request(requests.SetLevel, second_bot.id, "hard")
    ann.request(requests.AddBot, "medium")
    hand_size_title = get_rulebook(ben).differences[1].title
    expected_changes = [
        ("stacking", "“Stacking” is now on."),
        ("jump_in", "“Jump-in” is now off."),
        ("hand_size", hand_size_title),
        ("target", "The first to 250 points wins the match."),
        ("timer", "Each move must be made within 30 seconds."),
        ("bots", "The bot Pip was removed."),
        ("bots", "Fig's level is now hard."),
        ("bots", "New bot: Pip (medium)."),
    ]
    assert list_changes(ben) == expected_changes
    assert list_changes(ann) == list_changes(ed) == []
    harness.restart()
    ben.connect()
    assert list_changes(ben) == expected_changes
    ben.agree()
    assert list_changes(ben) == []


def test_reverted_change_is_reported_and_withdrawn_agreement_is_not():
    harness = TableHarness()
    ben = harness.people[1]
    ben.agree()
    ben.request(requests.Agree, ben.room.revision, False)
    assert list_changes(ben) == []
    configure(harness, "stacking")
    configure(harness)
    assert list_changes(ben) == [(None, "Something was changed, and then changed back.")]


def test_changes_after_rematch_are_relative_to_previous_match():
    harness, ann, ben = deal_arranged(["R1", "G1"], target=None)
    ann.act("R1")
    ann.request(requests.Rematch)
    assert list_changes(ben) == []
    configure(harness, "stacking", None)
    assert list_changes(ben) == [("stacking", "“Stacking” is now on.")]
