"""A view from any source can be sampled, given a hint and passed to a bot."""

import copy
import pickle
import random
from functools import partial

import gymnasium
import numpy as np
import pytest
from numba import njit
from support.positions import FULL_DECK, count_all_cards, play_random_actions

from wildfour import Match, Round, Rules, bots, envs, simulate
from wildfour.bots.casual import choose_casual
from wildfour.game.rules import BASE_SWITCHES
from wildfour.kernel.dice import roll
from wildfour.kernel.moves import DECLINE
from wildfour.kernel.sight import Sight
from wildfour.review import hint, hints
from wildfour.simulation import BotError

GYM_ID = "wildfour.envs:Wildfour-v0"
CONFIGURATIONS = [(2, Rules()), (4, Rules.from_names(BASE_SWITCHES))]
POSITION_COUNT = 60


def generate_continuations(game, rng, limit=POSITION_COUNT):
    for _ in play_random_actions(game, rng, limit):
        yield game
    yield game


def generate_dealt(player_count, rules, rng):
    yield from generate_continuations(Round(player_count, rules, rng.getrandbits(32)), rng)


def generate_arranged(player_count, rules, rng):
    hands = ["W4 G5 R7", "W4 R0 B2", "Y1 R7", "B1 B3"][:player_count]
    for seed in range(3):
        game = Round.arrange(hands, top="R5", draw="B9 G9", discard="*", rules=rules, seed=seed)
        yield from generate_continuations(game, rng, POSITION_COUNT // 3)


def generate_transformed(transform, player_count, rules, rng):
    yield from map(transform, generate_dealt(player_count, rules, rng))


def generate_samples(player_count, rules, rng):
    for game in generate_dealt(player_count, rules, rng):
        sample = game.view(rng.choice([None, *range(player_count)])).sample(rng.getrandbits(32))
        yield from generate_continuations(sample, rng, 1)


def play_into_second_round(player_count, rules, rng):
    match = Match(player_count, rules, target=10_000, seed=rng.getrandbits(32))
    bots.play_round(match.round, [bots.make("casual", seat) for seat in range(player_count)])
    match.deal()
    return match


def generate_match_rounds(player_count, rules, rng):
    yield from generate_continuations(play_into_second_round(player_count, rules, rng).round, rng)


def generate_replayed(player_count, rules, rng):
    record = play_into_second_round(player_count, rules, rng).record()
    yield from (match.round for match in Match.replay(record))
    yield from generate_continuations(Match.from_record(record).round, rng, 5)


def generate_aec(player_count, rules, rng):
    env = envs.aec_env(player_count, rules, calls="manual")
    env.reset(seed=1)
    for _ in env.agent_iter(POSITION_COUNT):
        yield env.round()
        observation, _, terminated, _, _ = env.last()
        env.step(None if terminated else rng.choice(observation["action_mask"].nonzero()[0]))


def generate_gymnasium(player_count, rules, rng):
    env = gymnasium.make(GYM_ID, opponents=["casual"] * (player_count - 1), rules=rules)
    env.reset(seed=1)
    for _ in range(POSITION_COUNT):
        yield env.round()
        if env.step(rng.choice(env.action_masks().nonzero()[0]))[2]:
            env.reset()


def generate_self_play(player_count, rules, rng):
    env, generator = envs.SelfPlay(3, player_count, rules, calls="manual"), np.random.default_rng(1)
    step = env.reset(seed=1)
    for _ in range(POSITION_COUNT):
        for index in range(env.num_envs):
            yield from generate_continuations(env.position(index), rng, 2)
        step = env.step(envs.random_actions(step.masks, generator))


class FailingBot:
    def choose(self, view):
        return view.legal[0] if random.randrange(10) else "no action"


@njit
def choose_or_fail(public_state, sight):
    return choose_casual(public_state, sight) if roll(sight, 10) else DECLINE


def step_until_error(env, seed):
    _, info = env.reset(seed=seed)
    while True:
        info = env.step(info["action_mask"].argmax(axis=1))[-1]


def generate_bot_errors(player_count, rules, _rng):
    env = gymnasium.make_vec(
        GYM_ID, 2, opponents=[choose_or_fail] * (player_count - 1), rules=rules
    )
    for seed in range(10):
        for run in (
            partial(simulate, [FailingBot] * player_count, rounds=50, rules=rules, jobs=1),
            partial(simulate, [choose_or_fail] * player_count, rounds=50, rules=rules, jobs=1),
            partial(step_until_error, env),
        ):
            with pytest.raises(BotError) as caught:
                run(seed=seed)
            yield caught.value.position


def round_trip_pickle(value):
    return pickle.loads(pickle.dumps(value))


SOURCES = {
    "deal": generate_dealt,
    "arrange": generate_arranged,
    "copy": partial(generate_transformed, copy.copy),
    "pickle": partial(generate_transformed, round_trip_pickle),
    "sample": generate_samples,
    "match": generate_match_rounds,
    "replay": generate_replayed,
    "aec": generate_aec,
    "gymnasium": generate_gymnasium,
    "self_play": generate_self_play,
    "bot_error": generate_bot_errors,
}


def assert_sample_is_consistent(view, seed):
    sample = view.sample(seed)
    assert sample.view(view.seat) == view
    assert tuple(len(sample.hand(seat)) for seat in range(view.players)) == view.counts
    assert count_all_cards(sample) == FULL_DECK
    if view.phase == "drawn":
        assert sample.state.drawn in [card.code for card in sample.hand(view.turn)]
    if "challenge" in sample.legal(view.turn):
        hands = [sample.hand(seat) for seat in range(view.players)]
        challenge_event = sample.act(view.turn, "challenge")[0]
        assert challenge_event.shown and set(challenge_event.shown) <= set(
            hands[challenge_event.accused]
        )


def assert_memory_is_consistent(game, view):
    sight = Sight()
    view.populate_sight(sight, include_history=True)
    for seat in range(game.players):
        row = sight.row_indexes[seat]
        slots = sight.slots[row][: sight.row_sizes[row]]
        assert len(slots) == game.counts[seat]
        assert all(any(slot >> card.code & 1 for slot in slots) for card in game.hand(seat))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("player_count", "rules"), CONFIGURATIONS, ids=["official", "all_switches"]
)
@pytest.mark.parametrize("source", SOURCES)
def test_view_supports_sample_hint_and_bots(source, player_count, rules, monkeypatch):
    monkeypatch.setattr(hints, "ACTION_BUDGET", 500)
    rng, hint_count = random.Random(source), 0
    bot_instances = [
        bots.make(name, 1) for name in ("random", "casual", "expert", "master:rollouts=8")
    ]
    for index, game in enumerate(SOURCES[source](player_count, rules, rng)):
        for seat in (None, *range(player_count)):
            view = round_trip_pickle(game.view(seat))
            assert_sample_is_consistent(view, index)
            assert_memory_is_consistent(game, view)
        if game.winner is None:
            view = game.view(game.turn)
            assert all(bot.choose(view) in view.legal for bot in bot_instances)
            if index % 20 == 0:
                assert hint(view).action in view.legal
                hint_count += 1
    assert hint_count


