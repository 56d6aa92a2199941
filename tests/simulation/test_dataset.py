"""`simulate(dataset=...)` writes every decision as the environments would show it."""

import json
import sys

import numpy as np
import pytest
from pyarrow import parquet
from support.policies import ViewBot, choose_by_hash, choose_with_global_rng
from typer.testing import CliRunner

from wildfour import Match, bots, envs, simulate
from wildfour.cli import app
from wildfour.simulation import BotError, Interrupted, dataset, scheduler


@pytest.fixture
def path(tmp_path):
    return tmp_path / "decisions.parquet"


def read_rows(path):
    return parquet.read_table(path).to_pylist()


class RecordingBot(ViewBot):
    """Appends the row that it expects for each decision, apart from the game's own columns."""

    def __init__(self, rows, calls):
        self.calls_uno, bot = calls == "manual", bots.from_policy(choose_by_hash, calls)

        def choose(view):
            observation, mask = envs.observe(view, calls)
            action_id = choose_by_hash(observation[None], mask[None])[0]
            rows.append([view.seat, action_id, observation.tolist(), mask.tolist()])
            return bot.choose(view)

        self.choose = choose


@pytest.mark.parametrize("calls", ["auto", "manual"])
def test_rows_equal_what_python_bots_saw_and_chose(path, calls):
    expected, rules = [], "jump-in+seven-zero+multiples"
    simulate(
        [RecordingBot(expected, calls)] * 3, rounds=6, rules=rules, seed=1, jobs=1, dataset=path
    )
    rows = read_rows(path)
    assert [
        [row[key] for key in ("seat", "action", "observation", "mask")] for row in rows
    ] == expected
    description = json.loads(parquet.read_schema(path).metadata[b"wildfour"])
    assert "decline" in {description["actions"][row["action"]] for row in rows}
    assert (description["seed"], description["fields"]["hand"]) == (1, [0, 54])


@pytest.mark.parametrize(
    "bot",
    [
        "expert",
        bots.from_policy(choose_with_global_rng),
        bots.from_policy(choose_by_hash, "manual"),
    ],
)
def test_rows_replay_matches_and_result_is_unchanged(path, bot):
    options = {"matches": 2, "target": 150, "seed": 1, "jobs": 1}
    result = simulate([bot, "casual"], dataset=path, **options)
    assert result.bots == simulate([bot, "casual"], **options).bots
    rows = read_rows(path)
    assert all(row["mask"][row["action"]] for row in rows)
    for number in (1, 2):
        record = result.record(number).record()
        observations = {
            envs.observe(match.round.view(seat))[0].tobytes()
            for match in Match.replay(record)
            for seat in (0, 1)
        }
        rounds = Match.from_record(record).rounds
        game_rows = [row for row in rows if row["game"] == number]
        assert {row["round"] for row in game_rows} == set(range(1, len(rounds) + 1))
        for row in game_rows:
            game = rounds[row["round"] - 1]
            sign = 1 if row["seat"] == game.winner else -1
            assert (row["outcome"], row["points"]) == (sign, sign * game.points)
            assert np.array(row["observation"], np.int8).tobytes() in observations


@pytest.mark.slow
def test_file_is_streamed_and_is_the_same_on_two_cores(path, monkeypatch):
    monkeypatch.setattr(dataset, "ROW_GROUP_SIZE", 1000)
    simulate("casual,random", rounds=300, seed=1, jobs=1, dataset=path)
    expected = path.read_bytes()
    assert parquet.read_metadata(path).num_row_groups > 10
    monkeypatch.setattr(scheduler, "PROCESS_START_SECONDS", 0)
    monkeypatch.setattr(scheduler, "TRIAL_SECONDS", 1e-9)
    simulate("casual,random", rounds=300, seed=1, jobs=2, dataset=path)
    assert path.read_bytes() == expected


def test_interrupted_or_failed_run_keeps_existing_file(path, monkeypatch):
    def interrupt_late(completed_count, _total_count):
        if completed_count > 20:
            raise KeyboardInterrupt

    monkeypatch.setattr(dataset, "ROW_GROUP_SIZE", 100)
    path.write_text("earlier")
    with pytest.raises(Interrupted):
        simulate("casual,random", rounds=999, jobs=1, progress=interrupt_late, dataset=path)
    with pytest.raises(BotError):
        simulate([bots.from_policy(lambda *_: None), "random"], rounds=9, dataset=path)
    assert [*path.parent.iterdir()] == [path] and path.read_text() == "earlier"


def test_unusable_path_or_missing_extra_is_refused(path, monkeypatch):
    with pytest.raises(ValueError, match="must name a regular file"):
        simulate("casual,random", rounds=1, dataset=path.parent)
    with pytest.raises(FileNotFoundError, match=r"parquet/missing'"):
        simulate("casual,random", rounds=1, dataset=path / "missing")
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(ImportError, match="needs the dataset extra"):
        simulate("casual,random", rounds=1, dataset=path)


def test_command_writes_dataset(path):
    arguments = ["simulate", "--rounds", "5", "--seed", "1", "--dataset", str(path)]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    assert {row["game"] for row in read_rows(path)} == {1, 2, 3, 4, 5}
    assert "--only or --dataset" in CliRunner().invoke(app, [*arguments, "--only", "1"]).output
