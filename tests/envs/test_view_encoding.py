"""`observe` and `decode_action` agree with the environments, and `skip_forced` with the masks."""

import random

import gymnasium
import numpy as np
import pytest
from msgspec.structs import replace
from support.option_sets import draw_table, list_player_counts, list_rule_sets
from support.positions import play_random_actions

from wildfour import Round, envs
from wildfour.game.event_encoding import encode_events
from wildfour.inference.void_replay import ReplayState, replay_voids
from wildfour.kernel.cards import NO_COLOR
from wildfour.kernel.sight import Sight

GYM_ID = "wildfour.envs:Wildfour-v0"


def choose_action_id(mask, rng):
    """Prefer plays, which have the lowest IDs, or rounds with `draw_by_choice` would rarely end."""
    action_ids = np.flatnonzero(mask).tolist()
    return rng.choice(action_ids if rng.random() < 0.5 else action_ids[:2])


@pytest.mark.slow
def test_observe_equals_environment_under_all_options():
    void_total = 0
    for seed, rules in enumerate(list_rule_sets(100)):
        rng, calls = random.Random(seed), ("auto", "manual")[seed % 2]
        player_count = rng.choice(list_player_counts(rules)[: rng.choice([2, 9])])
        env = envs.aec_env(player_count, rules, calls=calls)
        env.reset(seed=seed)
        for agent in env.agent_iter(120):
            for seat in {env.possible_agents.index(agent), rng.randrange(player_count)}:
                expected = env.observe(f"player_{seat}")
                observation, mask = envs.observe(env.round().view(seat), calls)
                assert observation.tobytes() == expected["observation"].tobytes(), (seed, rules)
                assert mask.tobytes() == expected["action_mask"].tobytes(), (seed, rules)
                void_total += int(observation[env.layout.fields["lacks"]].sum())
            if env.terminations[agent]:
                break
            env.step(choose_action_id(env.observe(agent)["action_mask"], rng))
    assert void_total > 100_000


def test_view_rebuilt_from_typed_events_gives_the_same_observation():
    """A bot at a hosted table has such a view, which omits the hand shown to a challenger."""
    for seed in range(30):
        rng = random.Random(seed)
        game = Round(*draw_table(rng), seed=seed)
        for _ in play_random_actions(game, rng, 80):
            pass
        view = game.view(0)
        rebuilt_view = replace(view, event_log=encode_events(view.history))
        assert np.array_equal(envs.observe(rebuilt_view)[0], envs.observe(view)[0]), seed


def test_replayed_color_is_a_valid_index_under_a_turned_up_wild():
    games = (Round(seed=seed) for seed in range(1000))
    view = next(game for game in games if game.phase == "naming").view(0)
    state, sight = ReplayState(players=2), Sight()
    replay_voids(state, view.event_log)
    view.populate_sight(sight, include_history=True)
    assert state.color == sight.color == NO_COLOR


@pytest.mark.parametrize("seed", range(10))
def test_masked_indexes_decode_to_legal_actions(seed):
    rng = random.Random(seed)
    game = Round(*draw_table(rng), seed=seed)
    for _ in range(60):
        for seat in {game.turn, rng.randrange(game.players)}:
            view = game.view(seat)
            indexes = np.flatnonzero(envs.observe(view, "manual")[1])
            actions = {envs.decode_action(view, index, "manual") for index in indexes}
            assert {action.without_call() for action in actions - {None}} == set(view.legal)
            assert (None in actions) == (seat != game.turn or game.winner is not None)
        if game.winner is None:
            game.act(game.turn, rng.choice(game.legal(game.turn)))


def test_swap_index_is_relative_to_seat():
    game = Round.arrange(["R1", "R7 G1", "B1"], top="R5", turn=1)
    assert [envs.decode_action(game.view(1), index) for index in (60, 61)] == ["R7@2", "R7@0"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: envs.observe(game), "must be a View"),
        (lambda game: envs.observe(game.view(None)), "spectator"),
        (lambda game: envs.observe(game.view(0), "never"), "'auto' or 'manual'"),
        (lambda game: envs.decode_action(game.view(0), 105), "index must be from 0 to 104"),
        (lambda game: envs.decode_action(game.view(0), 61), "beyond players=2"),
        (lambda _: envs.SelfPlay(skip_forced="no"), "skip_forced must be True or False"),
    ],
)
def test_invalid_argument_error_names_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call(Round(seed=1))


def collect_aec_choices(env, seed):
    """Return the observations with several legal actions, and the count of the other steps."""
    rng, choices, forced_count = random.Random(seed), [], 0
    env.reset(seed=seed)
    while len(choices) < 60 and not any(env.terminations.values()):
        observation, mask = env.observe(env.agent_selection).values()
        if mask.sum() == 1:
            forced_count += 1
            env.step(mask.argmax())
        else:
            choices.append((env.agent_selection, observation.tobytes()))
            env.step(choose_action_id(mask, rng))
    return (choices, env.rewards if len(choices) < 60 else None), forced_count


@pytest.mark.slow
def test_skip_forced_removes_exactly_the_steps_with_one_action():
    skipped_count = 0
    for seed in range(120):
        table, calls = draw_table(random.Random(seed)), ("auto", "manual")[seed % 2]
        expected, forced_count = collect_aec_choices(envs.aec_env(*table, calls=calls), seed)
        skipping_env = envs.aec_env(*table, calls=calls, skip_forced=True)
        if expected[0]:  # Otherwise the skipping environment deals again.
            assert collect_aec_choices(skipping_env, seed) == (expected, 0)
            skipped_count += forced_count
    assert skipped_count > 1000


def test_single_env_skips_forced_steps():
    env = gymnasium.make(GYM_ID, opponents="casual", skip_forced=True)
    for seed in range(20):
        _, info = env.reset(seed=seed)
        terminated = False
        while not terminated:
            assert info["action_mask"].sum() > 1
            _, reward, terminated, _, info = env.step(info["action_mask"].argmax())
        assert reward == (1 if env.round().winner == 0 else -1)


@pytest.mark.parametrize("rules", ["official", "house", "hand-size=3+multiples"])
def test_batched_envs_skip_forced_steps_and_pay_every_episode(rules):
    vector_env = gymnasium.make_vec(GYM_ID, 64, rules=rules, skip_forced=True)
    self_play = envs.SelfPlay(64, 2, rules, skip_forced=True)
    info, step, episode_count = vector_env.reset(seed=1)[1], self_play.reset(seed=1), 0
    for _ in range(100):
        _, rewards, terminated, _, info = vector_env.step(info["action_mask"].argmax(axis=1))
        assert ((info["action_mask"].sum(axis=1) == 1) == terminated).all()
        assert (abs(rewards) == terminated).all()
        step = self_play.step(step.masks.argmax(axis=1))
        assert (step.masks.sum(axis=1) > 1).all()
        assert (step.rewards.max(axis=1) == step.terminated).all()
        episode_count += min(terminated.sum(), step.terminated.sum())
    assert episode_count > 30
