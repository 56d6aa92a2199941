"""A table as a state machine. It never blocks or does I/O: it fills a batch for its driver."""

import math
from collections.abc import Sequence
from itertools import repeat
from typing import Self

from wildfour.language import _
from wildfour.protocol import messages, requests
from wildfour.protocol.groups import Avatar
from wildfour.protocol.settings import BotLevel, TableSettings
from wildfour.table.broadcast.broadcaster import Broadcaster
from wildfour.table.broadcast.notices import explain_lost_access
from wildfour.table.broadcast.output import OutputBatch, OutputSink
from wildfour.table.broadcast.texts import get_rulebook, get_texts
from wildfour.table.control.chat_controller import ChatController
from wildfour.table.control.group_controller import GroupController
from wildfour.table.control.hints import HintController
from wildfour.table.control.match_controller import MatchController
from wildfour.table.control.membership_controller import MembershipController
from wildfour.table.dependencies import Dependencies
from wildfour.table.errors import RequestError
from wildfour.table.membership.claims import ClaimQueue
from wildfour.table.membership.group_roster import GroupLinks
from wildfour.table.membership.host_role import HostRole
from wildfour.table.state.presence import Connection, Presence, generate_token, hash_token
from wildfour.table.state.roster import Roster
from wildfour.table.state.table_log import TableLog
from wildfour.table.timing.match_timers import MatchTimers
from wildfour.table.timing.tasks import ScheduledTask, get_earliest_task

MAX_SPECTATOR_DEVICES = 100  # Devices without a member. A member's device is always admitted.
MAX_CONNECTIONS_PER_DEVICE = 4


