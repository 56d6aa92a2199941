"""One round driven from Python, for Python bots, learners and records.

Compiled bots still run inside the compiled loop, which returns only for the other seats.
"""

from collections.abc import Sequence
from copy import copy
from ctypes import sizeof
from typing import Any, NoReturn, cast

import numpy as np
from numpy.typing import NDArray

from wildfour.bots import Bot
from wildfour.bots.checked_bot import has_checked_bot
from wildfour.bots.compiled import CompiledBot
from wildfour.bots.custom import format_exception
from wildfour.game.actions import Action
from wildfour.game.errors import IllegalAction
from wildfour.game.event_decoding import redact_events
from wildfour.game.match_history import EMPTY_HISTORY
from wildfour.game.round import Round, View
from wildfour.game.rules import Rules
from wildfour.jit.decorators import entry_point, nogil_entry_point
from wildfour.kernel.event_buffer import EVENT_BYTES
from wildfour.kernel.legality import LegalMasks, get_legal_masks
from wildfour.kernel.moves import DECLINE
from wildfour.kernel.multiset import CardMultiset
from wildfour.kernel.state import NOBODY, Public, State, get_hand
from wildfour.runtime.compiled_driver import (
    EventLog,
    Lineup,
    RoundState,
    Sights,
    advance_logged_round,
    is_valid_answer,
)
from wildfour.runtime.forced_actions import find_forced_action
from wildfour.runtime.round_loop import BOT_FAULT, DEAL, LOG_FULL, NEEDS_INPUT, NO_ACTION, STOPPED
from wildfour.simulation.driver_structs import create_lineup, create_round_state, resolve_addresses
from wildfour.simulation.errors import BotError

_INVALID_ANSWER = DEAL - 1  # A control code below those of the round loop.
_PUBLIC_BYTE_COUNT = sizeof(Public)


@entry_point
def _apply_answer(
    state: RoundState, lineup: Lineup, sights: Sights, new_events: EventLog, seat: int, action: int
) -> tuple[int, int, int, CardMultiset, LegalMasks]:
    """Validate and apply `action`, then advance until Python is needed. DEAL's `seat` deals.

    Return the exit code, the byte count of `new_events`, and a seat with its hand and legal masks.
    """
    exit_code, byte_count = _INVALID_ANSWER, 0
    if action < DECLINE or is_valid_answer(state, seat, action):
        seat, exit_code = advance_logged_round(state, lineup, sights, new_events, seat, action)
        byte_count = new_events.count * EVENT_BYTES
    return exit_code, byte_count, seat, get_hand(state, seat), get_legal_masks(state, seat)


@nogil_entry_point
def _apply_answer_without_gil(
    state: RoundState, lineup: Lineup, sights: Sights, new_events: EventLog, seat: int, action: int
) -> tuple[int, int, int, CardMultiset, LegalMasks]:
    """Release the GIL during `_apply_answer`, because a custom Numba bot may never return."""
    return _apply_answer(state, lineup, sights, new_events, seat, action)


class PythonDriver:
    """Plays rounds with one of `bots` per seat. The caller acts for each seat that has None."""

    def __init__(
        self, bots: Sequence[Bot | None], names: Sequence[str], rules: Rules, target: int | None
    ) -> None:
        self.bots, self.names, self.rules = list(bots), names, rules
        self.state = create_round_state(len(bots), rules, target)
        self.lineup, self.sights = create_lineup(bots)
        self.skipping_mask = 0  # The caller's seats whose forced actions are applied for it.
        self.event_log = bytearray()
        self.earlier_event_logs = EMPTY_HISTORY
        self._new_events = EventLog()
        self._apply_answer = _apply_answer_without_gil if has_checked_bot(bots) else _apply_answer

    def deal_round(self, dealer: int) -> int:
        """Deal, then run the bots and return as `apply_action` does."""
        self.event_log = bytearray()
        return self.apply_action(dealer, DEAL)

    def apply_action(self, seat: int, action_code: int) -> int:
        """Apply the caller's action, then run the bots.

        Return the next seat that the caller must act for, or NOBODY once the round stops.
        """
        state, bots, event_log, new_events = self.state, self.bots, self.event_log, self._new_events
        event_bytes = memoryview(new_events).cast("B")
        public_bytes = memoryview(state).cast("B")[:_PUBLIC_BYTE_COUNT]
        while True:
            exit_code, byte_count, seat, hand, legal_masks = self._apply_answer(
                state, self.lineup, self.sights, new_events, seat, action_code
            )
            event_log += event_bytes[:byte_count]
            if exit_code == NEEDS_INPUT and self.skipping_mask >> seat & 1:
                action_code = find_forced_action(state, self.lineup, seat)
                if action_code == NO_ACTION:
                    return seat
            elif exit_code == NEEDS_INPUT:
                if (bot := bots[seat]) is None:
                    return seat
                view = View(
                    seat,
                    self.rules,
                    public_bytes.tobytes(),
                    hand,
                    legal_masks,
                    redact_events(event_log, seat),
                    self.earlier_event_logs,
                )
                action_code = self._query_bot(bot, seat, view)
            elif exit_code == STOPPED:
                return NOBODY
            elif exit_code == LOG_FULL:
                action_code = LOG_FULL
            elif exit_code == BOT_FAULT:
                self._raise_compiled_bot_error(seat)
            else:
                self._raise_invalid_answer(seat, action_code)

    def copy_round(self) -> Round:
        state = State.from_buffer_copy(self.state)
        return Round.from_state(state, self.rules, self.event_log, self.earlier_event_logs)

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes)
        resolve_addresses(self.lineup, self.bots)

    def _query_bot(self, bot: Bot, seat: int, view: View) -> int:
        """Return the action code of the bot's answer, or DECLINE."""
        try:
            answer = bot.choose(view)
        except (Exception, SystemExit) as error:
            raise self._create_bot_error(seat, f"raised {format_exception(error)}.") from error
        if type(answer) is Action:
            return answer.code
        try:
            return DECLINE if answer is None else Action(answer).code
        except IllegalAction as error:
            reason = f"gave an answer that is no action. {error}"
            raise self._create_bot_error(seat, reason) from None

    def _raise_invalid_answer(self, seat: int, action_code: int) -> NoReturn:
        """Raise IllegalAction for a seat of the caller's, and BotError for a bot's."""
        answer = "None" if action_code == DECLINE else Action.from_code(action_code)
        cause = IllegalAction("must_act", "The seat in turn cannot decline.")
        try:
            if action_code != DECLINE:
                self.copy_round().act(seat, answer)
        except IllegalAction as error:
            cause = error
        if self.bots[seat] is None:
            raise cause
        raise self._create_bot_error(seat, f"chose {answer}, which is not legal. {cause}")

    def _raise_compiled_bot_error(self, seat: int) -> NoReturn:
        """Repeat a compiled bot's failed call from Python, where its exception propagates."""
        bot = copy(cast(CompiledBot, self.bots[seat]))  # Other threads share the original.
        bot.sight = bot.sight.copy()
        bot.sight.rng_state = int(cast(NDArray[np.void], self.sights)["rng_state"][seat])
        self._raise_invalid_answer(seat, self._query_bot(bot, seat, self.copy_round().view(seat)))

    def _create_bot_error(self, seat: int, reason: str) -> BotError:
        return BotError(self.names[seat], seat, reason, self.copy_round())
