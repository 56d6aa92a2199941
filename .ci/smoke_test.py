"""Play with an installed wheel on Python 3.15: a hosted round, Gymnasium and self-play."""

import json
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path
from urllib.request import Request, urlopen

import gymnasium
from websockets.sync.client import connect

from wildfour import envs

EXAMPLE_CLIENT = Path(__file__).parent.parent / "examples" / "client.py"
TIMEOUT_SECONDS = 300


def play_hosted_round(url):
    """Play one round against a bot with the example client's policy, and return the result."""
    generate_requests = runpy.run_path(str(EXAMPLE_CLIENT))["generate_requests"]
    body = {"name": "Ann", "bots": ["easy"], "start": True, "settings": {"target": None}}
    headers = {"Content-Type": "application/json"}
    table = json.load(urlopen(Request(f"{url}/api/tables", json.dumps(body).encode(), headers)))
    with connect(f"{url.replace('http', 'ws', 1)}/t/{table['table']}/ws") as socket:
        socket.send(json.dumps({"type": "hello", "token": table["token"]}))
        while True:
            message = json.loads(socket.recv(TIMEOUT_SECONDS))
            if message["type"] != "update":
                continue
            if message["game"]["result"]:
                return message["game"]["result"]
            for request in generate_requests(message):
                socket.send(json.dumps(request))


def check_server():
    command = [sys.executable, "-m", "wildfour", "serve", "--no-browser", "--port", "0"]
    environment = os.environ | {"PYTHONUNBUFFERED": "1", "WILDFOUR_DATA": "data"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            matches = (re.search(r"http://[\w.]+:\d+", line) for line in server.stdout)
            url = next(filter(None, matches))[0]
            assert b"main.js" in urlopen(url).read()
            result = play_hosted_round(url)
            assert result["hands"][result["winner"]] == [], result
        finally:
            server.terminate()


def check_gymnasium():
    env = gymnasium.make("wildfour.envs:Wildfour-v0")
    env.reset(seed=1)
    terminated = truncated = False
    while not (terminated or truncated):
        _, reward, terminated, truncated, _ = env.step(env.action_masks().argmax())
    assert abs(reward) == 1, reward


def check_self_play():
    env = envs.SelfPlay(64)
    step = env.reset(seed=1)
    win_count = 0
    for _ in range(200):
        step = env.step(envs.random_actions(step.masks))
        win_count += (step.rewards > 0).sum()
    assert win_count > 64, win_count


def check_aec_error():
    try:
        envs.aec_env()
    except ImportError as error:
        assert "needs Python 3.14" in str(error), error
    else:
        raise AssertionError("PettingZoo now installs on this Python: update .python-version.")


if __name__ == "__main__":
    for check in (check_server, check_gymnasium, check_self_play, check_aec_error):
        check()
        print(f"{check.__name__}: ok on Python {sys.version.split()[0]}")
