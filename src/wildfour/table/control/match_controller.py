"""Runs a match: validates people's actions, and applies the moves and timeouts that are due."""

from collections.abc import Callable
from functools import partial

from wildfour.game.actions import Action
from wildfour.game.errors import IllegalAction
from wildfour.game.notation import normalize_notation
from wildfour.game.refusals import explain_illegal_action
from wildfour.language import _
from wildfour.protocol.messages import Ack, Error, Held
from wildfour.protocol.requests import Act, BeginJump
from wildfour.table.broadcast.output import BackgroundJob, OutputSink
from wildfour.table.control.bot_runner import BotRunner, choose_fallback_actions
from wildfour.table.dependencies import Dependencies
from wildfour.table.errors import RequestError
from wildfour.table.state.entries import Receipt
from wildfour.table.state.match_state import CALL_KINDS
from wildfour.table.state.presence import Connection, Presence
from wildfour.table.state.table_log import TableLog
from wildfour.table.timing.match_timers import MatchTimers
from wildfour.table.timing.move_scheduler import MoveScheduler
from wildfour.table.timing.moves import BotChoices, PendingMove
from wildfour.table.timing.tasks import ScheduledTask, get_earliest_task

type _Rejection = tuple[str, str]  # An error's code and message.

_STALE_REJECTION: _Rejection = "stale", _("The game moved on before that arrived.")
_PAUSED_REJECTION: _Rejection = "paused", _("The game is paused.")


