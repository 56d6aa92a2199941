"""Bots made from a function of the environments' observations and masks."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wildfour.game.actions import Action
from wildfour.game.round import View
from wildfour.runtime.encoding.actions import (
    NO_ROW,
    create_decisions,
    decode_action_ids,
    validate_action_ids,
)
from wildfour.runtime.encoding.layout import EnvLayout, get_layout, parse_calls
from wildfour.runtime.encoding.views import decode_action, observe

type PolicyFunction = Callable[[NDArray[np.int8], NDArray[np.bool_]], ArrayLike]


class MaskedActionError(ValueError):
    """A policy function returned an illegal action for `row` of its batch."""

    def __init__(self, description: str, row: int) -> None:
        super().__init__(description, row)
        self.description, self.row = description, row

    def __str__(self) -> str:
        return f"the policy chose action {self.description}, which its mask excludes"


class PolicyBot:
    """A bot with no state of its own, so that one instance can play many games at once."""

    def __init__(self, function: PolicyFunction, calls: str) -> None:
        self.function, self.calls_uno, self._calls = function, parse_calls(calls), calls
        # Reports show the name, and worker processes receive the module by value.
        self.__name__ = getattr(function, "__name__", type(function).__name__)
        self.__module__ = getattr(function, "__module__", __name__)

    def choose(self, view: View) -> Action | None:
        """Return one of `view.legal`, or None to decline to act out of turn."""
        observation, mask = observe(view, self._calls)
        action_ids = np.flatnonzero(mask)
        if len(action_ids) > 1:
            decisions = create_decisions(1)
            decisions["seat"] = view.seat
            layout = get_layout(view.players, self.calls_uno, view.rules)
            action_ids = self.choose_batch(layout, decisions, observation[None], mask[None])
        return decode_action(view, action_ids[0], self._calls)

    def choose_batch(
        self,
        layout: EnvLayout,
        decisions: Any,
        observations: NDArray[np.int8],
        masks: NDArray[np.bool_],
    ) -> NDArray[np.int64]:
        """Call the function once, set the action of each of `decisions`, and return their IDs."""
        answer = self.function(observations, masks.copy())  # It may modify its arguments.
        action_ids = validate_action_ids(answer, len(decisions))
        row = decode_action_ids(decisions, action_ids, masks.view(np.int8), layout.action_codes)
        if row != NO_ROW:
            raise MaskedActionError(layout.describe_action(int(action_ids[row])), row)
        return action_ids


def from_policy(function: PolicyFunction, calls: str = "auto") -> PolicyBot:
    """Make a bot from `function(observations, masks)`, which returns one action index per row.

    The function is not called for a decision with one legal action. `calls` is the option of the
    environment that it was trained in.
    """
    if not callable(function):
        raise TypeError(f"function must be callable as (observations, masks), got {function!r}.")
    return PolicyBot(function, calls)
