"""A pad's players and settings, as an immutable value. Field names are in the stored format."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from wildfour.game.errors import RulesError
from wildfour.groups.state import Group, parse_unique_name
from wildfour.kernel.state import MAX_PLAYERS, MIN_PLAYERS
from wildfour.language import _
from wildfour.protocol.pads import DeckName
from wildfour.protocol.settings import TableSettings
from wildfour.table.errors import RequestError
from wildfour.table.state.names import is_confusable
from wildfour.table.state.table_rules import get_rules, list_teams

MAX_PLAYER_IDS = 100  # Counting those who have left.


class Player(msgspec.Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    is_seated: bool = True
    seated_seq: int = 0  # The sequence number of the log entry that last seated them.
    device: str | None = None
    agreed_revision: int | None = None
    opening_score: int | None = None  # Overrides the default of a latecomer.
    former_partner: int | None = None  # The player with whom they left.
    member_id: int | None = None


class GroupLink(msgspec.Struct, frozen=True):
    id: str
    name: str
    pad_id: str  # For the link from the group's history.
    member_names: dict[int, str]  # By member id, when the pad was last linked.

    @classmethod
    def from_group(cls, group: Group, pad_id: str) -> Self:
        return cls(
            group.id, group.name, pad_id, {member.id: member.name for member in group.members}
        )


class Roster(msgspec.Struct, frozen=True, omit_defaults=True):
    host: str  # A device.
    settings: TableSettings
    deck: DeckName
    revision: int = 0  # Of `settings` and `deck`.
    players: tuple[Player, ...] = ()  # In clockwise order, including those who have left.
    last_player_id: int = 0
    is_started: bool = False
    final_round_id: int | None = None  # If it is the last round, the match was ended early.
    final_seats: tuple[int, ...] = ()  # `seats` when the match was ended early.
    group: GroupLink | None = None
    next_pad: str | None = None

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(player.id for player in self.players if player.is_seated)

    @property
    def names(self) -> dict[int, str]:
        return {player.id: player.name for player in self.players}

    def get_player(self, player_id: int) -> Player:
        for player in self.players:
            if player.id == player_id:
                return player
        raise RequestError("no_such_player", _("That player is no longer at this table."))

    def has_agreed(self, player: Player) -> bool:
        """The host agrees for the players who have no device."""
        return player.device in (None, self.host) or player.agreed_revision == self.revision

    def list_undecided_players(self) -> list[Player]:
        return [
            player for player in self.players if player.is_seated and not self.has_agreed(player)
        ]

    def list_teams(self, seats: Sequence[int]) -> tuple[tuple[int, ...], ...]:
        """Return the player ids of each pair of partners. `seats` must be a valid seating."""
        teams = list_teams(get_rules(self.settings), len(seats))
        return tuple(tuple(seats[seat] for seat in team) for team in teams)

    def list_all_teams(self) -> tuple[tuple[int, ...], ...]:
        """Return the seated pairs of partners, and then those that have left."""
        seated_teams = (
            () if self.explain_invalid_seating(self.seats) else self.list_teams(self.seats)
        )
        former_teams = (
            (player.id, player.former_partner)
            for player in self.players
            if player.former_partner and player.id < player.former_partner
        )
        return *seated_teams, *former_teams

    def explain_invalid_seating(self, seats: Collection[int]) -> str | None:
        """Return why `seats` cannot play a round under `settings`, or None if they can."""
        if len(seats) < MIN_PLAYERS:
            return _("A game needs at least two players.")
        if len(seats) > MAX_PLAYERS:
            return _("All {most} seats are taken.", most=MAX_PLAYERS)
        try:
            get_rules(self.settings).validate_table(len(seats))
        except RulesError as error:
            return error.message
        return None

    def require_valid_seating(self, seats: Collection[int]) -> None:
        if reason := self.explain_invalid_seating(seats):
            raise RequestError("bad_seating", reason)

    def with_changed_players(self, player_ids: Collection[int], **changes: Any) -> Self:
        players = (
            replace(player, **changes) if player.id in player_ids else player
            for player in self.players
        )
        return replace(self, players=tuple(players))

    def with_new_players(self, names: Sequence[str], **fields: Any) -> Self:
        roster = self
        for name in names:
            if roster.last_player_id >= MAX_PLAYER_IDS:
                raise RequestError(
                    "too_many", _("This pad has changed too often: start a new one.")
                )
            player = Player(roster.last_player_id + 1, roster._validate_name(name), **fields)
            roster = replace(roster, players=(*roster.players, player), last_player_id=player.id)
            roster = roster._with_member_by_name(player.id)
        return roster

    def with_name(self, player_id: int, name: str) -> Self:
        name = self._validate_name(name, self.get_player(player_id))
        return self.with_changed_players([player_id], name=name)._with_member_by_name(player_id)

    def without_player(self, player_id: int) -> Self:
        return replace(
            self, players=tuple(other for other in self.players if other.id != player_id)
        )

    def with_order(self, seats: Sequence[int]) -> Self:
        """Players who have left keep their indexes."""
        if sorted(seats) != sorted(self.seats):
            raise RequestError("stale", _("The seats have just changed: look again."))
        ordered = map(self.get_player, seats)
        players = (next(ordered) if player.is_seated else player for player in self.players)
        return replace(self, players=tuple(players))

    def with_opposite_seats(self, first_id: int, second_id: int) -> Self:
        """Seat two players opposite each other, keeping every other pair opposite."""
        others = [player_id for player_id in self.seats if player_id not in (first_id, second_id)]
        half = len(others) // 2
        return self.with_order([*others[:half], first_id, *others[half:], second_id])

    def with_group(self, group: GroupLink, member_ids: Mapping[int, int | None]) -> Self:
        """Apply `member_ids`, which is by player id. Link each other unlinked player by name."""
        roster = replace(self, group=group)
        if self.group and self.group.id != group.id:
            roster = roster.with_changed_players(self.names, member_id=None)
        for player_id, member_id in member_ids.items():
            roster.get_player(player_id)
            former_ids = [player.id for player in roster.players if player.member_id == member_id]
            roster = roster.with_changed_players(former_ids, member_id=None)
            roster = roster.with_changed_players([player_id], member_id=member_id)
        for player_id in self.names:
            if player_id not in member_ids:
                roster = roster._with_member_by_name(player_id)
        return roster

    def _with_member_by_name(self, player_id: int) -> Self:
        player = self.get_player(player_id)
        if self.group and player.member_id is None:
            linked_ids = {other.member_id for other in self.players}
            for member_id, name in self.group.member_names.items():
                if member_id not in linked_ids and is_confusable(name, player.name):
                    return self.with_changed_players([player_id], member_id=member_id)
        return self

    def _validate_name(self, name: str, owner: Player | None = None) -> str:
        return parse_unique_name(name, (other.name for other in self.players if other is not owner))
