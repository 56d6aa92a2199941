"""The loop over a `Round` for bots that are called from Python."""

from collections.abc import Sequence
from typing import Protocol

from wildfour.game.actions import Action
from wildfour.game.round import Round, View
from wildfour.kernel.state import NOBODY
from wildfour.runtime.round_loop import ACTION_LIMIT
from wildfour.runtime.turn_order import get_automatic_catcher, get_next_seat


class Bot(Protocol):
    """The driver calls Uno and catches for a bot, unless the bot has `calls_uno = True`."""

    def choose(self, view: View) -> str | None:
        """Return one of `view.legal`, or None to decline to act out of turn."""


def is_manual_caller(bot: Bot | None) -> bool:
    """Return whether `bot` calls Uno and catches for itself."""
    return bool(getattr(bot, "calls_uno", False))


def choose_next_action(game: Round, bots: Sequence[Bot]) -> tuple[int, Action]:
    """Query `bots` in the order of `get_next_seat`. Return the first seat to act and its action."""
    state = game.state
    turn = state.turn
    if state.uncalled != NOBODY or state.jump_open:
        manual_caller_mask = sum(is_manual_caller(bot) << seat for seat, bot in enumerate(bots))
        if (catcher := get_automatic_catcher(state, manual_caller_mask)) != NOBODY:
            return catcher, Action("catch")
        declined_mask = 0
        while (seat := get_next_seat(state, declined_mask)) != turn:
            if (answer := bots[seat].choose(game.view(seat))) is not None:
                return seat, parse_answer(bots[seat], answer)
            declined_mask |= 1 << seat
    return turn, parse_answer(bots[turn], bots[turn].choose(game.view(turn)))


def play_round(game: Round, bots: Sequence[Bot], limit: int = ACTION_LIMIT) -> int | None:
    """Continue `game` with one bot per seat. Return the winner, or None after `limit` actions."""
    if len(bots) != game.players:
        raise ValueError(f"bots must have {game.players} items, one per seat, got {len(bots)}")
    for _ in range(limit):
        if game.winner is not None:
            break
        game.act(*choose_next_action(game, bots))
    return game.winner


def parse_answer(bot: Bot, answer: str | None) -> Action:
    """Convert `answer` to an action, with an Uno call unless `bot` is a manual caller."""
    action = answer if isinstance(answer, Action) else Action(answer)  # type: ignore[arg-type]
    return action if is_manual_caller(bot) else action.with_call()