def test_hint_on_self_play_position_matches_arranged_position():
    env = envs.SelfPlay(300)
    env.reset(seed=1)
    game = env.position(0)
    arranged = Round.arrange([game.hand(0), game.hand(1)], top=game.top, turn=game.turn)
    expected = hint(arranged.view(game.turn)).win_probability
    assert hint(game.view(game.turn)).win_probability == pytest.approx(expected, abs=0.02)
    assert expected < 0.95


def test_snapshot_distinguishes_caught_cards_from_challenge_evidence():
    game = Round.arrange(["W4 G5", "Y1 B2"], top="R7", draw="R1 R2")
    game.act(0, "W4:G")
    game.act(1, "catch")
    snapshot = Round.from_snapshot(game.state.copy(), game.rules)
    assert snapshot.view(0).sample(1).act(1, "challenge")[0].shown == ("G5",)
    assert len(snapshot.view(1).sample(1).act(1, "challenge")[0].shown) == 1
    assert len(game.view(1).sample(1).view(0).sample(1).act(1, "challenge")[0].shown) == 1
    assert_sample_is_consistent(game.view(1).sample(1).view(0), 1)


def test_position_before_reset_raises():
    with pytest.raises(RuntimeError, match=r"call reset\(\)"):
        envs.SelfPlay(1).position(0)
