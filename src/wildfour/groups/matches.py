"""A group's stored matches, and their construction from a table's outcome.

The structs are stored as JSON arrays, so a new field must be appended and have a default.
"""

from collections.abc import Mapping, Sequence
from functools import reduce

import msgspec

from wildfour.groups.round_analysis import RoundAnalysis
from wildfour.protocol.groups import MatchStatus
from wildfour.protocol.settings import BotLevel, TableSettings
from wildfour.storage.outcomes import MatchOutcome, PlayerOutcome, RoundOutcome

SOURCES = TABLE_SOURCE, PAD_SOURCE = "table", "pad"


class _StoredStruct(msgspec.Struct, frozen=True, array_like=True, gc=False):
    pass


class StoredSeat(_StoredStruct, frozen=True):
    player_index: int  # Into `MatchSummary.players`.
    is_winner: bool
    action_count: int
    stand_in_count: int
    bluff_count: int
    catch_count: int


class StoredRound(_StoredStruct, frozen=True):
    points: int
    replay_id: str | None
    seats: tuple[StoredSeat, ...]


class StoredPlayer(_StoredStruct, frozen=True):
    """A player's result. The totals exclude what a stand-in achieved for them."""

    name: str
    member_id: int | None
    bot: BotLevel | None
    team: int | None
    score: int
    rank: int
    is_winner: bool
    is_left_to_bot: bool
    round_count: int
    round_win_count: int
    points: int
    bluff_count: int
    catch_count: int
    best_points: int  # Of one round.
    best_replay_id: str | None


class MatchSummary(_StoredStruct, frozen=True):
    """Everything that the standings need, so that they never decode the rounds."""

    source: str  # How the match was played.
    status: MatchStatus
    table_id: str | None  # Of the table or the score pad.
    rules: tuple[str, ...]
    target: int | None
    timer: int | None
    players: tuple[StoredPlayer, ...]

    @property
    def settings(self) -> TableSettings:
        return TableSettings(self.rules, self.target, self.timer)


class StoredMatch(_StoredStruct, frozen=True):
    number: int
    played_at: int  # When its first round ended.
    summary: MatchSummary
    rounds: tuple[StoredRound, ...]


def build_round(outcome: RoundOutcome, analysis: RoundAnalysis | None) -> StoredRound:
    """`analysis` is None if the round has no usable record, and so no replay."""
    replay_id = outcome.replay_id if analysis else None
    analysis = analysis or RoundAnalysis(outcome.points)
    seats = tuple(
        StoredSeat(
            player_index,
            is_winner=seat in outcome.winners,
            action_count=outcome.action_counts[seat],
            stand_in_count=outcome.stand_in_counts[seat],
            bluff_count=analysis.bluff_counts[seat],
            catch_count=analysis.catch_counts[seat],
        )
        for seat, player_index in enumerate(outcome.player_indexes)
    )
    return StoredRound(analysis.points, replay_id, seats)


class PlayerTotals(msgspec.Struct, frozen=True, gc=False):
    """One player's sums over the rounds so far."""

    round_count: int = 0
    round_win_count: int = 0
    points: int = 0
    bluff_count: int = 0
    catch_count: int = 0
    best_round: StoredRound | None = None
    action_count: int = 0
    stand_in_count: int = 0


type MatchTotals = Mapping[int, PlayerTotals]  # By player index.

_NO_TOTALS = PlayerTotals()


def add_round_totals(totals: MatchTotals, stored_round: StoredRound) -> MatchTotals:
    """Return `totals` after `stored_round`. A round that a stand-in mostly played earns nothing."""
    new_totals = dict(totals)
    for seat in stored_round.seats:
        old = totals.get(seat.player_index, _NO_TOTALS)
        is_credited = not _is_left_to_bot(seat)
        is_won = is_credited and seat.is_winner
        is_best = is_won and (not old.best_round or stored_round.points > old.best_round.points)
        new_totals[seat.player_index] = PlayerTotals(
            round_count=old.round_count + 1,
            round_win_count=old.round_win_count + is_won,
            points=old.points + is_won * stored_round.points,
            bluff_count=old.bluff_count + is_credited * seat.bluff_count,
            catch_count=old.catch_count + is_credited * seat.catch_count,
            best_round=stored_round if is_best else old.best_round,
            action_count=old.action_count + seat.action_count,
            stand_in_count=old.stand_in_count + seat.stand_in_count,
        )
    return new_totals


def summarize_match(
    table_id: str, outcome: MatchOutcome, rounds: Sequence[StoredRound]
) -> MatchSummary:
    no_totals: MatchTotals = {}
    totals = reduce(add_round_totals, rounds, no_totals)
    return build_summary(TABLE_SOURCE, table_id, outcome, totals)


def build_summary(
    source: str, table_id: str, outcome: MatchOutcome, totals: MatchTotals
) -> MatchSummary:
    """`outcome.rounds` is not read."""
    players = tuple(
        _summarize_player(player, totals.get(index, _NO_TOTALS))
        for index, player in enumerate(outcome.players)
    )
    return MatchSummary(
        source, outcome.status, table_id, outcome.rules, outcome.target, outcome.timer, players
    )


def _summarize_player(player: PlayerOutcome, totals: PlayerTotals) -> StoredPlayer:
    best_round = totals.best_round
    return StoredPlayer(
        name=player.name,
        member_id=player.group_member,
        bot=player.bot,
        team=player.team,
        score=player.score,
        rank=player.rank,
        is_winner=player.is_winner,
        is_left_to_bot=player.has_left or _is_left_to_bot(totals),
        round_count=totals.round_count,
        round_win_count=totals.round_win_count,
        points=totals.points,
        bluff_count=totals.bluff_count,
        catch_count=totals.catch_count,
        best_points=best_round.points if best_round else 0,
        best_replay_id=best_round.replay_id if best_round else None,
    )


def _is_left_to_bot(counts: StoredSeat | PlayerTotals) -> bool:
    """Return whether a stand-in made more than half of the actions in `counts`."""
    return 2 * counts.stand_in_count > counts.action_count
