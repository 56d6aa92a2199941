"""What a group's table reports about a match, to be stored with the entries that caused it."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class PlayerOutcome:
    name: str
    group_member: int | None  # Kept after the person leaves. None for a bot or a guest.
    bot: Literal["easy", "medium", "hard"] | None  # None for a person, even one who has left.
    has_left: bool
    score: int
    rank: int  # From 1. Partners and tied players share one.
    is_winner: bool  # False for every player unless the match is finished.
    team: int | None  # None without the option `partners`.


@dataclass(frozen=True, kw_only=True)
class RoundOutcome:
    """Every tuple except `winners` is indexed by this round's seats."""

    replay_id: str | None
    player_indexes: tuple[int, ...]  # Into `MatchOutcome.players`.
    winners: tuple[int, ...]  # Seats: the one that went out, and its partner.
    points: int  # `RoundSummary.points`, used only if the round has no record.
    action_counts: tuple[int, ...]
    stand_in_counts: tuple[int, ...]  # The actions among those that a bot made for a person.


@dataclass(frozen=True, kw_only=True)
class MatchOutcome:
    """A match so far. A later outcome with the same `first_seq` supersedes it."""

    group_id: str
    first_seq: int  # The sequence number of the match's first deal.
    status: Literal["playing", "finished", "abandoned"]
    rules: tuple[str, ...]
    target: int | None
    timer: int | None
    players: tuple[PlayerOutcome, ...]
    rounds: tuple[RoundOutcome, ...]  # Finished rounds only.
