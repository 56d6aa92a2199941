"""Derives a round's figures from its record, by replaying it."""

from collections import Counter
from dataclasses import dataclass, field

from wildfour.game import events, records
from wildfour.game.actions import Action
from wildfour.game.match import Match


@dataclass(frozen=True)
class RoundAnalysis:
    points: int  # The value of the opponents' cards, under any scoring.
    bluff_counts: Counter[int] = field(default_factory=Counter)  # Uncaught ones, by seat.
    catch_counts: Counter[int] = field(default_factory=Counter)  # Of a missed call, by seat.


def analyze_round(record: str) -> RoundAnalysis:
    """Raise ValueError unless `record` is a valid record."""
    bluff_counts, catch_counts = Counter[int](), Counter[int]()
    # Each state is paired with the line that follows it: an action, and finally the result.
    next_lines = map(records.parse_line, record.splitlines()[2:])
    for match, line in zip(Match.replay(record), next_lines, strict=True):
        if isinstance(line, records.ActionLine) and Action(line.action).card == "W4":
            bluff_counts[line.seat] += match.round.view(line.seat).would_bluff
    game = match.round
    for event in game.history:
        match event:
            case events.Challenged(accused=seat, bluff=True):
                bluff_counts[seat] -= 1
            case events.Caught(by=seat):
                catch_counts[seat] += 1
    points = sum(value for seat, value in enumerate(game.hand_points) if seat not in game.winners)
    return RoundAnalysis(points, bluff_counts, catch_counts)
