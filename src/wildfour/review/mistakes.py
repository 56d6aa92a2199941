"""Finding the actions that lost the most win probability, judged from their player's view."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wildfour.game.actions import Action
from wildfour.review.decisions import Decision
from wildfour.review.estimation import ActionResults, evaluate_actions

MIN_COST = 0.02
CRITICAL_Z_SCORE = 2.6  # A one-sided false positive rate of 1 in 200.
MAX_CANDIDATES_PER_SEAT = 3


@dataclass(frozen=True)
class Mistake:
    action_index: int  # The number of earlier actions in the round.
    seat: int
    played_action: Action
    better_action: Action  # It includes an Uno call only if the missing call is the mistake.
    cost: float  # The lost probability that the seat, or its pair, wins the round.
    margin: float  # The half-width of the 99% confidence interval of `cost`.
    is_under_penalty: bool = False  # If so, a Skip or a Reverse deflects.


class _Candidate(NamedTuple):
    """A possible mistake."""

    decision: Decision
    better_action: Action
    adjusted_gain: float  # The mean gain in win probability, less half its standard error.


def find_mistakes(decisions: Sequence[Decision], action_budget: int) -> tuple[Mistake, ...]:
    """Screen `decisions`, then retest the worst on independent samples to avoid selection bias."""
    decisions = [decision for decision in decisions if decision.alternatives]
    screened_candidates = [
        _screen_decision(decision, action_budget // (2 * len(decisions))) for decision in decisions
    ]
    candidates, counts_by_seat = [], Counter[int | None]()
    for candidate in sorted(screened_candidates, key=lambda candidate: -candidate.adjusted_gain):
        seat = candidate.decision.view.seat
        counts_by_seat[seat] += 1
        if candidate.adjusted_gain > 0 and counts_by_seat[seat] <= MAX_CANDIDATES_PER_SEAT:
            candidates.append(candidate)
    mistakes = [
        _confirm_mistake(candidate, action_budget // (2 * len(candidates)))
        for candidate in candidates
    ]
    return tuple(sorted(filter(None, mistakes), key=lambda mistake: -mistake.cost))


def _evaluate_decision(
    decision: Decision, actions: Sequence[Action], action_budget: int, seed: int
) -> ActionResults:
    """Every move is judged by sound play afterwards, whoever sits at the table."""
    levels = ["expert"] * decision.view.players
    return evaluate_actions(decision.view, actions, levels, action_budget, seed)


def _screen_decision(decision: Decision, action_budget: int) -> _Candidate:
    """Return the alternative to `decision` with the highest adjusted gain."""
    alternatives = decision.alternatives
    actions = [decision.effective_action, *alternatives]
    wins = _evaluate_decision(decision, actions, action_budget, seed=0).wins
    gains = wins[:, 1:] - wins[:, :1]
    adjusted_gains = gains.mean(axis=0) - gains.std(axis=0) / len(gains) ** 0.5 / 2
    return _Candidate(decision, alternatives[adjusted_gains.argmax()], float(adjusted_gains.max()))


def _confirm_mistake(candidate: _Candidate, action_budget: int) -> Mistake | None:
    """Return the mistake, or None if its cost on new samples is small or not significant."""
    decision, better_action, _ = candidate
    actions = [decision.effective_action, better_action]
    wins, rewards = _evaluate_decision(decision, actions, action_budget, seed=1)
    gains = wins[:, 1] - wins[:, 0]
    cost = float(gains.mean())
    margin = CRITICAL_Z_SCORE * float(gains.std(ddof=1)) / len(gains) ** 0.5
    # In a match, trading win probability in the round for more points is not a mistake.
    if cost < max(MIN_COST, margin) or rewards[:, 1].mean() <= rewards[:, 0].mean():
        return None
    if better_action.without_call() != decision.played_action:
        better_action = better_action.without_call()
    view = decision.view
    return Mistake(
        decision.action_index,
        view.turn,
        decision.played_action,
        better_action,
        cost,
        margin,
        is_under_penalty=view.phase == "penalty",
    )
