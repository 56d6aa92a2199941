"""A table's members and settings. A roster is immutable: `with_*` methods return a new one.

docs/membership.md specifies the states of a member. Field names are part of the stored format.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from wildfour.game.errors import RulesError
from wildfour.game.limits import MAX_NAME_LENGTH
from wildfour.kernel.state import MAX_PLAYERS, MIN_PLAYERS
from wildfour.language import _, all_of, ngettext
from wildfour.protocol.groups import Avatar
from wildfour.protocol.messages import OptionNote, Teams, WatchReason
from wildfour.protocol.settings import BotLevel, BotSpeed, TableSettings
from wildfour.table.errors import RequestError
from wildfour.table.state.names import get_display_name, is_confusable, validate_name
from wildfour.table.state.table_rules import get_rules, list_teams, normalize_settings

MAX_MEMBERS = 50

_STAND_IN_LEVEL: BotLevel = "medium"
_MAX_STEM_LENGTH = MAX_NAME_LENGTH - len(" 99")
_BOT_NAMES = ("Pip", "Fig", "Bolt", "Moss", "Dot", "Cog", "Wren", "Tin", "Zed", "Nib")


class Member(msgspec.Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    device: str | None = None  # A digest of the token, so that storage holds no credential.
    bot: BotLevel | None = None
    seated: bool = True
    ready: bool = False
    left: bool = False  # The stand-in plays the rest of their match.
    watch_reason: WatchReason = "late"  # Meaningful only while `seated` is false.
    on_scores: bool = False  # Has not yet dismissed the previous match's scores.
    key_digest: str | None = None  # The digest of the key in their personal link.
    group_member: int | None = None  # Their id in `Roster.group`.
    avatar: Avatar | None = None
    joining: bool = False  # A watcher who gets a seat at the match's next deal.
    opening_score: int | None = None  # Set if their seat was added during the match.

    @property
    def display_name(self) -> str:
        return get_display_name(self.name)


class Roster(msgspec.Struct, frozen=True, omit_defaults=True):
    members: tuple[Member, ...] = ()
    host: int | None = None  # The owner of the role. `HostRole` tracks the acting host.
    settings: TableSettings = TableSettings()
    revision: int = 1
    paused: bool = False
    next_id: int = 1
    restricted: bool = False  # The host has removed a person, so newcomers need approval.
    group: str | None = None
    bot_speed: BotSpeed = "normal"
    chat_off: bool = False
    last_round: bool = False  # The next round to finish ends the match.
    last_round_at: float | None = None  # The Unix time at which `last_round` is to be set.

    @property
    def seats(self) -> list[Member]:
        return [member for member in self.members if member.seated]

    @property
    def seated_people(self) -> list[Member]:
        return [member for member in self.members if member.seated and member.device]

    @property
    def latecomers(self) -> list[Member]:
        return [member for member in self.members if member.joining]

    @property
    def is_solo(self) -> bool:
        """Whether exactly one seat has a person."""
        return len(self.seated_people) == 1

    def get_device_members(self, device: str) -> list[Member]:
        return [member for member in self.members if member.device == device]

    def get_member(self, player_id: int | None) -> Member:
        for member in self.members:
            if member.id == player_id:
                return member
        raise RequestError("no_such_player", _("That player is no longer at this table."))

    def get_device(self, player_id: int | None) -> str | None:
        return next((member.device for member in self.members if member.id == player_id), None)

    def is_awaiting_approval(self, member: Member) -> bool:
        return not member.seated and member.watch_reason == "approval" and self.host is not None

    def find_free_name(self, preferred_names: Sequence[str], stem: str) -> str:
        """Return the first of `preferred_names` that is free, or else `stem` with a number."""
        numbered_names = (f"{stem[:_MAX_STEM_LENGTH]} {number}" for number in range(2, 100))
        candidates = (*preferred_names, *numbered_names)
        return next(candidate for candidate in candidates if not self._is_name_taken(candidate))

    def replace_members(self, predicate: Callable[[Member], bool], **changes: Any) -> Self:
        """Return a roster with `changes` applied to each member that satisfies `predicate`."""
        members = tuple(
            replace(member, **changes) if predicate(member) else member for member in self.members
        )
        return replace(self, members=members)

    def without_readiness(self) -> Self:
        return self.replace_members(lambda member: member.ready, ready=False)

    def with_person(
        self, name: str, device: str, *, can_sit: bool, is_approved: bool = False
    ) -> Self:
        member = Member(self.next_id, self._validate_unique_name(name), device, seated=False)
        if self.restricted and self.host is not None and not is_approved:
            member = replace(member, watch_reason="approval")
        elif can_sit and len(self.seats) < MAX_PLAYERS:
            member = replace(member, seated=True)
        elif can_sit:
            member = replace(member, watch_reason="full")
        return self._with_member(member)

    def with_bot(self, level: BotLevel, name: str | None = None) -> Self:
        self._require_free_seat()
        stem = name[:_MAX_STEM_LENGTH] if name else "Bot"
        name = self.find_free_name([stem] if name else _BOT_NAMES, stem)
        bot = Member(self.next_id, self._validate_unique_name(name), bot=level)
        return self._with_member(bot)._with_new_revision()

    def with_level(self, member: Member, level: BotLevel) -> Self:
        if member.bot is None:
            message = _("{name} is a person, and has no level.", name=member.display_name)
            raise RequestError("no_such_player", message)
        return self.replace_members(member.__eq__, bot=level)._with_new_revision()

    def with_settings(self, settings: TableSettings) -> Self:
        """The seat count is checked only by `find_conflict`, since people may still arrive."""
        settings = normalize_settings(settings)
        if settings == self.settings:
            return self
        return replace(self, settings=settings)._with_new_revision()

    def with_host(self, active_devices: Collection[str]) -> Self:
        """Fill a vacant host role with a seated person, preferably one in `active_devices`."""
        if self.get_device(self.host):
            return self
        person = min(
            self.seated_people, key=lambda member: member.device not in active_devices, default=None
        )
        return replace(self, host=person.id if person else None)

    def with_name(self, member: Member, name: str) -> Self:
        return self.replace_members(member.__eq__, name=self._validate_unique_name(name, member))

    def with_seating(self, member: Member, is_seated: bool) -> Self:
        if is_seated and not member.seated:
            self._require_free_seat()
        return self.replace_members(member.__eq__, seated=is_seated, watch_reason="chosen")

    def with_seat_order(self, player_ids: Sequence[int]) -> Self:
        if sorted(player_ids) != sorted(member.id for member in self.seats):
            raise RequestError("stale", _("The seats have just changed: look again."))
        watchers = [member for member in self.members if not member.seated]
        return replace(self, members=(*map(self.get_member, player_ids), *watchers))

    def with_latecomers_seated(self, opening_score: int) -> Self:
        """Append a seat for each of `latecomers`, so that no existing seat's index changes."""
        latecomers = self.latecomers
        roster = self.replace_members(
            latecomers.__contains__, seated=True, joining=False, opening_score=opening_score
        )
        return roster.with_seat_order([member.id for member in (*self.seats, *latecomers)])

    def without_member(self, member: Member, *, is_in_match: bool) -> Self:
        if is_in_match and member.seated:
            return self.replace_members(
                member.__eq__, device=None, key_digest=None, bot=_STAND_IN_LEVEL, left=True
            )
        roster = replace(self, members=tuple(other for other in self.members if other != member))
        return roster._with_new_revision() if member.bot else roster

    def with_reassigned_seat(self, member: Member, device: str) -> Self:
        """Give the seat of `member` to `device`, and invalidate their personal link.

        A sole watcher on `device` is the same person, so that entry is dropped.
        """
        roster = self.replace_members(member.__eq__, device=device, key_digest=None)
        match self.get_device_members(device):
            case [watcher] if watcher.id != self.host:
                return roster.without_member(watcher, is_in_match=False)
        return roster

    def get_excluded_people(
        self, active_devices: Collection[str], host_device: str | None
    ) -> list[Member]:
        """Return the seated people whom a deal would unseat: away, and without an agreement."""
        undecided_people = self._get_undecided_people(host_device)
        return [person for person in undecided_people if person.device not in active_devices]

    def prepare_deal(self, active_devices: Collection[str], host_device: str | None) -> Self:
        is_excluded = self.get_excluded_people(active_devices, host_device).__contains__
        roster = self.replace_members(is_excluded, seated=False, watch_reason="absent")
        return roster.replace_members(lambda member: member.on_scores, on_scores=False)

    def find_conflict(
        self, active_devices: Collection[str], host_device: str | None
    ) -> OptionNote | None:
        """Return the option that is impossible with the seats that a deal would keep, if any."""
        seat_count = len(self._list_dealt_seats(active_devices, host_device))
        try:
            get_rules(self.settings).validate_table(seat_count)
        except RulesError as error:
            return OptionNote(error.message, error.option)
        return None

    def preview_teams(self, active_devices: Collection[str], host_device: str | None) -> Teams:
        """Return the partners that a deal would give, as indexes into the current `seats`."""
        rules = get_rules(self.settings)
        if not rules.partners or self.find_conflict(active_devices, host_device):
            return ()
        dealt_seats = self._list_dealt_seats(active_devices, host_device)
        teams = list_teams(rules, len(dealt_seats))
        return tuple(tuple(dealt_seats[seat] for seat in team) for team in teams)

    def explain_blocked_deal(
        self, active_devices: Collection[str], host_device: str | None
    ) -> str | None:
        """Return why the first round cannot be dealt, or None if it can."""
        if conflict := self.find_conflict(active_devices, host_device):
            return conflict.text
        if len(self._list_dealt_seats(active_devices, host_device)) < MIN_PLAYERS:
            return _("A game needs two players: invite someone, or add a bot.")
        undecided_names = [
            person.display_name
            for person in self._get_undecided_people(host_device)
            if person.device in active_devices
        ]
        if undecided_names:
            return ngettext(
                "Waiting for {names} to agree.",
                "Waiting for {names} to agree.",
                len(undecided_names),
                names=all_of(undecided_names),
            )
        return None

    def prepare_rematch(self, active_devices: Collection[str], requester_device: str) -> Self:
        """Seat the involuntary watchers, active ones first. Set other devices' `on_scores`."""
        members = tuple(
            replace(member, joining=False, opening_score=None)
            for member in self.members
            if not member.left
        )
        roster = replace(self, members=members, paused=False, last_round=False, last_round_at=None)
        candidates = [
            member
            for member in sorted(members, key=lambda member: member.device not in active_devices)
            if not (member.seated or member.watch_reason == "chosen")
            and not self.is_awaiting_approval(member)
        ]
        free_seat_count = MAX_PLAYERS - len(roster.seats)
        return (
            roster.replace_members(candidates[:free_seat_count].__contains__, seated=True)
            .replace_members(candidates[free_seat_count:].__contains__, watch_reason="full")
            .replace_members(
                lambda member: member.device not in (None, requester_device), on_scores=True
            )
            ._with_new_revision()
        )

    def _with_new_revision(self) -> Self:
        """A change of settings or bots invalidates every agreement."""
        return replace(self.without_readiness(), revision=self.revision + 1)

    def _list_dealt_seats(
        self, active_devices: Collection[str], host_device: str | None
    ) -> list[int]:
        excluded_people = self.get_excluded_people(active_devices, host_device)
        return [seat for seat, member in enumerate(self.seats) if member not in excluded_people]

    def _get_undecided_people(self, host_device: str | None) -> list[Member]:
        """The host's `Start` is their agreement, so `host_device` is excluded."""
        people = self.seated_people
        return [person for person in people if not person.ready and person.device != host_device]

    def _with_member(self, member: Member) -> Self:
        if len(self.members) >= MAX_MEMBERS:
            message = _("A table holds {most} players and watchers.", most=MAX_MEMBERS)
            raise RequestError("table_full", message)
        return replace(self, members=(*self.members, member), next_id=member.id + 1)

    def _require_free_seat(self) -> None:
        if len(self.seats) >= MAX_PLAYERS:
            raise RequestError("table_full", _("All {most} seats are taken.", most=MAX_PLAYERS))

    def _is_name_taken(self, name: str, owner: Member | None = None) -> bool:
        return any(
            member != owner and not member.left and is_confusable(member.name, name)
            for member in self.members
        )

    def _validate_unique_name(self, name: str, owner: Member | None = None) -> str:
        try:
            name = validate_name(name)
        except ValueError as error:
            raise RequestError("bad_name", error.args[0]) from None
        if self._is_name_taken(name, owner):
            message = _("The name {name} is taken here: pick another.", name=name)
            raise RequestError("bad_name", message)
        return name
