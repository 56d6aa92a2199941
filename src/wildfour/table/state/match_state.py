"""A table's current match, which produces record lines and can be rebuilt from them."""

import base64
import hashlib

from msgspec.structs import replace

from wildfour.game import records
from wildfour.game.actions import Action
from wildfour.game.adjustable_match import AdjustableMatch
from wildfour.game.cards import Card
from wildfour.game.round import Round
from wildfour.game.seeds import force_draws
from wildfour.protocol.messages import RoundSummary
from wildfour.table.dependencies import RoundArranger
from wildfour.table.state.entries import StandInReason
from wildfour.table.state.roster import Roster
from wildfour.table.state.table_rules import get_rules, list_teams

CALL_KINDS = ("uno", "catch")  # The actions that do not advance the turn.


class MatchState:
    def __init__(self, roster: Roster, arrange: RoundArranger | None) -> None:
        settings = roster.settings
        self.names = tuple(member.display_name for member in roster.seats)
        self._header = records.create_header(
            len(self.names),
            get_rules(settings),
            settings.target,
            tuple(member.name for member in roster.seats),
        )
        self.match = AdjustableMatch.from_header(self._header)
        self.moment = 0  # The `seq` of the latest entry that changed the decision of the turn.
        self.segments: list[tuple[int, bytes]] = []  # This round's events, as (seq, segment).
        self.stand_in_seats: dict[int, int] = {}  # By the `seq` of each action of a stand-in.
        self.timed_out_seats: set[int] = set()  # Timed out this round, and have not acted since.
        self.rounds: tuple[RoundSummary, ...] = ()
        self._arrange = arrange

    @property
    def game(self) -> Round:
        return self.match.round

    def add_seats(self, roster: Roster) -> None:
        """Continue with the seats of `roster`. A deal must follow: the record starts there."""
        seats, scores = (
            roster.seats,
            self.match.scores if self.match.rounds else self._header.scores,
        )
        if scores is None or len(seats) <= len(scores):
            raise ValueError(f"{len(seats)} seats do not extend the scores {scores}")
        opening_scores = [member.opening_score or 0 for member in seats[len(scores) :]]
        self.names = tuple(member.display_name for member in seats)
        self._header = replace(
            self._header,
            players=len(seats),
            names=tuple(member.name for member in seats),
            scores=(*scores, *opening_scores),
        )
        self.match = AdjustableMatch.from_header(self._header)
        padding = (0,) * len(opening_scores)
        self.rounds = tuple(
            replace(
                summary, score_changes=summary.score_changes and summary.score_changes + padding
            )
            for summary in self.rounds
        )

    def deal_round(
        self, seq: int, secret: bytes, first_dealer: int, extended_roster: Roster | None = None
    ) -> records.DealLine:
        """`extended_roster` is set if this deal adds seats."""
        match = self.match
        round_number, dealer = match.get_next_deal() if match.rounds else (1, first_dealer)
        if extended_roster:
            dealer = dealer or match.players  # The first new seat precedes the wrap to seat 0.
            self.add_seats(extended_roster)
        self._start_round(seq, round_number, dealer, secret, [])
        if self.game.secret is None:  # An arranged round, which a restore arranges again.
            return records.DealLine(round_number, dealer, (), "")
        return records.create_deal_line(self.game.latest_segment, round_number, secret)

    def apply_action(
        self, seq: int, seat: int, action: Action, stand_in_reason: StandInReason | None
    ) -> records.ActionLine:
        game = self.game
        changes_turn_hand = action.kind == "catch" and game.uncalled == game.turn
        game.act(seat, action)
        if changes_turn_hand or action.kind not in CALL_KINDS:
            self.moment = seq
        self.segments.append((seq, game.latest_segment))
        if stand_in_reason:
            self.stand_in_seats[seq] = seat
        if stand_in_reason == "timer":
            self.timed_out_seats.add(seat)
        else:
            self.timed_out_seats.discard(seat)
        if game.winner is not None:
            self._append_summary(
                self.match.round_number, game.winner, game.score_changes, game.secret
            )
        return records.create_action_line(game.latest_segment)

    def skip_round(self, deal: records.DealLine, result: records.ResultLine) -> None:
        """Apply `result` without replaying its round. The match's record then starts after it."""
        old_scores = self._header.scores or (0,) * self.match.players
        score_changes = tuple(new - old for new, old in zip(result.scores, old_scores, strict=True))
        secret = bytes.fromhex(deal.secret) if deal.secret else None
        self._append_summary(deal.round, result.winner, score_changes, secret)
        self._header = replace(self._header, scores=result.scores)

    def replay_deal(self, seq: int, line: records.DealLine) -> None:
        if self.rounds and not self.match.rounds:  # The earlier rounds were skipped.
            self.match = AdjustableMatch.from_header(self._header)
        secret = bytes.fromhex(line.secret) if line.secret else None
        forced_cards = records.parse_cards(" ".join((*line.hands, line.turned, line.drew)))
        self._start_round(seq, line.round, line.dealer, secret, forced_cards)

    def replay_action(
        self, seq: int, line: records.ActionLine, stand_in_reason: StandInReason | None
    ) -> None:
        if line.drew:
            force_draws(self.game.state, records.parse_cards(line.drew))
        self.apply_action(seq, line.seat, Action(line.action), stand_in_reason)

    def _append_summary(
        self, round_number: int, winner: int, score_changes: tuple[int, ...], secret: bytes | None
    ) -> None:
        points, teams = score_changes[winner], list_teams(self.match.rules, self.match.players)
        partners = (seat for team in teams if winner in team for seat in team if seat != winner)
        summary = RoundSummary(
            round=round_number,
            winner=winner,
            points=points,
            replay=_derive_replay_id(secret) if secret else None,
            partner=next(partners, None),
            score_changes=() if sum(score_changes) == points else score_changes,
        )
        self.rounds += (summary,)

    def _start_round(
        self,
        seq: int,
        round_number: int,
        dealer: int,
        secret: bytes | None,
        forced_cards: list[Card],
    ) -> None:
        match = self.match
        scores = match.scores
        match.deal_round(round_number, dealer, secret, forced_cards)
        if self._arrange and (game := self._arrange(match.players, match.rules, round_number)):
            game.state.scores[: match.players] = scores
            game.state.target = match.target or 0
            game.discard_secret()
            match.rounds[-1] = game
        self.moment, self.segments = seq, [(seq, self.game.event_log)]
        self.stand_in_seats, self.timed_out_seats = {}, set()


def _derive_replay_id(secret: bytes) -> str:
    digest = hashlib.sha256(b"replay " + secret).digest()
    return base64.b32encode(digest[:15]).decode().lower()
