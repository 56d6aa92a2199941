"""Derives totals, dealers and the winner from a pad's rounds. Everything is by player id."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import add

from wildfour.scorepad.roster import Roster
from wildfour.scorepad.rounds import RoundInput, StoredRound
from wildfour.scorepad.scoring import (
    RoundScore,
    find_match_winners,
    find_next_dealer,
    rank_after_round,
    rank_totals,
    score_round,
)


@dataclass(frozen=True, slots=True)
class ScoredRound:
    id: int
    input: RoundInput
    dealer: int
    score: RoundScore  # By seat.
    seat_totals: tuple[int, ...]  # By seat.
    totals: Mapping[int, int]  # Of everyone who has played so far.
    opening_scores: Mapping[int, int]
    final_index: int | None  # The index of the round that ended the match: this or an earlier one.


@dataclass(frozen=True)
class Standings:
    totals: Mapping[int, int]
    opening_scores: Mapping[int, int]
    ranks: Mapping[int, int]  # Only of the players who are in the match.
    winners: tuple[int, ...]
    counted_round_count: int
    dealer: int | None  # Of the next round.
    is_finished_early: bool = False


class Scoresheet:
    """A change scores only the changed round, and recomputes the totals from that round on."""

    def __init__(self, roster: Roster) -> None:
        self.rounds: list[StoredRound] = []  # Those that are not undone, in order of id.
        self._roster = roster
        self._scored_rounds: list[ScoredRound] = []
        self._scores_by_id: dict[int, RoundScore] = {}
        self._chosen_dealers: dict[int, int] = {}  # By the preceding round's id, or else 0.
        self._unchanged_count = 0

    @property
    def has_dealer(self) -> bool:
        return bool(self._chosen_dealers)

    def set_roster(self, roster: Roster) -> None:
        previous, self._roster = self._roster, roster
        if previous.revision != roster.revision:
            self._scores_by_id.clear()
            self._discard_totals(0)
        if not previous.names.items() <= roster.names.items():
            self._unchanged_count = 0  # A round's texts contain names.

    def set_round(self, stored_round: StoredRound) -> None:
        index = self.find_index(stored_round.id)
        is_present = index < len(self.rounds) and self.rounds[index].id == stored_round.id
        self.rounds[index : index + is_present] = [] if stored_round.is_undone else [stored_round]
        self._scores_by_id.pop(stored_round.id, None)
        self._discard_totals(index)

    def set_next_dealer(self, player_id: int) -> None:
        self._chosen_dealers[self.rounds[-1].id if self.rounds else 0] = player_id

    def find_index(self, round_id: int) -> int:
        """Return the index of the first round whose id is `round_id` or greater."""
        return bisect_left(self.rounds, round_id, key=lambda stored_round: stored_round.id)

    def take_unchanged_count(self) -> int:
        """Return how many leading rounds are unchanged since the previous call."""
        count, self._unchanged_count = self._unchanged_count, len(self.rounds)
        return count

    def get_scored_rounds(self) -> Sequence[ScoredRound]:
        for stored_round in self.rounds[len(self._scored_rounds) :]:
            self._scored_rounds.append(self._score_next_round(stored_round))
        return self._scored_rounds

    def get_standings(self) -> Standings:
        roster, scored_rounds = self._roster, self.get_scored_rounds()
        last = scored_rounds[-1] if scored_rounds else None
        if last and last.final_index is not None:
            return self._get_final_standings(last.final_index)
        if last and last.id == roster.final_round_id:
            return self._get_early_standings(last)
        seats = roster.seats
        totals, opening_scores = self._add_latecomers(last, seats)
        ranks = (1,) * len(seats)
        if last and not roster.explain_invalid_seating(seats):
            ranks = rank_totals(roster.settings, [totals[player_id] for player_id in seats])
        return Standings(
            totals,
            opening_scores,
            dict(zip(seats, ranks, strict=True)),
            winners=(),
            counted_round_count=len(scored_rounds),
            dealer=self._find_dealer(last, seats) if seats else None,
        )

    def _get_final_standings(self, final_index: int) -> Standings:
        final = self._scored_rounds[final_index]
        winner_seats = find_match_winners(self._roster.settings, final.seat_totals, final.score)
        return Standings(
            final.totals,
            final.opening_scores,
            dict(zip(final.input.seats, self._rank_seats(final), strict=True)),
            winners=tuple(final.input.seats[seat] for seat in winner_seats),
            counted_round_count=final_index + 1,
            dealer=None,
        )

    def _get_early_standings(self, last: ScoredRound) -> Standings:
        """Rank those who had played and were seated at the end. Every player of rank 1 wins."""
        roster = self._roster
        seats = tuple(player_id for player_id in roster.final_seats if player_id in last.totals)
        if roster.explain_invalid_seating(seats):
            seats = last.input.seats
        ranks = rank_totals(roster.settings, [last.totals[player_id] for player_id in seats])
        ranks_by_id = dict(zip(seats, ranks, strict=True))
        return Standings(
            last.totals,
            last.opening_scores,
            ranks_by_id,
            winners=tuple(player_id for player_id, rank in ranks_by_id.items() if rank == 1),
            counted_round_count=len(self._scored_rounds),
            dealer=None,
            is_finished_early=True,
        )

    def _discard_totals(self, index: int) -> None:
        del self._scored_rounds[index:]
        self._unchanged_count = min(self._unchanged_count, index)

    def _score_next_round(self, stored_round: StoredRound) -> ScoredRound:
        previous = self._scored_rounds[-1] if self._scored_rounds else None
        round_input, seats = stored_round.input, stored_round.input.seats
        totals, opening_scores = self._add_latecomers(previous, seats)
        settings = self._roster.settings
        if (score := self._scores_by_id.get(stored_round.id)) is None:
            winner_seat = seats.index(round_input.winner)
            score = score_round(settings, winner_seat, round_input.list_hand_points())
            self._scores_by_id[stored_round.id] = score
        seat_totals = tuple(map(add, map(totals.__getitem__, seats), score.changes, strict=True))
        final_index = previous.final_index if previous else None
        if final_index is None and find_match_winners(settings, seat_totals, score):
            final_index = len(self._scored_rounds)
        return ScoredRound(
            stored_round.id,
            round_input,
            self._find_dealer(previous, seats),
            score,
            seat_totals,
            totals={**totals, **dict(zip(seats, seat_totals, strict=True))},
            opening_scores=opening_scores,
            final_index=final_index,
        )

    def _add_latecomers(
        self, previous: ScoredRound | None, seats: Sequence[int]
    ) -> tuple[Mapping[int, int], Mapping[int, int]]:
        """Return the totals and opening scores after `previous`, extended to all of `seats`."""
        totals = previous.totals if previous else {}
        opening_scores = previous.opening_scores if previous else {}
        for player_id in seats:
            if player_id not in totals:
                score = self._roster.get_player(player_id).opening_score
                if score is None:
                    score = self._get_last_rank_total(previous) if previous else 0
                totals = {**totals, player_id: score}
                opening_scores = {**opening_scores, player_id: score}
        return totals, opening_scores

    def _find_dealer(self, previous: ScoredRound | None, seats: Sequence[int]) -> int:
        chosen_dealer = self._chosen_dealers.get(previous.id if previous else 0)
        if chosen_dealer in seats:
            assert chosen_dealer
            return chosen_dealer
        if previous is None:
            return seats[0]
        # If the previous dealer has left, the deal moves on through that round's seats.
        order = seats if previous.dealer in seats else previous.input.seats
        seat = order.index(previous.dealer)
        for _attempt in order:
            seat = find_next_dealer(seat, len(order))
            if order[seat] in seats:
                return order[seat]
        return seats[0]

    def _rank_seats(self, scored: ScoredRound) -> tuple[int, ...]:
        return rank_after_round(self._roster.settings, scored.seat_totals, scored.score)

    def _get_last_rank_total(self, scored: ScoredRound) -> int:
        """Return the total that gives a latecomer a lead over nobody."""
        ranks = self._rank_seats(scored)
        return scored.seat_totals[ranks.index(max(ranks))]
