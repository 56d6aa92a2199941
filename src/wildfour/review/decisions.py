"""The decisions of a round, each with the view from which it was made."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from wildfour.game.actions import Action
from wildfour.game.event_decoding import unpack_events
from wildfour.game.match import Match
from wildfour.game.round import View


class Decision(NamedTuple):
    """An action taken in turn, without its Uno call."""

    action_index: int
    view: View
    played_action: Action
    is_caught: bool = False  # Whether the player missed the Uno call and was caught.

    @property
    def effective_action(self) -> Action:
        """The action to evaluate: a missed call that was not caught counts as made."""
        return self.played_action if self.is_caught else self.played_action.with_call()

    @property
    def alternatives(self) -> list[Action]:
        """The other actions that the coach may name, with their calls."""
        actions = (action.with_call() for action in list_advisable_actions(self.view))
        return [action for action in actions if action != self.effective_action]


def list_advisable_actions(view: View) -> list[Action]:
    """Return the legal moves except bluffs, whose value depends on a model of a person."""
    return [
        action
        for action in view.legal
        if action.kind not in ("uno", "catch") and not (action.card == "W4" and view.would_bluff)
    ]


def list_decisions(record: str, start_index: int = 0) -> list[Decision]:
    """Return the decisions in `record`, from action `start_index` on."""
    decisions: list[Decision] = []
    actions = islice(enumerate(_generate_actions(record)), max(start_index, 0), None)
    for action_index, (view, seat, action) in actions:
        if action.kind == "catch":
            _mark_caught_play(decisions, view.uncalled)
        elif seat == view.turn and action.kind != "uno":
            decisions.append(Decision(action_index, view, action))
    return decisions


def _generate_actions(record: str) -> Iterator[tuple[View, int, Action]]:
    """Yield each action with its seat, and the view of the seat that was in turn before it."""
    view = None
    for match in Match.replay(record):
        if view and view.winner is None:
            _, seat, action_code = next(unpack_events(match.round.latest_segment))
            yield view, seat, Action.from_code(action_code).without_call()
        view = match.round.view(match.round.turn)


def _mark_caught_play(decisions: list[Decision], seat: int | None) -> None:
    """Mark the latest play, if `seat` made it: a catch is legal only until the next play."""
    play_indexes = (
        index for index in reversed(range(len(decisions))) if decisions[index].played_action.card
    )
    if (index := next(play_indexes, None)) is not None and decisions[index].view.seat == seat:
        decisions[index] = decisions[index]._replace(is_caught=True)
