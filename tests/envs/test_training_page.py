"""The commands of docs/training.md, with fewer updates and rounds."""

import json
import random
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import pytest
from support.remote import create_table
from support.serving import NO_DELAYS, serve_in_thread

pytestmark = pytest.mark.slow

REPOSITORY_ROOT = Path(__file__).parents[2]
PAGE_COMMANDS = re.findall(r"```sh\n(.*)\n```", (REPOSITORY_ROOT / "docs/training.md").read_text())
PROGRAMS = {"python": [sys.executable], "wildfour": [sys.executable, "-m", "wildfour"]}
SHORT_COUNTS = {"1000": "200", "20k": "4k", "10k": "2k"}
BOT_NAME = "examples/trained_bot.py:trained"


def get_command(prefix, **replacements):
    """Return the arguments of the page's command that starts with `prefix`."""
    (command,) = (command for command in PAGE_COMMANDS if command.startswith(prefix))
    program, *arguments = shlex.split(command)
    replacements |= SHORT_COUNTS
    return [*PROGRAMS[program], *(replacements.get(argument, argument) for argument in arguments)]


def run_report(prefix):
    return json.loads(subprocess.check_output([*get_command(prefix), "--json"]))["bots"]


@pytest.fixture(scope="module", autouse=True)
def train_policy(tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("training")), pytest.MonkeyPatch.context() as patch:
        patch.setenv("WILDFOUR_DATA", "data")
        shutil.copytree(REPOSITORY_ROOT / "examples", "examples")
        subprocess.run(get_command("python"), check=True)
        yield


def test_policy_beats_casual():
    trained, _ = run_report("wildfour simulate")
    assert trained["name"] == BOT_NAME and trained["low"] > 0.53


def test_policy_is_rated_above_casual():
    ratings = {bot["name"]: bot for bot in run_report("wildfour tournament")}
    assert ratings[BOT_NAME]["low"] > ratings["casual"]["high"]


def test_policy_plays_at_a_hosted_table(tmp_path):
    with serve_in_thread(tmp_path, timing=NO_DELAYS, seed=2) as server_url:
        host, rng = create_table(server_url, settings={"target": None}), random.Random(1)
        with subprocess.Popen(get_command("wildfour join", LINK=host.link)) as bot_process:
            try:
                while [seat["ready"] for seat in host.update["room"]["seats"]][1:] != [True]:
                    host.receive()
                assert host.request("start") == "ack"
                host.play_round(rng)
                assert bot_process.wait(timeout=120) == 0
            finally:
                bot_process.kill()
        assert host.update["room"]["seats"][1]["name"] == "trained"
        host.close()
