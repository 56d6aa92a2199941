"""Records and terminal saves written by the release load without loss."""

import json
import shutil

import pytest
from compatibility.harness import (
    GOLDEN_DIRECTORY,
    build_move_input,
    read_golden_bytes,
    read_golden_json,
    run_command,
)

from wildfour import Match, bots

RECORD_STATES = read_golden_json("records.json")


def parse_record(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("name", RECORD_STATES)
def test_record_loads_and_serializes_unchanged(name):
    match = Match.load(GOLDEN_DIRECTORY / f"records/{name}.jsonl")
    hands = [list(match.round.hand(seat)) for seat in range(match.round.players)]
    state = {"scores": list(match.scores), "winner": match.winner, "hands": hands}
    assert state == RECORD_STATES[name]
    assert parse_record(match.record()) == parse_record(read_golden_bytes(f"records/{name}.jsonl"))


def test_unfinished_record_can_be_continued():
    match = Match.load(GOLDEN_DIRECTORY / "records/unfinished.jsonl")
    bots.play_round(match.round, [bots.make("casual", seed=seat) for seat in range(2)])
    assert match.round.winner is not None


def test_replay_command_accepts_record():
    assert "Ann plays" in run_command("replay", GOLDEN_DIRECTORY / "records/match.jsonl").stdout


def test_terminal_save_resumes_with_every_move(tmp_path):
    data_directory = shutil.copytree(GOLDEN_DIRECTORY / "terminal", tmp_path / "data")
    (saved_path,) = data_directory.glob("unfinished/*/record.jsonl")
    saved_lines = parse_record(saved_path.read_bytes())

    moves = build_move_input(40)
    run_command("play", "--resume", "--plain", input_text=moves, WILDFOUR_DATA=data_directory)

    (finished_path,) = data_directory.glob("records/*.jsonl")
    assert parse_record(finished_path.read_bytes())[: len(saved_lines)] == saved_lines
    assert Match.load(finished_path).winner is not None