class Table:
    """After any sequence of calls, `flush` runs the due tasks and returns the output.

    References point one way: controllers -> `OutputSink` -> `Broadcaster` -> state. With no cycle,
    reference counting frees an evicted table, and the server needs no garbage collection for it.
    """

    def __init__(self, log: TableLog, dependencies: Dependencies) -> None:
        self.log = log
        self.clock = dependencies.clock
        self.presence = presence = Presence(self.clock)
        timers = MatchTimers(log, presence, dependencies)
        host_role = HostRole(log, presence, dependencies.timing.away_timeout)
        self._claims = claims = ClaimQueue(dependencies.create_rng("claims"))
        self._broadcaster = Broadcaster(log, presence, timers, host_role, claims)
        self._output = output = OutputSink(presence, self._broadcaster)
        self.match_controller = MatchController(log, presence, timers, output, dependencies)
        self._membership_controller = MembershipController(
            log, presence, host_role, claims, self.match_controller, output, timers, dependencies
        )
        self._hint_controller = HintController(log, output)
        self._chat_controller = ChatController(output, dependencies)
        # From `flush` until the next input: the time of the next task, or infinity if none.
        self._cached_deadline: float | None = None

    @classmethod
    def create(
        cls,
        request: requests.NewTable,
        token: str,
        dependencies: Dependencies,
        bot_names: Sequence[str | None] = (),
    ) -> Self:
        """Create a table whose host holds `token`."""
        device = hash_token(token)
        roster = Roster().with_person(request.name, device, can_sit=True).with_host(())
        for level, name in zip(request.bots, bot_names or repeat(None), strict=False):
            roster = roster.with_bot(level, name)
        roster = roster.with_settings(request.settings)
        log = TableLog.create(roster, dependencies)
        if request.start:
            if reason := roster.explain_blocked_deal((), device):
                raise RequestError("cannot_start", reason)
            log.deal_round()
        return cls(log, dependencies)

    @classmethod
    def create_for_group(
        cls,
        group_id: str,
        settings: TableSettings,
        bots: Sequence[BotLevel],
        dependencies: Dependencies,
    ) -> Self:
        """Create a lobby with no person. The first person to be seated becomes the host."""
        roster = Roster(group=group_id)
        for level in bots:
            roster = roster.with_bot(level)
        return cls(TableLog.create(roster.with_settings(settings), dependencies), dependencies)

    @classmethod
    def restore(
        cls,
        encoded_entries: list[bytes],
        dependencies: Dependencies,
        *,
        replay_all_rounds: bool = False,
    ) -> Self:
        log = TableLog.restore(encoded_entries, dependencies, replay_all_rounds=replay_all_rounds)
        return cls(log, dependencies)

    @property
    def deadline(self) -> float | None:
        """The time at which `flush` must be called, if no input arrives earlier."""
        if (deadline := self._cached_deadline) is not None:
            return None if deadline == math.inf else deadline
        task = self._get_next_task()
        return task[0] if task else None

    @property
    def is_waiting_for_input(self) -> bool:
        """Whether play cannot advance without a request. The last-round timer is not play."""
        return self._get_next_play_task() is None

    def connect(self, connection: Connection, hello: requests.Hello) -> None:
        self._run_due_tasks()
        output, presence = self._output, self.presence
        try:
            token = self._authenticate(hello)
        except RequestError as error:
            output.send(connection, error.to_message())
            return
        # No token hashes to a display's device, so that device can never have a member.
        connection.is_display = bool(hello.display)
        device = f"display {generate_token()}" if hello.display else hash_token(token)
        connection.device = device
        was_absent = device not in presence.devices
        presence.add_connection(connection)
        if len(connections := presence.connections[device]) > MAX_CONNECTIONS_PER_DEVICE:
            message = _("This seat is now open in a newer window.")
            output.close_connection(connections[0], "replaced", message)
        notices = self._membership_controller.update_presence()
        if was_absent and self.log.roster.get_device_members(device):
            output.broadcast_update(*notices, excluded=connection)
        revoked = (
            None
            if hello.display or token == hello.token
            else self._explain_revoked_token(hello.token)
        )
        version, link, is_shared = requests.PROTOCOL_VERSION, connection.link, connection.shared
        output.send(
            connection, messages.Welcome(version, token, get_texts(), link, is_shared, revoked)
        )
        output.send(connection, get_rulebook(self.log.roster.settings))
        output.send(connection, self._broadcaster.build_catch_up(device, hello.since))
        self._chat_controller.send_history(connection)

    def disconnect(self, connection: Connection) -> None:
        self._run_due_tasks()
        if connection in self.presence:
            is_member = bool(self.log.roster.get_device_members(connection.device))
            self.presence.remove_connection(connection, track_absence=is_member)
            if is_member and connection.device not in self.presence.devices:
                self._output.broadcast_update(*self._membership_controller.update_presence())

    def handle_request(self, connection: Connection, request: requests.Request) -> None:
        self._run_due_tasks()
        if connection not in self.presence:
            return
        if not isinstance(request, requests.Ping):
            self._membership_controller.record_activity(connection.device)
        try:
            if connection.is_display and not isinstance(request, requests.Ping):
                raise RequestError("display_only", _("A display only shows the game."))
            if self.log.has_receipt(connection.device, request.id):
                self._output.send(connection, messages.Ack(request.id, self.log.seq))
            else:
                self._dispatch_request(connection, request)
        except RequestError as error:
            self._output.send(connection, error.to_message(request.id))

    def link_group(self, device: str, group_id: str, members: GroupLinks) -> None:
        """Make this a group's table, and output the outcome of its current or previous match."""
        self._create_group_controller().link_group(device, group_id, members)

    def unlink_group(self) -> None:
        self._create_group_controller().unlink_group()

    def seat_group_member(
        self,
        device: str,
        group_member: int,
        name: str,
        avatar: Avatar,
        agreed_settings: TableSettings | None,
    ) -> None:
        """Make `group_member` a player on `device`. It is idempotent."""
        controller = self._create_group_controller()
        controller.seat_member(device, group_member, name, avatar, agreed_settings)

    def flush(self) -> OutputBatch:
        self._cached_deadline = None  # A job's callback may have scheduled a move.
        deadline = self._run_due_tasks()
        if not self.match_controller.request_bot_choices():
            self._cached_deadline = deadline
        batch = self._output.take_batch()
        self.log.drain_into(batch)
        return batch

    def _authenticate(self, hello: requests.Hello) -> str:
        """Return `hello.token` if the table knows it, or else a new token. A display has none."""
        if hello.protocol != requests.PROTOCOL_VERSION:
            message = _("This table runs another version of Wildfour: reload, or update.")
            raise RequestError("wrong_protocol", message, fatal=True)
        roster, connected = self.log.roster, self.presence.devices
        if hello.token and not hello.display:
            device = hash_token(hello.token)
            if roster.get_device_members(device) or device in connected or device in self._claims:
                return hello.token
        if len(connected - {member.device for member in roster.members}) >= MAX_SPECTATOR_DEVICES:
            message = _("Too many people are watching this table.")
            raise RequestError("table_full", message, fatal=True)
        return "" if hello.display else generate_token()

    def _create_group_controller(self) -> GroupController:
        self._run_due_tasks()
        return GroupController(self.log, self.presence, self._membership_controller)

    def _dispatch_request(self, connection: Connection, request: requests.Request) -> None:
        """The handlers of `Act` and `AskHint` respond themselves, possibly later."""
        membership, chat = self._membership_controller, self._chat_controller
        match request:
            case requests.Act():
                self.match_controller.handle_action(connection, request)
                return
            case requests.AskHint():
                self._hint_controller.request_hint(connection, request)
                return
            case requests.Ping() | requests.Stay():
                pass
            case requests.Emote():
                chat.send_emote(membership.create_requester(connection.device), request)
            case requests.Say():
                chat.send_line(membership.create_requester(connection.device), request)
            case requests.BeginJump():
                self.match_controller.begin_jump(connection, request)
            case _:
                membership.handle_request(connection, request)
                if self.log.roster.chat_off:
                    chat.clear_history()
        self._output.send(connection, messages.Ack(request.id, self.log.seq))

    def _explain_revoked_token(self, token: str | None) -> messages.Alert | None:
        revocations = self.log.revocations.get(hash_token(token)) if token else None
        return explain_lost_access(revocations[-1]) if revocations else None

    def _get_next_task(self) -> ScheduledTask | None:
        last_round_task = self._membership_controller.get_last_round_task()
        return get_earliest_task(last_round_task, self._get_next_play_task())

    def _get_next_play_task(self) -> ScheduledTask | None:
        return get_earliest_task(
            self.match_controller.get_next_task(), self._membership_controller.get_next_task()
        )

    def _run_due_tasks(self) -> float:
        """Run them before any new input, even if the timer is late. Return the next due time."""
        deadline, self._cached_deadline = self._cached_deadline, None
        if deadline is not None and deadline > self.clock():
            return deadline
        while (task := self._get_next_task()) and task[0] <= self.clock():
            task[1]()
        return task[0] if task else math.inf
