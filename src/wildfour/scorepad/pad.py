"""A score pad as a state machine. Like a table, it does no I/O: it fills a batch for its driver."""

from collections.abc import Iterator, Mapping
from typing import Any, Self

from msgspec.structs import replace

from wildfour.language import _
from wildfour.protocol import messages, pads, requests
from wildfour.scorepad import serializers
from wildfour.scorepad.group_match import GroupMatchBuilder
from wildfour.scorepad.pad_log import PadLog
from wildfour.scorepad.roster import GroupLink, Roster
from wildfour.scorepad.roster_controller import RosterController
from wildfour.scorepad.round_controller import EntryResponse, RoundController
from wildfour.table.broadcast.output import OutputBatch
from wildfour.table.broadcast.texts import get_rulebook, get_texts
from wildfour.table.dependencies import Dependencies
from wildfour.table.errors import RequestError
from wildfour.table.state.entries import Receipt
from wildfour.table.state.presence import Connection, Presence, generate_token, hash_token
from wildfour.table.state.table_rules import normalize_settings

MAX_CONNECTIONS = 100


class ScorePad:
    deadline = None  # A pad has no timers.
    is_waiting_for_input = True

    def __init__(self, log: PadLog, dependencies: Dependencies) -> None:
        self.log, self.clock = log, dependencies.clock
        self._presence = Presence(self.clock)
        self._roster_controller = RosterController(
            log, self._presence, dependencies.create_rng("dealer")
        )
        self._round_controller = RoundController(log)
        self._round_serializer = serializers.RoundSerializer()
        self._group_match = GroupMatchBuilder(log)
        self._batch = OutputBatch()
        log.scoresheet.take_unchanged_count()

    @classmethod
    def create(
        cls,
        request: pads.NewPad,
        token: str,
        dependencies: Dependencies,
        group: GroupLink | None = None,
    ) -> Self:
        """Create a pad whose host holds `token`."""
        settings = replace(normalize_settings(request.settings), timer=None)
        roster = Roster(hash_token(token), settings, request.deck, group=group)
        pad = cls(PadLog.create(roster.with_new_players(request.names)), dependencies)
        if request.start:
            pad._roster_controller.handle_request(roster.host, pads.StartScoring(), None)
        return pad

    @classmethod
    def restore(cls, encoded_entries: list[bytes], dependencies: Dependencies) -> Self:
        """Raise ValueError if `encoded_entries` is corrupt, or has an unsupported version."""
        pad = cls(PadLog.restore(encoded_entries), dependencies)
        try:
            pad.build_update()
        except (ValueError, LookupError, RequestError) as error:
            raise ValueError(f"This score pad is inconsistent: {error}.") from None
        return pad

    def build_update(self, kept_round_count: int = 0) -> pads.PadUpdate:
        return serializers.build_update(
            self.log, self._round_serializer, kept_round_count, is_host_away=self._is_host_away
        )

    def connect(self, connection: Connection, hello: requests.Hello) -> None:
        """Any token is accepted, because the link alone grants access to the scores."""
        try:
            self._check_hello(hello)
        except RequestError as error:
            self._send(connection, error.to_message())
            return
        token = "" if hello.display else hello.token or generate_token()
        connection.is_display = bool(hello.display)
        connection.device = "display" if hello.display else hash_token(token)
        was_host_away = self._is_host_away
        self._presence.add_connection(connection)
        if was_host_away != self._is_host_away:
            self._broadcast_update(excluded=connection)
        version, link, is_shared = requests.PROTOCOL_VERSION, connection.link, connection.shared
        self._send(connection, messages.Welcome(version, token, get_texts(), link, is_shared))
        self._send_rules(connection)
        self._send_update(connection, self.build_update())

    def disconnect(self, connection: Connection) -> None:
        if connection in self._presence:
            self._presence.remove_connection(connection, track_absence=False)
            if connection.device == self.log.roster.host and self._is_host_away:
                self._broadcast_update()

    def handle_request(self, connection: Connection, request: pads.PadRequest) -> None:
        if connection not in self._presence:
            return
        log, previous_seq, previous_revision = self.log, self.log.seq, self.log.roster.revision
        try:
            response = self._respond(connection, request)
        except RequestError as error:
            response = error.to_message(request.id)
        if log.roster.revision != previous_revision:
            for recipient in self._generate_connections():
                self._send_rules(recipient)
        if log.seq != previous_seq:
            self._broadcast_update()
        self._send(connection, response)

    def link_group(self, group: GroupLink, member_ids: Mapping[int, int | None]) -> None:
        """`member_ids` is by player id."""
        self.log.append_entry(roster=self.log.roster.with_group(group, member_ids))
        self._broadcast_update()

    def flush(self) -> OutputBatch:
        batch, self._batch, log = self._batch, OutputBatch(), self.log
        log.drain_into(batch)
        if batch.entries and log.rounds:
            batch.is_match_finished = bool(log.scoresheet.get_standings().winners)
            if log.roster.group:
                batch.operations.append(self._group_match.build_operation())
        return batch

    @property
    def _is_host_away(self) -> bool:
        return self.log.roster.host not in self._presence.devices

    def _check_hello(self, hello: requests.Hello) -> None:
        if hello.protocol != requests.PROTOCOL_VERSION:
            message = _("This table runs another version of Wildfour: reload, or update.")
            raise RequestError("wrong_protocol", message, fatal=True)
        if sum(map(len, self._presence.connections.values())) >= MAX_CONNECTIONS:
            message = _("Too many people are watching this table.")
            raise RequestError("table_full", message, fatal=True)

    def _respond(self, connection: Connection, request: pads.PadRequest) -> object:
        log, device = self.log, connection.device
        if isinstance(request, requests.Ping):
            return messages.Ack(request.id, log.seq)
        if connection.is_display:
            raise RequestError("display_only", _("A display only shows the game."))
        if isinstance(request, pads.PreviewRound):
            round_input = self._round_controller.build_preview_input(request)
            return serializers.build_preview(request.id, round_input, log.roster)
        receipt = (device, request.id) if request.id else None
        if receipt in log.responses:
            response = log.responses[receipt]
        else:
            response = self._apply_request(device, request, receipt)
        if response:
            return pads.RoundEntered(request.id, *response)
        return messages.Ack(request.id, log.seq)

    def _apply_request(
        self, device: str, request: pads.PadRequest, receipt: Receipt
    ) -> EntryResponse | None:
        rounds = self._round_controller
        match request:
            case pads.AddRound():
                return rounds.add_round(device, request, receipt)
            case pads.CorrectRound():
                return rounds.correct_round(device, request, receipt)
            case pads.ConfirmRound():
                rounds.confirm_round(request, receipt)
            case pads.UndoRound():
                rounds.undo_round(request, receipt)
            case pads.ResolveConflict():
                rounds.resolve_conflict(request, receipt)
            case _:
                assert not isinstance(request, requests.Ping | pads.PreviewRound)
                self._roster_controller.handle_request(device, request, receipt)
        return None

    def _generate_connections(self) -> Iterator[Connection]:
        for connections in self._presence.connections.values():
            yield from connections

    def _broadcast_update(self, excluded: Connection | None = None) -> None:
        update = self.build_update(self.log.scoresheet.take_unchanged_count())
        for connection in self._generate_connections():
            if connection is not excluded:
                self._send_update(connection, update)

    def _send_update(self, connection: Connection, update: pads.PadUpdate) -> None:
        roster, device = self.log.roster, connection.device
        player_ids = tuple(player.id for player in roster.players if player.device == device)
        self._send(connection, replace(update, is_host=device == roster.host, you=player_ids))

    def _send_rules(self, connection: Connection) -> None:
        roster = self.log.roster
        self._send(connection, get_rulebook(roster.settings))
        self._send(connection, serializers.build_keypad(roster.settings, roster.deck))

    def _send(self, connection: Connection, message: Any) -> None:
        self._batch.messages.append((connection, message))
