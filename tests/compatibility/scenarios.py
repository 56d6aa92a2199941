"""Seeded computations whose output is frozen as a digest.

Each scenario yields JSON values. Floats are rounded, since their last bits can depend on the
processor. Of the network bots only moves and results count, never scores or win probabilities.
"""

import hashlib
import json
import random
import re
import runpy
from functools import partial
from pathlib import PurePath

import gymnasium
import numpy as np
from compatibility.harness import GOLDEN_DIRECTORY, run_command
from compatibility.numba_bot import choose_from_all_inputs

from wildfour import IllegalAction, Match, Round, Rules, bots, envs, simulate
from wildfour.game.sentences import tell

SWITCHES = (
    *("stacking", "seven_zero", "jump_in", "draw_to_match"),
    *("no_action_finish", "four_on_two", "draw_by_choice"),
)
PUBLIC_FIELDS = (
    *("players", "dealer", "turn", "direction", "phase", "top", "color", "pending", "counts"),
    *("draw_count", "discard_count", "discards", "uncalled", "jump_open", "winner", "points"),
    *("scores", "target"),
)
NAMES = "Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida", "Joe"
WORD_ACTIONS = "draw", "pass", "accept", "challenge", "uno", "catch", "color:G"
ENVIRONMENT_ID = "wildfour.envs:Wildfour-v0"
ENVIRONMENT_OPTIONS = (
    {},
    {"rules": "house", "reward": "points"},
    {"rules": "stacking+four-on-two+draw-by-choice", "calls": "manual"},
)
MY_BOT = f"{GOLDEN_DIRECTORY / 'examples/my_bot.py'}:MyBot"


def compute_digest(values):
    text = json.dumps(list(values), sort_keys=True, default=lambda array: array.tolist())
    rounded = re.sub(r"\d+\.\d+(?:e-?\d+)?", lambda match: f"{float(match[0]):.6g}", text)
    return hashlib.sha256(rounded.encode()).hexdigest()[:16]


def get_enabled_switches(rules):
    return [switch for switch in SWITCHES if getattr(rules, switch)]


def list_rule_sets():
    return map(get_enabled_switches, Rules.every())


def iterate_positions():
    """Yield the round after each action of one random game for each rule set, up to 120 actions."""
    for seed, rules in enumerate(Rules.every()):
        rng = random.Random(seed)
        game = Round(players=(2, 3, 4, 2, 10)[seed % 5], rules=rules, seed=seed)
        yield game
        for _ in range(120):
            choices = [(seat, move) for seat in range(game.players) for move in game.legal(seat)]
            if not choices:
                break
            seat, action = choices[int(rng.random() * len(choices))]
            game.act(seat, action)
            yield game


def list_states():
    for game in iterate_positions():
        yield [getattr(game, field) for field in PUBLIC_FIELDS]
        yield [(game.hand(seat), game.legal(seat)) for seat in range(game.players)]


def list_events():
    for game in iterate_positions():
        yield [repr(game.latest(seat)) for seat in (None, 0, 1)]


def list_sentences():
    for game in iterate_positions():
        yield [tell(game.latest(seat), NAMES, you=seat) for seat in (None, 0)]


def list_views_and_samples():
    for index, game in enumerate(iterate_positions()):
        if index % 17 == 0 and game.winner is None:
            view = game.view(index % game.players)
            yield [getattr(view, field) for field in (*PUBLIC_FIELDS, "hand", "would_bluff")]
            sample = view.sample(index)
            yield [sample.hand(seat) for seat in range(game.players)]


def list_refusals():
    for index, game in enumerate(iterate_positions()):
        hand_size = game.counts[game.turn]
        if index % 23 and hand_size > 1 and game.phase != "naming":
            continue
        for seat in game.turn, (game.turn + 1) % game.players:
            actions = [*game.hand(seat), *WORD_ACTIONS, "R0", "W4:G", "R7@0", "R7@1"]
            for action in dict.fromkeys(actions):
                if action not in game.legal(seat):
                    yield attempt_action(game.copy(), seat, action)


def attempt_action(game, seat, action):
    try:
        game.act(seat, action)
    except IllegalAction as error:
        return action, error.code, error.message
    return action, None, None


def play_match(bot_names, seed, **options):
    player_count = len(bot_names)
    match = Match(players=player_count, seed=seed, names=NAMES[:player_count], **options)
    players = [bots.make(name, seed=seat) for seat, name in enumerate(bot_names)]
    while match.winner is None:
        bots.play_round(match.round if match.round.winner is None else match.deal(), players)
    return match


def list_match_records():
    for seed, name in enumerate(["random", "casual", "expert"]):
        yield play_match([name, "casual", "random"], seed, target=150).record()


def summarize_simulation(bot_specs, **options):
    result = simulate(bot_specs, seed=1, jobs=1, progress=False, **options)
    summary = result.to_dict() | {"seconds": None}
    # The name of a bot in a file includes its path, which depends on the checkout.
    summary["bots"] = [bot | {"name": PurePath(bot["name"]).name} for bot in summary["bots"]]
    return summary


