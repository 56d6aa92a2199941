"""Authorizes requests, and computes the roster that results from each."""

from dataclasses import dataclass

from msgspec.structs import replace

from wildfour.language import _
from wildfour.protocol.messages import Stage
from wildfour.protocol.requests import (
    AddBot,
    Agree,
    Configure,
    DealIn,
    Join,
    MakeHost,
    OrderSeats,
    Pause,
    Ready,
    Remove,
    Rename,
    SetBotSpeed,
    SetChat,
    SetLevel,
    Sit,
)
from wildfour.table.errors import RequestError
from wildfour.table.membership.latecomers import validate_latecomer
from wildfour.table.state.roster import Member, Roster
from wildfour.table.state.table_rules import convert_target

_HOST_REQUESTS = (MakeHost, AddBot, SetLevel, Configure, Pause, OrderSeats, SetBotSpeed, SetChat)
_LOBBY_REQUESTS = (Rename, Sit, AddBot, SetLevel, Configure, Agree, OrderSeats)

type RosterRequest = (
    Join
    | Rename
    | Sit
    | Remove
    | MakeHost
    | AddBot
    | SetLevel
    | Configure
    | Agree
    | Ready
    | Pause
    | OrderSeats
    | DealIn
    | SetBotSpeed
    | SetChat
)

_LOBBY_ONLY_MESSAGE = _("Seats, bots and rules are fixed until the match is over.")


@dataclass(frozen=True)
class Requester:
    """The device that sent a request, and the table's state at that time."""

    device: str
    roster: Roster
    stage: Stage
    host_id: int | None  # The acting host if there is one, and otherwise the owner.

    @property
    def is_host(self) -> bool:
        return self.roster.get_device(self.host_id) == self.device

    def is_own(self, member: Member) -> bool:
        return member.device == self.device

    def require_host(self) -> None:
        if not self.is_host:
            raise RequestError("not_host", _("Only the host can do that."))

    def require_seat(self) -> None:
        if not any(member.seated for member in self.roster.get_device_members(self.device)):
            raise RequestError("not_yours", _("Only someone with a seat can do that."))

    def require_stage(self, *stages: Stage, message: str = _LOBBY_ONLY_MESSAGE) -> None:
        if self.stage not in stages:
            raise RequestError("wrong_stage", message)

    def get_own_member(self, player_id: int) -> Member:
        """Raise RequestError unless `player_id` is on this device."""
        member = self.roster.get_member(player_id)
        if not self.is_own(member):
            raise RequestError("not_yours", _("You are not {name}.", name=member.display_name))
        return member

    def apply_request(self, request: RosterRequest) -> Roster:
        """Return the roster after `request`. Raise RequestError if it is not permitted."""
        roster = self.roster
        if isinstance(request, _HOST_REQUESTS):
            self.require_host()
        if isinstance(request, _LOBBY_REQUESTS):
            self.require_stage("lobby")
        match request:
            case Join(name):
                return roster.with_person(
                    name, self.device, can_sit=self.stage == "lobby", is_approved=self.is_host
                )
            case Rename(player_id, name):
                return roster.with_name(self.get_own_member(player_id), name)
            case Sit(player_id, is_seated):
                return self._change_seating(roster.get_member(player_id), is_seated)
            case Remove(player_id):
                return self._remove_member(roster.get_member(player_id))
            case MakeHost(player_id):
                return self._transfer_host(roster.get_member(player_id))
            case AddBot(level):
                return roster.with_bot(level)
            case SetLevel(player_id, level):
                return roster.with_level(roster.get_member(player_id), level)
            case Configure(settings):
                return roster.with_settings(convert_target(roster.settings, settings))
            case Agree(revision, has_agreed):
                if revision != roster.revision:
                    message = _("The rules have just changed: look again, then agree.")
                    raise RequestError("stale", message)
                return self._set_ready(has_agreed)
            case Ready():
                self.require_stage("round_over", message=_("No round is waiting to be dealt."))
                return self._set_ready(True)
            case Pause(is_paused):
                message = _("There is no match to pause.")
                self.require_stage("playing", "round_over", message=message)
                return replace(roster, paused=is_paused)
            case OrderSeats(player_ids):
                return roster.with_seat_order(player_ids)
            case DealIn(player_id, is_joining):
                return self._set_joining(roster.get_member(player_id), is_joining)
            case SetBotSpeed(speed):
                return replace(roster, bot_speed=speed)
            case SetChat(is_enabled):
                return replace(roster, chat_off=not is_enabled)

    def _set_joining(self, member: Member, is_joining: bool) -> Roster:
        if is_joining or not self.is_own(member):
            self.require_host()
        self.require_stage("playing", "round_over", message=_("There is no match to join."))
        if is_joining and not member.joining:
            validate_latecomer(self.roster, member)
        return self.roster.replace_members(member.__eq__, joining=is_joining)

    def _set_ready(self, is_ready: bool) -> Roster:
        self.require_seat()
        return self.roster.replace_members(self.is_own, ready=is_ready, on_scores=False)

    def _change_seating(self, member: Member, is_seated: bool) -> Roster:
        if not self.roster.is_awaiting_approval(member):
            return self.roster.with_seating(self.get_own_member(member.id), is_seated)
        if not self.is_host:
            self.get_own_member(member.id)
            message = _("You are watching until the host gives you a seat.")
            raise RequestError("needs_approval", message)
        return self.roster.with_seating(member, True) if is_seated else self.roster

    def _transfer_host(self, member: Member) -> Roster:
        self._require_owner()
        if member.bot:
            raise RequestError("no_such_player", _("A bot cannot be the host."))
        return replace(self.roster, host=member.id)

    def _remove_member(self, member: Member) -> Roster:
        roster = self.roster
        if not self.is_own(member):
            self.require_host()
            if member.id == roster.host:
                self._require_owner()
            if member.device:
                roster = replace(roster, restricted=True)
        if member.bot:
            self.require_stage("lobby")
        return roster.without_member(member, is_in_match=self.stage != "lobby")

    def _require_owner(self) -> None:
        if not self.is_own(owner := self.roster.get_member(self.roster.host)):
            message = _("You are only the host until {name} is back.", name=owner.display_name)
            raise RequestError("not_host", message)
