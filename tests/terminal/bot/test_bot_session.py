"""`wildfour join --bot`, against a server on loopback."""

import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.remote import create_table

pytestmark = pytest.mark.slow

EXAMPLE_BOT = f"{Path(__file__).parents[3] / 'examples' / 'my_bot.py'}:MyBot"


def play_against_bot(run_command, server_url, bot_spec, *, finishes):
    """Return the host's client, and the result of the command."""
    host = create_table(server_url, settings={"rules": ["jump_in", "stacking"], "target": None})
    with ThreadPoolExecutor(1) as executor:
        command = executor.submit(run_command, "join", host.link, "--bot", bot_spec)
        while [player["ready"] for player in host.update["room"]["seats"]][1:] != [True]:
            host.receive()
        assert host.request("start") == "ack"
        rng = random.Random(1)
        if finishes:
            host.play_round(rng)
        while not command.done():
            host.request("ping")
            if action := host.choose_action(rng):
                host.request("act", **action)
    host.close()
    return host, command.result()


def test_bot_plays_a_match_and_exits(run_command, server_url):
    host, result = play_against_bot(run_command, server_url, EXAMPLE_BOT, finishes=True)
    assert (result.returncode, host.update["room"]["seats"][1]["name"]) == (0, "MyBot")
    assert "You play" in result.stdout
    assert result.stdout.splitlines()[-1] == host.update["game"]["result"]["match_text"]


def test_bot_that_joins_during_a_match_stays_for_the_rematch(run_command, server_url):
    host = create_table(server_url, bots=["easy"], start=True, settings={"target": None})
    rng = random.Random(1)
    with ThreadPoolExecutor(1) as executor:
        command = executor.submit(run_command, "join", host.link, "--bot", EXAMPLE_BOT)
        while not host.update["room"]["watchers"]:
            host.receive()
        host.play_round(rng)
        assert host.request("rematch") == "ack"
        while not (bot := host.update["room"]["seats"][2])["ready"]:
            assert not bot["away"]
            host.receive()
        assert host.request("remove", player=bot["id"]) == "ack"
    host.close()
    assert "removed" in command.result().stderr


@pytest.mark.parametrize(
    ("body", "expected"),
    [("return 1 / 0", "raised ZeroDivisionError"), ("return 'color:G'", "which is not legal")],
)
def test_faulty_bot_exits_with_reason(run_command, server_url, tmp_path, body, expected):
    path = tmp_path / "faulty.py"
    path.write_text(f"class Faulty:\n    def choose(self, view):\n        {body}\n")
    _, result = play_against_bot(run_command, server_url, str(path), finishes=False)
    assert result.returncode == 1 and expected in result.stderr


def test_unknown_bot_is_reported_before_connecting(run_command):
    result = run_command("join", "http://127.0.0.1:1/t/abc", "--bot", "missing.py:Bot")
    assert result.returncode == 1 and "There is no file missing.py" in result.stderr