class MatchController:
    def __init__(
        self,
        log: TableLog,
        presence: Presence,
        timers: MatchTimers,
        output: OutputSink,
        dependencies: Dependencies,
    ) -> None:
        self._log, self._presence, self._timers, self._output = log, presence, timers, output
        self._clock = dependencies.clock
        self._bot_runner = BotRunner(dependencies)
        self._is_bot_job_running = False
        self.ignores_absence = False  # The host resumed play with no player connected.

    def update_presence(self) -> None:
        """Pause or resume timers, and remove reconnected seats from `stand_ins`."""
        timers, match_state = self._timers, self._log.match_state
        if match_state is None:
            timers.scheduler = None
            timers.stand_ins.clear()
        roster, active_devices = self._log.roster, self._presence.active_devices
        seats, scheduler = roster.seats, timers.scheduler
        timers.stand_ins -= {
            seat
            for seat in timers.stand_ins
            if seats[seat].bot or seats[seat].device in active_devices
        }
        if match_state is None or any(member.device in active_devices for member in seats):
            self.ignores_absence = False
        requires_player = roster.seated_people and not self.ignores_absence
        members = seats if requires_player else roster.members
        has_active_member = any(member.device in active_devices for member in members)
        was_running, timers.is_running = timers.is_running, has_active_member and not roster.paused
        if scheduler:
            scheduler.bot_speed = roster.bot_speed
        if scheduler and scheduler.seats != seats:
            scheduler.seats, scheduler.bot_choices = seats, None
            self._reject_held_moves(
                scheduler, _STALE_REJECTION, lambda move: not move.is_from(seats[move.seat])
            )
        if timers.is_running and not was_running:
            timers.scores_shown_at = self._clock()
            if scheduler and match_state:
                scheduler.resume(match_state.moment, self._clock())
        elif scheduler and not timers.is_running:
            scheduler.pause(self._clock())
            self._reject_held_moves(scheduler, _PAUSED_REJECTION)

    def deal_round(self, receipt: Receipt = None) -> None:
        self._log.deal_round(receipt)
        self._timers.create_scheduler().begin_moment(
            self._log.seq, self._clock(), restart_hold=False, add_settle_delay=True
        )

    def handle_action(self, connection: Connection, request: Act) -> None:
        """Apply a person's action, or hold it until its release time. Respond in either case."""
        scheduler = self._require_running_round(connection, request.seat)
        if _attach_call(scheduler, request):
            self._output.send(connection, Ack(request.id, self._log.seq))
            return
        action = _validate_action(scheduler, request)
        move = PendingMove(request.seat, action, connection, request.id)
        release_time = scheduler.get_release_time(action)
        if release_time <= self._clock():
            self._apply_move(scheduler, move)
        else:
            _hold_move(scheduler, move)
            self._output.send(connection, Held(request.id, self._timers.get_ms_until(release_time)))

    def begin_jump(self, connection: Connection, request: BeginJump) -> None:
        scheduler, seat = self._require_running_round(connection, request.seat), request.seat
        plays = [action for action in scheduler.game.legal(seat) if action.card]
        if (
            seat == scheduler.game.turn
            or not plays
            or not scheduler.is_current(seat, plays[0], request.moment)
        ):
            raise RequestError(*_STALE_REJECTION)
        scheduler.start_jump_choice(self._clock())

    def decline(self) -> None:
        """Under `waits_for_decline`, decline the open jump or catch."""
        if self._timers.scheduler:
            self._timers.scheduler.has_declined = True

    def get_next_task(self) -> ScheduledTask | None:
        """Return the move or timeout that comes next if no input arrives."""
        scheduler = self._timers.scheduler
        if scheduler is None or not self._timers.is_running:
            return None
        move_task = timeout_task = None
        if scheduled_move := scheduler.get_next_move():
            due_time, move = scheduled_move
            move_task = due_time, partial(self._apply_due_move, scheduler, move)
        if timeout := scheduler.get_turn_timeout():
            timeout_task = timeout.deadline, partial(self._expire_turn, scheduler)
        return get_earliest_task(move_task, timeout_task)

    def request_bot_choices(self) -> bool:
        """Submit the bots' job as early as possible, so that it overlaps their move delay.

        Return True if no job is needed, and that may have changed the result of `get_next_task`.
        """
        scheduler = self._timers.scheduler
        if not scheduler or not self._timers.is_running or self._is_bot_job_running:
            return False
        if scheduler.bot_choices is not None or not (bot_seats := scheduler.get_bot_seats()):
            return False
        game = scheduler.game
        levels = [None if member.left else member.bot for member in scheduler.seats]
        inputs = {seat: (levels[seat], game.view(seat)) for seat in bot_seats if game.legal(seat)}
        if not inputs:
            scheduler.bot_choices = BotChoices()
            return True
        self._is_bot_job_running = True
        work = partial(self._bot_runner.choose_actions, inputs)
        on_success = partial(self._receive_bot_choices, self._get_decision_key())
        self._output.submit_job(
            BackgroundJob(work, on_success, lambda: on_success(choose_fallback_actions(inputs)))
        )
        return False

    def _require_running_round(self, connection: Connection, seat: int) -> MoveScheduler:
        """Return the scheduler. Raise RequestError unless `connection` may act for `seat` now."""
        seats = self._log.roster.seats
        if not 0 <= seat < len(seats) or seats[seat].device != connection.device:
            raise RequestError("not_yours", _("That is not your seat."))
        if self._timers.scheduler is None:
            raise RequestError("wrong_stage", _("No round is in play."))
        if not self._timers.is_running:
            raise RequestError(*_PAUSED_REJECTION)
        return self._timers.scheduler

    def _get_decision_key(self) -> object:
        """Return a value that changes whenever the bots' choices become stale."""
        scheduler, match_state = self._timers.scheduler, self._log.match_state
        if scheduler is None or match_state is None:
            return None
        return match_state.moment, scheduler.game.uncalled, scheduler.get_bot_seats()

    def _receive_bot_choices(self, decision_key: object, choices: BotChoices) -> None:
        self._is_bot_job_running = False
        if (scheduler := self._timers.scheduler) and decision_key == self._get_decision_key():
            scheduler.bot_choices = choices
            for seat, error in choices.errors:
                name = scheduler.seats[seat].name
                self._output.broadcast_update(
                    _("{name} failed, so a stand-in chooses. {fault}", name=name, fault=error)
                )

    def _apply_due_move(self, scheduler: MoveScheduler, move: PendingMove) -> None:
        self._apply_move(scheduler, scheduler.break_catch_tie(move))

    def _apply_move(self, scheduler: MoveScheduler, move: PendingMove) -> None:
        log, now, connection = self._log, self._clock(), move.connection
        assert log.match_state
        receipt = (connection.device, move.request_id) if connection and move.request_id else None
        action = scheduler.add_automatic_call(move)
        log.apply_action(move.seat, action, receipt, scheduler.get_stand_in_reason(move))
        is_play = action.card is not None
        if is_play:
            scheduler.top_card_moment = log.seq
        scheduler.held_moves = [held for held in scheduler.held_moves if held is not move]
        previous_moment = scheduler.moment
        if scheduler.game.winner is not None:
            self._timers.scheduler, self._timers.scores_shown_at = None, now
        elif log.match_state.moment == log.seq:
            scheduler.begin_moment(log.seq, now, restart_hold=is_play, add_settle_delay=False)
        else:
            scheduler.end_hold(now)
        self._output.broadcast_update()
        if connection:
            self._output.send(connection, Ack(move.request_id, log.seq))
        if not scheduler.held_moves:
            return
        if action.kind in CALL_KINDS:
            rejection = "beaten", _describe_call(action, scheduler.seats[move.seat].display_name)
            self._reject_held_moves(
                scheduler, rejection, lambda held: held.action.kind in CALL_KINDS
            )
        self._reject_held_moves(
            scheduler,
            _STALE_REJECTION,
            lambda held: (
                not scheduler.is_current(held.seat, held.action, previous_moment)
                or held.action.without_call() not in scheduler.game.legal(held.seat)
            ),
        )

    def _reject_held_moves(
        self,
        scheduler: MoveScheduler,
        rejection: _Rejection,
        predicate: Callable[[PendingMove], bool] = lambda move: True,
    ) -> None:
        for move in list(filter(predicate, scheduler.held_moves)):
            assert move.connection
            scheduler.held_moves.remove(move)
            self._output.send(move.connection, Error(move.request_id, *rejection))

    def _expire_turn(self, scheduler: MoveScheduler) -> None:
        timeout = scheduler.get_turn_timeout()
        assert timeout
        name = scheduler.seats[scheduler.game.turn].display_name
        scheduler.expire_turn(timeout.reason)
        if timeout.reason == "away":
            notice = _("A bot plays for {name} until they are back.", name=name)
        else:
            notice = _("{name} ran out of time, so a bot takes this turn.", name=name)
        self._output.broadcast_update(notice)


