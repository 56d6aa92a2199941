"""Hints: the action that `master` chooses from a player's view."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from wildfour.bots.evaluation import expand_seat_values
from wildfour.bots.master import MasterBot
from wildfour.game.actions import Action
from wildfour.game.round import View
from wildfour.game.sentences import get_default_names
from wildfour.kernel.moves import get_move
from wildfour.review.decisions import list_advisable_actions
from wildfour.review.estimation import evaluate_actions
from wildfour.review.levels import Level
from wildfour.review.reasons import explain_action

ACTION_BUDGET = 400_000
MAX_ALTERNATIVE_COUNT = 2


@dataclass(frozen=True)
class Hint:
    action: Action  # One of `view.legal`.
    win_probability: float  # For the round after `action`.
    reason: str
    alternatives: tuple[Action, ...]  # The next best, each with another card. Never a bluff.
    has_partner: bool = False  # If so, `win_probability` is the pair's.
    is_under_penalty: bool = False  # If so, a Skip or a Reverse deflects.


def hint(
    view: View, *, bots: str | Sequence[Level] = "expert", names: Sequence[str] | None = None
) -> Hint | None:
    """Return the recommended action, or None if the seat should not act now.

    `bots` says how each seat plays on, the viewer's too. `names` are for the reason.
    """
    levels = expand_seat_values("bots", bots, view.players)
    names = expand_seat_values("names", names or get_default_names(view.players), view.players)
    # The seed depends only on the view, so a repeated request gives the same hint.
    master = MasterBot(seed=len(view.event_log))
    if (action := master.choose(view)) is None:
        return None
    results = evaluate_actions(view, [action.with_call()], levels, ACTION_BUDGET)
    return Hint(
        action,
        float(results.wins.mean()),
        explain_action(view, action, names),
        _list_alternatives(master, view, action),
        view.rules.partners,
        view.phase == "penalty",
    )


def _list_alternatives(master: MasterBot, view: View, action: Action) -> tuple[Action, ...]:
    """Ask `master` again, each time without the moves that it has already chosen."""
    move_mask = sum({1 << get_move(other.code) for other in list_advisable_actions(view)})
    alternatives: list[Action] = []
    while len(alternatives) < MAX_ALTERNATIVE_COUNT:
        move_mask &= ~(1 << get_move([action, *alternatives][-1].code))
        choice = master.choose(replace(view, legal_masks=(move_mask, *view.legal_masks[1:])))
        if choice is None:
            break
        alternatives.append(choice)
    return tuple(alternatives)
