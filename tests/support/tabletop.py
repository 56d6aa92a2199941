"""A table on a fake clock, with fake devices and in-memory storage."""

import itertools

from wildfour import Round
from wildfour.game.limits import DEFAULT_TARGET
from wildfour.protocol import messages, requests
from wildfour.protocol.settings import TableSettings
from wildfour.table.dependencies import Dependencies
from wildfour.table.state.presence import Connection
from wildfour.table.table import Table

PLAYER_NAMES = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")
BOT_LEVELS = ("easy", "medium", "hard")

_HOST_TOKEN = "host token"
_UNIX_EPOCH_OFFSET = 1_800_000_000


class FakeDevice:
    """`received` lists each message with its time of receipt, as (time, message)."""

    def __init__(self, harness, token=None, *, is_display=False):
        self.harness, self.token, self.received = harness, token, []
        self.is_display = is_display
        self._request_numbers = itertools.count()
        self.connect()

    def connect(self, since=0):
        self.connection = Connection()
        self.harness.devices[self.connection] = self
        hello = requests.Hello(self.token, since, display=self.is_display)
        self.harness.table.connect(self.connection, hello)
        self.harness.flush()
        if welcomes := self.get_messages(messages.Welcome):
            self.token = welcomes[-1].token

    def disconnect(self, connection=None):
        self.harness.table.disconnect(connection or self.connection)
        self.harness.flush()

    def send_request(self, request_type, *arguments, id=None):
        """Send a request, and return its id."""
        request = request_type(*arguments, id=id or f"request {next(self._request_numbers)}")
        self.harness.table.handle_request(self.connection, request)
        self.harness.flush()
        return request.id

    def get_response(self, request_id):
        """Return `ack`, `held` or the error code of the latest response to `request_id`."""
        response = next(
            message
            for _, message in reversed(self.received)
            if getattr(message, "id", None) == request_id
        )
        is_error = isinstance(response, messages.Error)
        return response.code if is_error else type(response).__name__.lower()

    def request(self, request_type, *arguments, id=None):
        return self.get_response(self.send_request(request_type, *arguments, id=id))

    def act(self, action, *, moment=None, id=None):
        return self.request(requests.Act, self.seat, action, moment or self.game.moment, id=id)

    def agree(self):
        return self.request(requests.Agree, self.room.revision)

    def create_link(self, player_id=None):
        """Return the key of a new personal link."""
        assert self.request(requests.CreateLink, player_id or self.id) == "ack"
        return self.get_messages(messages.SeatLink)[-1].key

    def get_messages(self, message_type):
        return [message for _, message in self.received if isinstance(message, message_type)]

    def get_events(self, event_type):
        """Return each received event of `event_type`, as (time, event)."""
        return [
            (time, narrated.event)
            for time, message in self.received
            if isinstance(message, messages.Update) and message.views
            for narrated in message.views[0].events
            if isinstance(narrated.event, event_type)
        ]

    @property
    def update(self):
        history = reversed(self.received)
        return next(message for _, message in history if isinstance(message, messages.Update))

    @property
    def notices(self):
        updates = self.get_messages(messages.Update)
        return [notice for update in updates for notice in update.notices]

    room = property(lambda self: self.update.room)
    game = property(lambda self: self.update.game)
    view = property(lambda self: self.update.views[0])
    seat = property(lambda self: self.view.seat)
    id = property(lambda self: self.update.you[0])
    hand = property(lambda self: [hand_card.card for hand_card in self.view.hand])
    alert_codes = property(lambda self: [alert.code for alert in self.update.alerts])
    is_connected = property(lambda self: self.connection in self.harness.table.presence)
    sentences = property(lambda self: [event.text for event in self.view.events if event.text])


class TableHarness:
    """`players` lists `person` or a bot level for each seat. The first seat is the host's."""

    def __init__(
        self, players="person person", rules="", target=DEFAULT_TARGET, timer=None, **dependencies
    ):
        self.now, self.stored_entries, self.records, self.devices = 0.0, [], {}, {}
        self.jobs, self.runs_jobs, self.outcomes = [], True, []
        self.dependencies = Dependencies(
            clock=lambda: self.now,
            wall_clock=lambda: _UNIX_EPOCH_OFFSET + self.now,
            **{"seed": 1, **dependencies},
        )
        settings = TableSettings(tuple(rules.split()), target, timer)
        request = requests.NewTable(PLAYER_NAMES[0], settings=settings)
        self.table = Table.create(request, _HOST_TOKEN, self.dependencies)
        self.host = FakeDevice(self, _HOST_TOKEN)
        self.people = [self.host]
        for name, player_type in list(zip(PLAYER_NAMES, players.split(), strict=False))[1:]:
            if player_type == "person":
                self.people.append(self.add_guest(name))
            else:
                self.host.send_request(requests.AddBot, player_type)

    @property
    def round(self):
        return self.table.log.match_state.game

    def add_guest(self, name=None):
        """Connect a new device, which joins if `name` is given."""
        device = FakeDevice(self)
        assert name is None or device.request(requests.Join, name) == "ack"
        return device

    def deal(self):
        for person in self.people:
            person.agree()
        assert self.host.request(requests.Start) == "ack"
        return self

    def flush(self):
        """Store and deliver the table's output, and run its jobs synchronously."""
        while True:
            batch = self.table.flush()
            assert batch.first_seq == len(self.stored_entries) + 1
            self.stored_entries += batch.entries
            self.records |= batch.records
            self.outcomes += batch.outcomes
            for connection, message in batch.messages:
                self.devices[connection].received.append((round(self.now, 6), message))
            self.jobs += batch.jobs
            if not (self.jobs and self.runs_jobs):
                return
            job = self.jobs.pop(0)
            job.on_success(job.work())

    def advance_clock(self, seconds):
        end_time = self.now + seconds
        while (deadline := self.table.deadline) is not None and deadline <= end_time:
            self.now = max(self.now, deadline)
            self.flush()
        self.now = end_time

    def finish_round(self):
        """Play each person's first legal action until the round ends."""
        while self.table.log.stage == "playing":
            for device in dict.fromkeys(self.devices.values()):
                if device.is_connected and device.view.seat == self.round.turn:
                    device.act(device.view.legal[0].action)
            self.advance_clock(4)

    def restart_and_reconnect(self):
        connected_devices = [device for device in self.people if device.is_connected]
        self.restart()
        for device in connected_devices:
            device.connect()

    def restart(self):
        """Discard the table, and restore it from `stored_entries`."""
        self.table, self.jobs = Table.restore(self.stored_entries, self.dependencies), []


def deal_arranged(hands, players=None, *, top="R5", draw="", turn=0, direction=1, **options):
    """Deal an arranged first round. Return the harness, followed by each person's device."""

    def arrange_round(_player_count, rules, round_number):
        position = {"top": top, "draw": draw, "turn": turn, "direction": direction}
        return Round.arrange(hands, **position, rules=rules, seed=1) if round_number == 1 else None

    players = players or "person " * len(hands)
    harness = TableHarness(players, arrange=arrange_round, **options).deal()
    return harness, *harness.people