def list_simulations(bot_spec, round_count):
    for player_count, rules in (
        (2, Rules()),
        (2, "stacking+four-on-two+draw-by-choice"),
        (3, "seven-zero"),
        (4, "house"),
        (10, "jump-in+no-action-finish"),
    ):
        lineup = [bot_spec, *["casual"] * (player_count - 1)]
        yield summarize_simulation(lineup, rounds=round_count, rules=rules)
    yield summarize_simulation([bot_spec, "random"], matches=max(1, round_count // 20), target=200)


def list_numba_simulation(bot):
    yield summarize_simulation([bot, "casual", "random"], rounds=200, rules="house")


def list_fast_bot_simulation():
    example = runpy.run_path(str(GOLDEN_DIRECTORY / "examples/fast_bot.py"))
    return list_numba_simulation(example["blocker"])


def list_command_output(arguments):
    output = run_command(*arguments.split(), "--seed=1", "--jobs=1").stdout
    if "--json" in arguments:
        yield json.loads(output) | {"seconds": None}
    else:
        yield re.sub(r"(?<=run,seconds,,)[^,]*", "", output)


def choose_masked_actions(rng, masks):
    """Return a random legal index for each row of `masks`."""
    rows = [np.flatnonzero(mask) for mask in np.atleast_2d(masks)]
    return np.array([row[int(rng.random() * len(row))] for row in rows])


def list_aec_steps():
    for player_count, options in enumerate(ENVIRONMENT_OPTIONS, start=2):
        rng, env = random.Random(1), envs.aec_env(players=player_count, **options)
        yield env.layout.actions
        yield {name: (part.start, part.stop) for name, part in env.layout.fields.items()}
        for seed in range(3):
            env.reset(seed=seed)
            for agent in env.agent_iter(500):
                observation, reward, terminated, truncated, _ = env.last()
                yield agent, observation, reward, terminated, truncated
                (action,) = choose_masked_actions(rng, observation["action_mask"])
                env.step(None if terminated or truncated else action)


def list_gymnasium_steps():
    lineups = [MY_BOT], ["casual", "random"], ["expert"]
    for opponents, options in zip(lineups, ENVIRONMENT_OPTIONS, strict=True):
        rng, env = random.Random(1), gymnasium.make(ENVIRONMENT_ID, opponents=opponents, **options)
        observation, info = env.reset(seed=1)
        for _ in range(200):
            yield observation, info["action_mask"]
            (action,) = choose_masked_actions(rng, info["action_mask"])
            observation, reward, terminated, truncated, info = env.step(action)
            yield reward, terminated, truncated
            if terminated or truncated:
                observation, info = env.reset()


def list_vector_steps():
    for options in ENVIRONMENT_OPTIONS:
        rng = random.Random(1)
        env = gymnasium.make_vec(ENVIRONMENT_ID, 4, opponents=["casual", "random"], **options)
        observations, info = env.reset(seed=1)
        for _ in range(150):
            yield observations.tolist(), info["action_mask"].tolist()
            actions = choose_masked_actions(rng, info["action_mask"])
            observations, *outcomes, info = env.step(actions)
            yield [array.tolist() for array in outcomes]


def list_self_play_steps():
    fields = "observations", "masks", "seats", "rewards", "terminated", "truncated", "forfeited"
    for player_count, options in enumerate(ENVIRONMENT_OPTIONS, start=2):
        rng = random.Random(1)
        env = envs.SelfPlay(tables=4, players=player_count, illegal="forfeit", **options)
        step = env.reset(seed=1)
        for index in range(300):
            yield [getattr(step, field).tolist() for field in fields]
            actions = choose_masked_actions(rng, step.masks)
            if index % 100 == 99:
                actions[0] = step.masks[0].argmin()  # An illegal action.
            step = env.step(actions)


SCENARIOS = {
    "rule-sets": list_rule_sets,
    "round-states": list_states,
    "round-events": list_events,
    "round-sentences": list_sentences,
    "round-views-and-samples": list_views_and_samples,
    "round-refusals": list_refusals,
    "match-records": list_match_records,
    "simulate-random": partial(list_simulations, "random", 1000),
    "simulate-casual": partial(list_simulations, "casual", 1000),
    "simulate-expert": partial(list_simulations, "expert", 200),
    "simulate-expert-options": partial(list_simulations, "expert:bluff=always:challenge=no", 40),
    "simulate-python-bot": partial(list_simulations, MY_BOT, 10),
    "simulate-fast-bot": list_fast_bot_simulation,
    "simulate-numba-inputs": partial(list_numba_simulation, choose_from_all_inputs),
    "simulate-json": partial(list_command_output, "simulate --matches 20 --stacking --json"),
    "simulate-csv": partial(list_command_output, "simulate --players 4 --rounds 1k --csv"),
    "compare-json": partial(list_command_output, "compare --rounds 200 --json"),
    "compare-csv": partial(list_command_output, "compare --players 3 --rounds 200 house --csv"),
    "env-aec": list_aec_steps,
    "env-gymnasium": list_gymnasium_steps,
    "env-vector": list_vector_steps,
    "env-self-play": list_self_play_steps,
}
