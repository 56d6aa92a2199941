"""The guarantees in docs/membership.md hold under random requests, disconnects and restarts."""

import random

import pytest
from support.tabletop import FakeDevice, TableHarness

from wildfour.protocol import messages, requests

pytestmark = pytest.mark.slow

OPERATION_COUNT = 150
DEVICE_COUNT = 6
REVOCATION_CODES = {"removed", "moved", "reassigned"}


class MembershipModel:
    """Drives a table, and tracks what each device may hold and must be notified of."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        bots = " easy" * self.rng.choice([0, 1, 6])
        timer, target = self.rng.choice([None, 10]), self.rng.choice([None, 500])
        self.harness = TableHarness(
            "person person person" + bots, target=target, timer=timer, seed=seed
        )
        self.devices = self.harness.people + [
            self.harness.add_guest() for _ in range(DEVICE_COUNT - 3)
        ]
        self.display = FakeDevice(self.harness, self.harness.host.token, is_display=True)
        self.owners = {device.id: device for device in self.harness.people}  # By player id.
        self.keys = {}  # By player id.
        self.voluntary_watchers, self.dealt_in_ids = set(), set()
        self.unnotified = {}  # For a device that lost a player: the index of its next message.

    @property
    def roster(self):
        return self.harness.table.log.roster

    def run_operation(self):
        rng, device = self.rng, self.rng.choice(self.devices)
        if not device.is_connected:
            if rng.random() < 0.5:
                device.connect()
            return
        operations = [self.send_request] * 6 + [self.change_presence] * 3 + [self.try_deal]
        operations += [
            self.join_table,
            self.remove_player,
            self.move_seat_by_link,
            self.claim_seat,
            self.answer_claim,
            self.send_host_request,
            self.deal_in_watcher,
        ]
        rng.choice(operations)(device)

    def change_presence(self, device):
        match self.rng.choices(["disconnect", "reload", "wait", "restart"], [4, 2, 6, 1])[0]:
            case "disconnect":
                device.disconnect()
            case "reload":
                device.disconnect()
                self.harness.advance_clock(2)
                device.connect()
            case "wait":
                self.harness.advance_clock(self.rng.choice([5, 31, 200]))
            case "restart":
                self.harness.restart()

    def send_request(self, device):
        rng, player = self.rng, self.choose_player()
        candidates = [
            (requests.Agree, device.room.revision),
            (requests.Start,),
            (requests.Rematch,),
            (requests.Ready,),
        ]
        candidates += [
            (requests.Sit, player, True),
            (requests.Sit, player, False),
            (requests.MakeHost, player),
        ]
        candidates += [
            (requests.Nudge,),
            (requests.EndMatch,),
            (requests.Pause, rng.random() < 0.5),
        ]
        request = rng.choice(candidates)
        if device.request(*request) == "ack" and request[0] is requests.Sit:
            if request[2]:
                self.voluntary_watchers.discard(player)
            elif self.owners.get(player) is device:
                self.voluntary_watchers.add(player)

    def send_host_request(self, device):
        rng, seat_ids = self.rng, [player.id for player in device.room.seats]
        candidates = [
            (requests.OrderSeats, tuple(rng.sample(seat_ids, len(seat_ids)))),
            (requests.ShuffleSeats,),
            (requests.SetLastRound, rng.choice([None, 0, 60])),
            (requests.SetBotSpeed, rng.choice(["slow", "normal", "fast"])),
            (requests.SetChat, rng.random() < 0.5),
        ]
        response = device.request(*rng.choice(candidates))
        assert (response != "not_host") == (device.room.host in device.update.you)

    def deal_in_watcher(self, device):
        """Deal in a watcher, and sometimes wait for the bots and stand-ins to finish the round."""
        host = self.owners.get(device.room.host)
        if host and host.is_connected and host.room.watchers:
            player = self.rng.choice(host.room.watchers).id
            if host.request(requests.DealIn, player) == "ack":
                self.voluntary_watchers.discard(player)
                self.dealt_in_ids.add(player)
                self.harness.advance_clock(self.rng.choice([0, 600]))

    def try_deal(self, device):
        for other in self.devices:
            if other.is_connected:
                other.agree()
        if (host := self.owners.get(device.room.host)) and host.is_connected:
            host.request(requests.Start)

    def join_table(self, device):
        player = self.roster.next_id
        assert device.request(requests.Join, f"Guest {player}") == "ack"
        self.owners[player] = device

    def remove_player(self, device):
        player, message_counts = self.choose_player(), self.count_messages()
        if device.request(requests.Remove, player) == "ack" and player in self.owners:
            self.record_loss(player, device, message_counts)
            self.keys.pop(player, None)

    def move_seat_by_link(self, device):
        player, message_counts = self.choose_player(), self.count_messages()
        if self.owners.get(player) is device:
            self.keys[player] = device.create_link(player)
        elif player in self.keys:
            assert device.request(requests.MoveSeat, self.keys[player]) == "ack"
            self.record_loss(player, device, message_counts)
            self.owners[player] = device
        elif device.update.you:
            self.keys[device.id] = device.create_link()

    def claim_seat(self, device):
        if away_ids := [player.id for player in device.room.seats if player.away]:
            device.request(requests.ClaimSeat, self.rng.choice(away_ids))
            if host := self.owners.get(device.room.host):
                self.answer_claim(host)

    def answer_claim(self, device):
        if not (device.is_connected and device.update.claims):
            return
        claim, message_counts = device.update.claims[-1], self.count_messages()
        claimants = [other for other in self.devices if self.has_claim(other, claim)]
        granted = self.rng.random() < 0.7
        if (
            claimants
            and device.request(requests.AnswerClaim, claim.id, granted) == "ack"
            and granted
        ):
            [claimant] = claimants
            self.record_loss(claim.player, claimant, message_counts)
            self.keys.pop(claim.player, None)
            for player in self.owners.keys() - {member.id for member in self.roster.members}:
                assert self.owners.pop(player) is claimant  # Its own entry as a watcher.
                self.keys.pop(player, None)
            self.owners[claim.player] = claimant

    def has_claim(self, device, claim):
        return any(claim.code in alert.text for alert in device.update.alerts)

    def choose_player(self):
        return self.rng.choice([member.id for member in self.roster.members] or [0])

    def count_messages(self):
        return {device: len(device.received) for device in self.devices}

    def record_loss(self, player, requester, message_counts):
        if (owner := self.owners.pop(player)) is not requester:
            self.unnotified[owner] = message_counts[owner]

    def check_invariants(self):
        if not self.display.is_connected:
            self.display.token = self.harness.host.token
            self.display.connect()
        update = self.display.update
        assert not (update.you or update.claims or any(view.hand for view in update.views))
        assert update.game is None or len(update.game.counts) == len(update.room.seats)
        for device in self.devices:
            if device in self.unnotified and (
                received := device.received[self.unnotified[device] :]
            ):
                assert REVOCATION_CODES & {
                    code for _, message in received for code in get_codes(message)
                }
                del self.unnotified[device]
            if device.is_connected:
                self.check_own_players(device)
                check_host(device.room)

    def check_own_players(self, device):
        update, room = device.update, device.room
        assert set(update.you) == {
            player_id for player_id, owner in self.owners.items() if owner is device
        }
        assert all(room.seats[view.seat].id in update.you for view in update.views if view.hand)
        assert not self.voluntary_watchers & {player.id for player in room.seats}
        prefixes = ("watching", "joining")
        alerted_ids = {alert.player for alert in update.alerts if alert.code.startswith(prefixes)}
        for watcher in room.watchers:
            is_free_to_sit = watcher.watch_reason == "approval" and room.host is None
            had_chosen = watcher.watch_reason == "chosen" and watcher.id in self.dealt_in_ids
            if watcher.id in update.you and not (is_free_to_sit or had_chosen):
                assert watcher.id in alerted_ids | self.voluntary_watchers


def get_codes(message):
    match message:
        case (
            messages.Error(code=code, fatal=True)
            | messages.Welcome(revoked=messages.Alert(code=code))
        ):
            return [code]
        case messages.Update(alerts=alerts):
            return [alert.code for alert in alerts]
    return []


def check_host(room):
    players = {player.id: player for player in room.seats + room.watchers}
    if room.host is None:
        assert all(player.bot for player in room.seats)
    else:
        assert not players[room.host].bot
    if room.owner is not None:
        assert players[room.owner].away and players[room.host] in room.seats


def unblock_table(harness, device):
    """Take the next action that a seated person would, while every other device does nothing."""
    room, own_ids = device.room, device.update.you
    others = [
        player for player in room.seats if not (player.bot or player.away or player.id in own_ids)
    ]
    legal = [(view.seat, option.action) for view in device.update.views for option in view.legal]
    if room.host not in own_ids:
        device.request(requests.Nudge)
    elif others:
        assert device.request(requests.Remove, others[0].id) == "ack"
    elif room.paused:
        assert device.request(requests.Pause, False) == "ack"
    elif room.stage == "lobby" and room.cannot_start:
        if device.request(requests.AddBot, "easy") == "table_full":
            assert (
                device.request(
                    requests.Remove,
                    next(
                        player.id
                        for player in room.seats
                        if player.away and player.id != room.owner
                    ),
                )
                == "ack"
            )
    elif room.stage != "playing":
        assert (
            device.request(requests.Rematch if room.stage == "match_over" else requests.Start)
            == "ack"
        )
    elif legal:
        device.request(requests.Act, *legal[0], device.game.moment)
    harness.advance_clock(31)


@pytest.mark.parametrize("seed", range(40))
def test_invariants_hold_and_one_seated_person_can_unblock_table(seed):
    model = MembershipModel(seed)
    harness, operation_count = model.harness, 0
    while operation_count < OPERATION_COUNT or not model.roster.seated_people:
        model.run_operation()
        model.check_invariants()
        operation_count += 1
        assert operation_count < OPERATION_COUNT * 10
    device = model.owners[model.rng.choice(model.roster.seated_people).id]
    if not device.is_connected:
        device.connect()
    model.check_invariants()
    device.request(requests.Stay)
    start_index = len(harness.stored_entries)
    for _ in range(30):
        unblock_table(harness, device)
        if sum(b'"type":"moved"' in entry for entry in harness.stored_entries[start_index:]) >= 3:
            return
    pytest.fail(f"Fewer than 3 moves were stored after 30 attempts: {device.room}")
