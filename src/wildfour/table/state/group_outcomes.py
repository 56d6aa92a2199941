"""Builds the outcome of a match, which a group's table stores with its log."""

from dataclasses import dataclass, field

from wildfour.protocol.groups import MatchStatus
from wildfour.storage.outcomes import MatchOutcome, PlayerOutcome, RoundOutcome
from wildfour.table.state.entries import ActionApplied
from wildfour.table.state.match_state import CALL_KINDS, MatchState
from wildfour.table.state.roster import Roster
from wildfour.table.state.table_rules import list_teams

_UNCOUNTED_ACTIONS = frozenset({"pass", "accept", *CALL_KINDS})  # The table can make these itself.


@dataclass
class ActionTally:
    """A match's action counts, indexed by round and then by seat. It needs no replay."""

    first_seq: int
    action_counts: list[list[int]] = field(default_factory=list)
    stand_in_counts: list[list[int]] = field(default_factory=list)
    left_ids: frozenset[int] = frozenset()  # The players who had left when the latest round ended.

    def start_round(self, seat_count: int) -> None:
        self.action_counts.append([0] * seat_count)
        self.stand_in_counts.append([0] * seat_count)

    def count_action(self, entry: ActionApplied) -> None:
        if entry.line.action not in _UNCOUNTED_ACTIONS:
            self.action_counts[-1][entry.line.seat] += 1
            if entry.stand_in:
                self.stand_in_counts[-1][entry.line.seat] += 1


def build_outcome(
    match_state: MatchState, tally: ActionTally, roster: Roster, *, is_closed: bool
) -> MatchOutcome:
    """`roster.group` must be set. `is_closed` is true if no further round can be played."""
    assert roster.group
    match, settings = match_state.match, roster.settings
    scores, ranks, winners = match.scores, match.ranks, match.winners
    teams = list_teams(match.rules, match.players)
    team_indexes = {seat: index for index, team in enumerate(teams) for seat in team}
    players = tuple(
        PlayerOutcome(
            name=member.name,
            group_member=member.group_member,
            bot=None if member.left else member.bot,
            has_left=member.id in tally.left_ids if winners else member.left,
            score=scores[seat],
            rank=ranks[seat],
            is_winner=seat in winners,
            team=team_indexes.get(seat),
        )
        for seat, member in enumerate(roster.seats)
    )
    rounds = tuple(
        RoundOutcome(
            replay_id=summary.replay,
            player_indexes=tuple(range(len(action_counts))),
            winners=tuple(seat for seat in (summary.winner, summary.partner) if seat is not None),
            points=summary.points,
            action_counts=tuple(action_counts),
            stand_in_counts=tuple(stand_in_counts),
        )
        for summary, action_counts, stand_in_counts in zip(
            match_state.rounds, tally.action_counts, tally.stand_in_counts, strict=False
        )
    )
    status: MatchStatus = "finished" if winners else "abandoned" if is_closed else "playing"
    return MatchOutcome(
        group_id=roster.group,
        first_seq=tally.first_seq,
        status=status,
        rules=settings.rules,
        target=settings.target,
        timer=settings.timer,
        players=players,
        rounds=rounds,
    )
