"""Computes bots' choices. It runs in a background job, so that a slow bot blocks no request."""

from collections.abc import Mapping

from wildfour import bots
from wildfour.bots.custom import format_exception
from wildfour.game.actions import Action
from wildfour.game.round import View
from wildfour.runtime.runner import is_manual_caller
from wildfour.table.dependencies import Dependencies
from wildfour.table.state.match_state import CALL_KINDS
from wildfour.table.timing.moves import BotChoices

# The stand-in acts for a person, so it takes no risk that the rules penalize.
STAND_IN_SPEC = "expert:bluff=no:challenge=no"

# By seat: the bot's level, or None for the stand-in, and the seat's view.
type BotInputs = Mapping[int, tuple[str | None, View]]


class BotRunner:
    """A table's bots. They receive only views, and are called sequentially."""

    def __init__(self, dependencies: Dependencies) -> None:
        self._make_bot = dependencies.make_bot
        self._rng = dependencies.create_rng("bots")
        self._bots: dict[tuple[int, str | None], bots.Bot] = {}

    def choose_actions(self, inputs: BotInputs) -> BotChoices:
        """Call each seat's bot. The stand-in replaces one that raises or acts illegally."""
        choices = BotChoices()
        for seat, (level, view) in inputs.items():
            try:
                bot = self._get_bot(seat, level)
                action = _choose_action(bot, view)
                if is_manual_caller(bot):
                    choices.manual_callers.add(seat)
            except (Exception, SystemExit) as error:  # A bot can be user code.
                choices.errors.append((seat, format_exception(error)))
                action = _choose_action(self._get_bot(seat, None), view)
            if action:
                choices.actions[seat] = action
        return choices

    def _get_bot(self, seat: int, level: str | None) -> bots.Bot:
        if (seat, level) not in self._bots:
            seed = self._rng.getrandbits(63)
            bot = self._make_bot(seat, level, seed) if level else bots.make(STAND_IN_SPEC, seed)
            self._bots[seat, level] = bot
        return self._bots[seat, level]


def choose_fallback_actions(inputs: BotInputs) -> BotChoices:
    """Choose the first risk-free action of the seat in turn. Used when the stand-in raises too."""
    choices = BotChoices()
    for seat, (_level, view) in inputs.items():
        if seat == view.turn:
            risky_moves = ("challenge", "W4") if view.would_bluff else ("challenge",)
            choices.actions[seat] = next(
                action for action in view.legal if (action.card or action) not in risky_moves
            )
    return choices


def _choose_action(bot: bots.Bot, view: View) -> Action | None:
    """Return the bot's action. Without `calls_uno`, a legal call or catch is made for it."""
    is_manual = is_manual_caller(bot)
    calls = (action for action in view.legal if action.kind in CALL_KINDS)
    if not is_manual and (call := next(calls, None)):
        return call
    choice = bot.choose(view)
    if choice is None and view.seat != view.turn:
        return None
    if choice is None or (action := Action(choice)).without_call() not in view.legal:
        raise ValueError(f"{choice!r} is not a legal action.")
    return action if is_manual else action.without_call()
