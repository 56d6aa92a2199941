"""Schedules a round's bot moves, held actions, queued catches and timeouts.

Every delay is sampled when a moment begins, from public state only, and the generator is consumed
identically whatever the hands are. So timing leaks no card.
"""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from wildfour.game.actions import Action
from wildfour.game.round import Round
from wildfour.kernel.legality import can_challenge
from wildfour.runtime.turn_order import find_first_seat, get_next_player
from wildfour.table.config import BOT_DELAY_FACTORS, TimingConfig
from wildfour.table.state.entries import StandInReason
from wildfour.table.state.match_state import CALL_KINDS
from wildfour.table.state.presence import Presence
from wildfour.table.state.roster import Roster
from wildfour.table.timing.moves import BotChoices, PendingMove

type TimeoutReason = Literal["timer", "away"]

_CATCH = Action("catch")
_FOLLOW_UP_PHASES = ("drawn", "multiple")  # The seat in turn has begun its turn, and acts again.


@dataclass(frozen=True)
class TurnTimeout:
    reason: TimeoutReason
    deadline: float
    duration: float


@dataclass(frozen=True)
class _MissedCall:
    moment: int
    grace_ends_at: float
    hold_ends_at: float
    bots_react_at: float


class MoveScheduler:
    """The timing of one round. It reports what is due, and `MatchController` applies it."""

    def __init__(
        self,
        game: Round,
        timing: TimingConfig,
        roster: Roster,
        presence: Presence,
        stand_ins: set[int],
        rng: random.Random,
    ) -> None:
        """`stand_ins` outlives the round: it is shared with the caller, and mutated."""
        self.game, self._timing, self._presence, self._rng = game, timing, presence, rng
        self._timer_duration = (roster.settings.timer or 0) * timing.timer_scale
        self._stand_ins = stand_ins
        self.seats = roster.seats
        self.bot_speed = roster.bot_speed  # A change applies from the next moment.
        self.timed_out_seat: int | None = None  # A bot finishes this seat's turn.
        self.held_moves: list[PendingMove] = []
        self.bot_choices: BotChoices | None = None  # None until they are computed.
        self.has_declined = False
        self.top_card_moment = 0  # The moment that began when the top card was played.
        self.moment = 0
        self._missed_call: _MissedCall | None = None
        self._started_at = self._bot_move_at = self._bot_jump_at = self._forced_move_at = 0.0
        self._timer_deadline = 0.0
        self._paused_timer_seconds: float | None = None  # The remainder, while play is paused.
        self._jump_choice_deadline = -math.inf

    @property
    def hold_ends_at(self) -> float:
        return self._missed_call.hold_ends_at if self._missed_call else -math.inf

    def begin_moment(
        self, moment: int, now: float, *, restart_hold: bool, add_settle_delay: bool
    ) -> None:
        """Sample the delays of `moment`, and restart the turn timer."""
        timing, rng, game = self._timing, self._rng, self.game
        self.moment, self._started_at = moment, now + timing.settle_delay * add_settle_delay
        self._timer_deadline = self._started_at + self._timer_duration
        self._jump_choice_deadline = -math.inf
        self.top_card_moment = self.top_card_moment or moment
        jump_window = timing.jump_delay[1] * _is_jump_publicly_possible(game)
        is_follow_up = game.phase in _FOLLOW_UP_PHASES
        move_delay = timing.follow_up_delay if is_follow_up else timing.move_delay
        bot_delay = rng.uniform(*move_delay) * BOT_DELAY_FACTORS[self.bot_speed]
        self._bot_move_at = self._started_at + max(bot_delay, jump_window)
        self._bot_jump_at = now + rng.uniform(*timing.jump_delay)
        # Usually short, and sometimes as long as a person's decision to keep a drawn card.
        # Bots infer nothing from timing, so a solo player gets the minimum.
        min_forced_delay = timing.forced_move_delay[0]
        sampled_delay = rng.triangular(*timing.forced_move_delay, min_forced_delay)
        has_several_people = len([member for member in self.seats if not member.bot]) > 1
        forced_delay = sampled_delay if has_several_people else min_forced_delay
        self._forced_move_at = now + max(forced_delay, jump_window)
        self.bot_choices, self.has_declined = None, False
        if not is_follow_up or game.turn != self.timed_out_seat:
            self.timed_out_seat = None
        if game.uncalled is None:
            self._missed_call = None
        elif restart_hold:
            is_bot = self.seats[game.uncalled].bot
            catch_delay = timing.bot_catch_delay if is_bot else timing.person_catch_delay
            self._missed_call = _MissedCall(
                moment,
                grace_ends_at=now + timing.call_grace_period,
                hold_ends_at=now + timing.missed_call_hold,
                bots_react_at=now + rng.uniform(*catch_delay),
            )

    def pause(self, now: float) -> None:
        if self.moment and self._paused_timer_seconds is None:
            self._paused_timer_seconds = self._timer_deadline - now

    def resume(self, moment: int, now: float) -> None:
        """Restart the delays of `moment`. The turn timer continues with its remaining time."""
        timed_out_seat = self.timed_out_seat
        self.begin_moment(moment, now, restart_hold=True, add_settle_delay=True)
        if self._paused_timer_seconds is not None:
            self._timer_deadline = now + self._paused_timer_seconds
            self._paused_timer_seconds, self.timed_out_seat = None, timed_out_seat

    def start_jump_choice(self, now: float) -> None:
        """Delay bots' and automatic moves, at most once per moment."""
        if self._jump_choice_deadline == -math.inf:
            self._jump_choice_deadline = now + self._timing.jump_choice_timeout

    def end_hold(self, now: float) -> None:
        """Call after a call or a catch. Bots then pause, so that players can see it."""
        self._missed_call = self.bot_choices = None
        min_delay = self._timing.move_delay[0] * BOT_DELAY_FACTORS[self.bot_speed]
        self._bot_move_at = max(self._bot_move_at, now + min_delay)

    def is_current(self, seat: int, action: Action, moment: int) -> bool:
        """Return whether `action`, chosen at `moment`, is not stale."""
        if action == "uno":  # It may be sent before the update for the play that it belongs to.
            return True
        earliest_moment = self.moment
        if action == _CATCH and self._missed_call:
            earliest_moment = self._missed_call.moment
        elif action.card and seat != self.game.turn and self.game.jump_open:
            earliest_moment = self.top_card_moment
        return earliest_moment <= moment <= self.moment

    def get_release_time(self, action: Action) -> float:
        """Return the earliest time at which a person's `action` may be applied."""
        if action.kind in CALL_KINDS:
            missed_call = self._missed_call
            return missed_call.grace_ends_at if missed_call and action == _CATCH else -math.inf
        # A voluntary pass or accept must not come earlier than a forced one, or it reveals a card.
        # An accept is known to be voluntary only if a challenge is its public alternative.
        could_be_forced = action == "pass" or (
            action == "accept" and not can_challenge(self.game.state)
        )
        return max(self.hold_ends_at, self._forced_move_at if could_be_forced else -math.inf)

    def get_bot_seats(self) -> list[int]:
        """Return the seats that a bot currently controls."""
        return [
            seat
            for seat, member in enumerate(self.seats)
            if member.bot or seat in self._stand_ins or seat == self.timed_out_seat
        ]

    def get_stand_in_reason(self, move: PendingMove) -> StandInReason | None:
        """Return why a bot makes `move` for a person, or None if it does not."""
        if move.connection:
            return None
        if self.seats[move.seat].left:
            return "left"
        if move.seat in self._stand_ins:
            return "away"
        return "timer" if move.seat == self.timed_out_seat else None

    def is_automatic(self, seat: int) -> bool:
        """Return whether the table passes or accepts for `seat`.

        It never does for an away person, because a shorter wait would reveal their hand.
        """
        return (
            seat == self.game.turn
            and self.seats[seat].device in self._presence.active_devices
            and seat != self.timed_out_seat
            and _get_forced_action(self.game.legal(seat)) is not None
        )

    def get_turn_timeout(self) -> TurnTimeout | None:
        """Return the earliest timeout of the person in turn."""
        turn = self.game.turn
        device = self.seats[turn].device
        if device is None or turn in self._stand_ins or turn == self.timed_out_seat:
            return None
        timeouts = []
        if self._timer_duration:
            timeouts.append(TurnTimeout("timer", self._timer_deadline, self._timer_duration))
        if device not in self._presence.active_devices:
            away_since = max(self._started_at, self._presence.get_change_time(device))
            duration = self._timing.away_timeout
            timeouts.append(TurnTimeout("away", away_since + duration, duration))
        return min(timeouts, key=lambda timeout: timeout.deadline, default=None)

    def expire_turn(self, reason: TimeoutReason) -> None:
        if reason == "away":
            self._stand_ins.add(self.game.turn)
        else:
            self.timed_out_seat = self.game.turn
        self.bot_choices = None

    def get_next_move(self) -> tuple[float, PendingMove] | None:
        """Return the due time and the move that comes next if no input arrives."""
        return min(self._generate_scheduled_moves(), key=lambda item: item[0], default=None)

    def break_catch_tie(self, move: PendingMove) -> PendingMove:
        """Choose uniformly among queued catches, so that low latency gains nothing."""
        if move.connection and move.action == _CATCH:
            return self._rng.choice([held for held in self.held_moves if held.action == _CATCH])
        return move

    def add_automatic_call(self, move: PendingMove) -> Action:
        """Return the action of `move`, with a call of Uno for a bot. An easy bot may omit it."""
        is_easy = self.seats[move.seat].bot == "easy"
        misses_call = self._rng.random() < self._timing.missed_call_probability * is_easy
        choices = self.bot_choices
        is_manual = move.connection or (choices and move.seat in choices.manual_callers)
        return move.action if is_manual or misses_call else move.action.with_call()

    def _generate_scheduled_moves(self) -> Iterator[tuple[float, PendingMove]]:
        for move in self.held_moves:
            yield self.get_release_time(move.action), move
        game, bot_seats = self.game, self.get_bot_seats()
        awaits_decline = self._timing.waits_for_decline and not self.has_declined
        if self.bot_choices is None and bot_seats:
            return
        actions = self.bot_choices.actions if self.bot_choices else {}
        moves = [PendingMove(seat, action) for seat, action in actions.items() if seat in bot_seats]
        if self._missed_call:
            if awaits_decline and game.uncalled in bot_seats and self._can_person_catch(bot_seats):
                return
            if call := self._get_first_call(moves):
                yield self._missed_call.bots_react_at, call
                return
        if awaits_decline and self._can_person_jump(bot_seats):
            return
        earliest_time = max(self.hold_ends_at, self._jump_choice_deadline)
        for move in sorted(moves, key=lambda move: move.seat == game.turn):
            due_time = self._bot_move_at if move.seat == game.turn else self._bot_jump_at
            yield max(earliest_time, due_time), move
        if self.is_automatic(game.turn) and (action := _get_forced_action(game.legal(game.turn))):
            yield max(earliest_time, self.get_release_time(action)), PendingMove(game.turn, action)

    def _get_first_call(self, moves: list[PendingMove]) -> PendingMove | None:
        """The next bot in the direction of play catches. The uncalled seat's own call is last."""
        calls = {move.seat: move for move in moves if move.action.kind in CALL_KINDS}
        if not calls:
            return None
        assert self.game.uncalled is not None
        seat_mask = sum(1 << seat for seat in calls)
        return calls[find_first_seat(self.game.state, self.game.uncalled, seat_mask)]

    def _can_person_catch(self, bot_seats: list[int]) -> bool:
        person_seats = (seat for seat in range(len(self.seats)) if seat not in bot_seats)
        return any(_CATCH in self.game.legal(seat) for seat in person_seats)

    def _can_person_jump(self, bot_seats: list[int]) -> bool:
        seat = get_next_player(self.game.state, 0)
        return seat != self.game.turn and seat not in bot_seats


@lru_cache(maxsize=1 << 12)
def _get_forced_action(legal_actions: tuple[Action, ...]) -> Action | None:
    """Return the pass or accept in `legal_actions`, if its only alternatives are calls."""
    turn_actions = [action for action in legal_actions if action.kind not in CALL_KINDS]
    return turn_actions[0] if turn_actions in (["pass"], ["accept"]) else None


def _is_jump_publicly_possible(game: Round) -> bool:
    """It is public that a 0 has no twin, and that a twin has been discarded."""
    return game.jump_open and not game.top.endswith("0") and game.top not in game.discards
