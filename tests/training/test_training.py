import random

import jax
import numpy as np
import pytest

from wildfour.bots.neural.master_network import WEIGHT_COUNT
from wildfour.game.rules import OPTIONS
from wildfour.jit.external_arrays import copy_aligned
from wildfour.training import model, ppo
from wildfour.training.__main__ import main
from wildfour.training.batch import (
    CHOSEN_ROW,
    DECISION_COUNT,
    LOG_PROBABILITY,
    TrainingBatch,
)
from wildfour.training.league import LEAGUES, sample_matchups
from wildfour.training.learner import Learner

BATCH_SIZE = 1024


@pytest.fixture(autouse=True)
def use_small_matchup_pool(monkeypatch):
    monkeypatch.setattr("wildfour.training.learner.MATCHUP_POOL_SIZE", 100)


def test_advantages_follow_each_seats_own_decisions():
    values, rewards = np.array([0.5, 0.4, 0.7, 0.2, 0.9]), np.array([0, 0, 0, 0, 1.0])
    advantages = ppo.compute_advantages(values, rewards, np.array([2, 3, 4, -1, -1]))
    decay = ppo.GAE_LAMBDA
    expected = [0.2 + decay * (0.2 + decay * 0.1), -0.2 - decay * 0.2, 0.2 + decay * 0.1, -0.2, 0.1]
    assert np.asarray(advantages) == pytest.approx(expected, abs=1e-6)


@pytest.mark.slow
def test_leagues_cover_every_option_and_player_count():
    matchups = np.concatenate(
        [sample_matchups(LEAGUES[name], 500, random.Random(1))[0] for name in ("duel", "crowd")]
    )
    assert set(matchups["players"]) == set(range(2, 11))
    assert [name for name in OPTIONS if len(set(matchups[name])) < 2] == []


@pytest.mark.slow
def test_compiled_network_equals_jax_model():
    learner, batch = Learner(LEAGUES["crowd"], BATCH_SIZE, 1), TrainingBatch.allocate(BATCH_SIZE)
    parameters = learner.state.parameters | {"output": 50 * learner.state.parameters["output"]}
    learner.play(batch, copy_aligned(np.asarray(model.export_weights(parameters))), 1, True)

    @jax.jit
    def compute_chosen_log_probabilities(batch):
        logits, _ = model.compute_logits(parameters, model.decode_inputs(batch), batch)
        return ppo.compute_log_probabilities(logits, batch)[batch.decisions[:, CHOSEN_ROW]]

    decision_count = batch.counts[DECISION_COUNT]
    assert decision_count > BATCH_SIZE / 2
    assert np.asarray(compute_chosen_log_probabilities(batch))[:decision_count] == pytest.approx(
        batch.outcomes[:decision_count, LOG_PROBABILITY], abs=0.01
    )


@pytest.mark.slow
def test_training_raises_win_rate():
    learner = Learner(LEAGUES["duel"][:1], BATCH_SIZE, thread_count=1)
    results = np.array([progress.results[0] for progress in learner.train([(0.01, 0.005)] * 60)])
    first_rate, last_rate = (np.divide(*part.sum(axis=0)) for part in (results[:8], results[-20:]))
    assert last_rate > first_rate + 0.05


@pytest.mark.slow
def test_command_resumes_from_checkpoint_and_writes_weights(tmp_path, capsys):
    learner = Learner(LEAGUES["best-response"], BATCH_SIZE, thread_count=1)
    list(learner.train([(0.01, 0.005)] * 2))
    learner.save_checkpoint(tmp_path / "master-best-response.npz")
    options = f"--seconds 0 --batch-size {BATCH_SIZE} --threads 1 --evaluation-batches 1"
    main(["best-response", str(tmp_path), *options.split()])
    weights = np.load(tmp_path / "master-best-response.npy")
    expected = np.asarray(model.export_weights(learner.state.average_parameters), np.float16)
    assert weights.shape == (WEIGHT_COUNT,) and np.array_equal(weights, expected)
    assert "Without exploration: master " in capsys.readouterr().out
