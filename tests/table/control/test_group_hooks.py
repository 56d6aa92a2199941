"""A group's table seats the group's members, and outputs the outcome of each match."""

import asyncio

import pytest
from support.tabletop import FakeDevice, TableHarness, deal_arranged

from wildfour.protocol import requests
from wildfour.protocol.settings import TableSettings
from wildfour.storage.errors import StorageError
from wildfour.table.dependencies import Dependencies
from wildfour.table.drivers.live import LiveTable
from wildfour.table.errors import RequestError
from wildfour.table.state.presence import hash_token
from wildfour.table.table import Table

HANDS = ["R1", "G9 W"]


def link_group(harness, requester=None):
    links = {person.id: (person.id + 10, "fox") for person in harness.people}
    harness.table.link_group(hash_token((requester or harness.host).token), "group", links)
    harness.flush()


def seat_member(harness, token, group_member, name="Di"):
    harness.table.seat_group_member(hash_token(token), group_member, name, "owl", None)
    harness.flush()
    return FakeDevice(harness, token)


def test_first_member_becomes_host_and_agreement_requires_same_settings():
    settings = TableSettings(("stacking",))
    table = Table.create_for_group("group", settings, ["easy"], Dependencies(seed=1))
    table.seat_group_member("first", 1, "Pip", "fox", settings)
    table.seat_group_member("second", 2, "Ben", "owl", TableSettings())
    seq = table.log.seq
    table.seat_group_member("first", 1, "Pip", "fox", settings)
    roster = table.log.roster
    assert table.log.seq == seq and roster.get_device(roster.host) == "first"
    people = [(person.name, person.ready) for person in roster.seated_people]
    assert people == [("Pip 2", True), ("Ben", False)]


@pytest.mark.parametrize("is_readmitted", [False, True])
def test_seating_links_player_with_same_device_and_name(is_readmitted):
    harness = TableHarness()
    link_group(harness)
    device = harness.add_guest("Cy")
    if is_readmitted:
        seat_member(harness, device.token, 13, "Cy")
    device.request(requests.Join, "Di")
    seat_member(harness, device.token, 14, "Cy")
    links = [(seat.name, seat.group_member) for seat in harness.table.log.roster.seats[2:]]
    assert links == [("Cy", 14), ("Di", None)]


def test_only_host_links_and_only_once():
    harness = TableHarness()
    with pytest.raises(RequestError, match="Only the host"):
        link_group(harness, harness.people[1])
    link_group(harness)
    assert (harness.host.room.group, harness.host.room.seats[1].avatar) == ("group", "fox")
    with pytest.raises(RequestError, match="already belongs"):
        link_group(harness)
    harness.table.unlink_group()
    harness.flush()
    assert (harness.host.room.group, harness.host.room.seats[1].avatar) == (None, None)


@pytest.mark.parametrize("is_lobby_reopened", [False, True])
def test_link_outputs_match_just_played(is_lobby_reopened):
    harness, ann, _ = deal_arranged(HANDS, target=50)
    ann.act("R1")
    if is_lobby_reopened:
        ann.request(requests.Rematch)
    harness.restart_and_reconnect()
    link_group(harness)
    [outcome] = harness.outcomes
    players = [(player.group_member, player.score, player.is_winner) for player in outcome.players]
    assert (outcome.status, players) == ("finished", [(11, 59, True), (12, 0, False)])
    assert outcome.rounds[0].action_counts == (1, 0)


def test_outcomes_cover_restore_latecomer_departure_and_abandonment():
    harness, ann, ben = deal_arranged(HANDS, target=5000)
    link_group(harness)
    ann.act("R1")
    di = seat_member(harness, "di token", 13)
    harness.people.append(di)
    ann.request(requests.DealIn, di.id)
    ann.request(requests.Start)
    ben.request(requests.Remove, ben.id)
    returning_ben = seat_member(harness, "new token", 12, "Ben")
    assert ann.request(requests.DealIn, returning_ben.id) == "cannot_deal_in"
    harness.finish_round()
    harness.restart_and_reconnect()
    ann.request(requests.EndMatch)
    *_, playing, abandoned = harness.outcomes
    assert (playing.status, abandoned.status) == ("playing", "abandoned")
    assert (playing.rounds, playing.players) == (abandoned.rounds, abandoned.players)
    assert len({outcome.first_seq for outcome in harness.outcomes}) == 1
    first_round, second_round = abandoned.rounds
    assert (first_round.player_indexes, second_round.player_indexes) == ((0, 1), (0, 1, 2))
    assert second_round.stand_in_counts == (0, second_round.action_counts[1], 0) != (0, 0, 0)
    leaver = abandoned.players[1]
    assert (leaver.group_member, leaver.bot, leaver.has_left) == (12, None, True)


@pytest.mark.parametrize("is_restarted", [False, True])
def test_departure_after_match_is_not_marked(is_restarted):
    harness, ann, ben = deal_arranged(HANDS, target=50)
    ann.act("R1")
    ann.request(requests.Remove, ann.id)
    harness.people.remove(ann)
    if is_restarted:
        harness.restart_and_reconnect()
    link_group(harness, ben)
    winner = harness.outcomes[-1].players[0]
    assert (winner.is_winner, winner.has_left) == (True, False)


def test_seat_moves_in_match_only_if_its_device_is_disconnected():
    harness, _, ben = deal_arranged(HANDS)
    link_group(harness)
    with pytest.raises(RequestError, match="another device"):
        seat_member(harness, "new phone", 12)
    ben.disconnect()
    assert seat_member(harness, "new phone", 12).hand == ["G9", "W"]


def test_member_who_returns_after_match_reopens_lobby_as_host():
    harness, ann, ben = deal_arranged(HANDS, target=50)
    link_group(harness)
    ann.act("R1")
    ann.disconnect()
    seat_member(harness, ben.token, 12)
    assert (ben.room.stage, ben.room.host) == ("lobby", ben.id)
    assert [outcome.status for outcome in harness.outcomes] == ["playing", "finished"]


def test_seating_reopens_lobby_if_match_has_no_seated_person():
    harness, ann = deal_arranged(HANDS, "person easy")
    link_group(harness)
    ann.request(requests.Remove, ann.id)
    member = seat_member(harness, "new token", 11, "Ann")
    assert (member.room.stage, member.room.host) == ("lobby", member.id)
    assert [seat.name for seat in member.room.seats] == ["Pip", "Ann"]
    assert harness.outcomes[-1].status == "abandoned"


def test_call_returns_after_store_and_raises_if_store_fails():
    async def run_calls():
        stored_entries, is_failing = [], False

        async def store_batch(batch):
            await asyncio.sleep(0)
            if is_failing:
                raise OSError("disk full")
            stored_entries.extend(batch.entries)

        table = Table.create(requests.NewTable("Ann"), "token", Dependencies(seed=1))
        live_table = LiveTable(table, store_batch)
        await live_table.call(lambda: table.link_group(hash_token("token"), "group", {}))
        assert len(stored_entries) == table.log.seq == 2
        with pytest.raises(RequestError):
            await live_table.call(lambda: table.link_group("stranger", "group", {}))
        is_failing = True
        for _ in range(2):  # While the table stops, and after it has stopped.
            with pytest.raises(StorageError):
                await live_table.call(table.unlink_group)

    asyncio.run(run_calls())