def _describe_call(call: Action, name: str) -> str:
    if call == "uno":
        return _("{name} called Uno in time.", name=name)
    return _("{name} made the catch.", name=name)


def _attach_call(scheduler: MoveScheduler, request: Act) -> bool:
    """Add a call of Uno to the seat's held play. Return whether `request` was such a call."""
    if not scheduler.held_moves or scheduler.game.uncalled == request.seat:
        return False
    if normalize_notation(request.action) != "uno":
        return False
    for held in scheduler.held_moves:
        if held.seat == request.seat and held.action.card:
            held.action = held.action.with_call()
            return True
    return False


def _validate_action(scheduler: MoveScheduler, request: Act) -> Action:
    try:
        action = Action(request.action)
        if not scheduler.is_current(request.seat, action, request.moment):
            raise RequestError(*_STALE_REJECTION)
        if action.without_call() not in scheduler.game.legal(request.seat):
            raise explain_illegal_action(scheduler.game.view(request.seat), action)
    except IllegalAction as error:
        raise RequestError(error.code, error.message) from None
    return action


def _hold_move(scheduler: MoveScheduler, move: PendingMove) -> None:
    """Queue `move`. A seat may have one held catch, and one other held action."""
    for held in scheduler.held_moves:
        if held.seat == move.seat and (held.action == "catch") == (move.action == "catch"):
            if not move.request_id or held.request_id != move.request_id:
                raise RequestError("already_held", _("Your move is on its way."))
            held.connection = move.connection  # The request was retried after a reconnect.
            return
    scheduler.held_moves.append(move)
