"""The compiled actor, which plays matchups and records the learner's decisions."""

from collections.abc import Sequence
from math import exp, log
from typing import Annotated

import numpy as np

from wildfour.bots.bluffing import MIXED
from wildfour.bots.neural.candidates import MAX_CANDIDATES
from wildfour.bots.neural.features import Floats, Ints
from wildfour.bots.neural.master_features import (
    ACTION_FEATURE_COUNT,
    ACTIONS_OFFSET,
    FEATURE_BUFFER_SIZE,
    write_features,
)
from wildfour.bots.neural.master_network import score_actions
from wildfour.bots.neural.master_policy import generate_master_candidates, select_action_index
from wildfour.bots.neural.network import find_argmax
from wildfour.bots.neural.reward import compute_reward, has_won_round
from wildfour.jit.decorators import kernel, nogil_entry_point
from wildfour.jit.stack_alloc import allocate_floats, allocate_ints
from wildfour.kernel.dice import fraction, roll
from wildfour.kernel.legality import get_legal_mask
from wildfour.kernel.scoring import get_match_winner
from wildfour.kernel.sight import Sight, update_sight
from wildfour.kernel.state import NOBODY, OVER, get_public_state
from wildfour.runtime.compiled_driver import (
    Lineup,
    Sights,
    advance_round,
    call_policy_by_address,
    seed_game,
)
from wildfour.runtime.round_loop import DEAL, NEEDS_INPUT
from wildfour.training.batch import (
    ACTION_COUNT,
    CHOSEN_ROW,
    COLOR,
    DECISION,
    DECISION_COUNT,
    FEATURE_SCALE,
    IS_FULL,
    LOG_PROBABILITY,
    NEXT_DECISION,
    REWARD,
    Indexes,
    Shorts,
    TrainingBatch,
)
from wildfour.training.matchup import Matchup
from wildfour.training.privileged_features import write_privileged_features

DECISIONS_PER_MATCHUP = 128  # Then the next matchup starts, once the round is over.
_MAX_STORED_FEATURE = np.iinfo(np.int16).max


@kernel
def sample_softmax(sight: Sight, scores: Floats, score_count: int) -> tuple[int, float]:
    """Return an index sampled from the softmax of `scores`, and its log probability."""
    max_score, total = scores[find_argmax(scores, score_count)], 0.0
    for index in range(score_count):
        scores[index] = exp(scores[index] - max_score)
        total += scores[index]
    chosen_index, threshold = 0, fraction(sight) * total
    while chosen_index < score_count - 1 and threshold >= scores[chosen_index]:
        threshold -= scores[chosen_index]
        chosen_index += 1
    return chosen_index, log(scores[chosen_index] / total)


@kernel
def _store_fixed_point(features: Floats, row: Shorts) -> None:
    for index in range(len(row)):
        value = max(features[index] * np.float32(FEATURE_SCALE) + np.float32(0.5), np.float32(0))
        row[index] = np.int32(min(value, np.float32(_MAX_STORED_FEATURE)))


@kernel
def _record_decision(
    matchup: Matchup,
    seat: int,
    batch: TrainingBatch,
    features: Floats,
    colors: Ints,
    action_count: int,
    choice: tuple[int, float],
) -> None:
    """Append a decision to `batch`, or mark it as full. Overwrites `features`."""
    counts = batch.counts
    decision, first_row = counts[DECISION_COUNT], counts[ACTION_COUNT]
    if decision == len(batch.decisions) or first_row + action_count > len(batch.actions):
        counts[IS_FULL] = True
        return
    _store_fixed_point(features, batch.position_features[decision])
    for index in range(action_count):
        action_features = features[ACTIONS_OFFSET + index * ACTION_FEATURE_COUNT :]
        _store_fixed_point(action_features, batch.action_features[first_row + index])
        batch.actions[first_row + index, DECISION] = decision
        batch.actions[first_row + index, COLOR] = colors[index]
    write_privileged_features(matchup, seat, features)
    _store_fixed_point(features, batch.privileged_features[decision])
    batch.decisions[decision, CHOSEN_ROW] = first_row + choice[0]
    batch.decisions[decision, NEXT_DECISION] = NOBODY
    batch.outcomes[decision, LOG_PROBABILITY], batch.outcomes[decision, REWARD] = choice[1], 0
    if matchup.latest_decisions[seat] != NOBODY:
        batch.decisions[matchup.latest_decisions[seat], NEXT_DECISION] = decision
    matchup.latest_decisions[seat] = decision
    counts[DECISION_COUNT] += 1
    counts[ACTION_COUNT] += action_count


@kernel
def _choose_learner_action(
    matchup: Matchup, sight: Sight, weights: Floats, explores: bool, batch: TrainingBatch
) -> int:
    """Return the network's action. Record it if there was a choice, and the seat has no habit."""
    public_state, actions = get_public_state(matchup), allocate_ints(MAX_CANDIDATES)
    update_sight(sight, matchup, get_legal_mask(matchup, sight.seat))
    action_count = generate_master_candidates(public_state, sight, actions)
    if action_count == 1:
        return int(actions[0])
    features, colors = allocate_floats(FEATURE_BUFFER_SIZE), allocate_ints(MAX_CANDIDATES)
    scores = allocate_floats(MAX_CANDIDATES)
    write_features(public_state, sight, actions, action_count, features, colors)
    score_actions(weights, features, colors, action_count, scores)
    is_recorded = sight.bluff_setting == MIXED and sight.challenge_setting == MIXED
    if explores and is_recorded:
        choice = sample_softmax(sight, scores, action_count)
    else:
        choice = select_action_index(public_state, sight, actions, action_count, scores), 0.0
    if is_recorded:
        _record_decision(matchup, sight.seat, batch, features, colors, action_count, choice)
    return int(actions[choice[0]])


@kernel
def _play_round(
    matchup: Matchup,
    lineup: Lineup,
    sights: Sights,
    weights: Floats,
    explores: bool,
    batch: TrainingBatch,
) -> None:
    """Play a round and count its result. Append its decisions to `batch` if they all fit."""
    counts = batch.counts
    initial_counts = counts[DECISION_COUNT], counts[ACTION_COUNT]
    for seat in range(matchup.players):
        matchup.latest_decisions[seat] = NOBODY
    seat, action = roll(matchup, matchup.players), DEAL
    while True:
        seat, exit_code = advance_round(
            matchup, lineup, sights, seat, action, call_policy_by_address
        )
        if exit_code != NEEDS_INPUT:
            break
        action = _choose_learner_action(matchup, sights[seat], weights, explores, batch)
    for seat in range(matchup.players):
        if matchup.latest_decisions[seat] != NOBODY:
            reward = compute_reward(get_public_state(matchup), seat)
            batch.outcomes[matchup.latest_decisions[seat], REWARD] = reward
    matchup.round_count += 1
    matchup.win_count += has_won_round(get_public_state(matchup), 0)
    if counts[IS_FULL]:
        counts[DECISION_COUNT], counts[ACTION_COUNT] = initial_counts


@nogil_entry_point
def fill_batch(
    matchups: Annotated[Sequence[Matchup], Matchup],
    lineups: Annotated[Sequence[Lineup], Lineup],
    sights: Sights,
    weights: Floats,
    seed: int,
    explores: bool,
    position_features: Annotated[Shorts, 2],
    privileged_features: Annotated[Shorts, 2],
    decisions: Annotated[Indexes, 2],
    outcomes: Annotated[Floats, 2],
    action_features: Annotated[Shorts, 2],
    actions: Annotated[Indexes, 2],
    counts: Indexes,
) -> None:
    """Overwrite the batch with whole rounds of `matchups`, until it is full or they are used up.

    The learner samples its actions if `explores`, and otherwise plays as `master` would.
    """
    batch = TrainingBatch(
        position_features,
        privileged_features,
        decisions,
        outcomes,
        action_features,
        actions,
        counts,
    )
    counts[DECISION_COUNT] = counts[ACTION_COUNT] = counts[IS_FULL] = game_index = 0
    for index in range(len(matchups)):
        matchup, stop = matchups[index], counts[DECISION_COUNT] + DECISIONS_PER_MATCHUP
        for seat in range(matchup.players):
            sights[seat].bluff_setting = matchup.bluff_settings[seat]
            sights[seat].challenge_setting = matchup.challenge_settings[seat]
        while counts[DECISION_COUNT] < stop and not counts[IS_FULL]:
            if matchup.phase != OVER or get_match_winner(matchup) != NOBODY:
                seed_game(matchup, sights, seed, game_index)
                game_index += 1
            _play_round(matchup, lineups[index], sights, weights, explores, batch)
