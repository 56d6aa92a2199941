"""Write golden/ from the release d35ceb9. Current code must never regenerate these files.

From the repository root:

    git worktree add --detach ../released d35ceb9
    PYTHONPATH=../released/src:../released/tests:tests \\
        .venv/bin/python -m compatibility.generate_golden ../released
"""

import gzip
import json
import re
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from importlib import import_module
from itertools import islice
from pathlib import Path

from compatibility.harness import (
    GOLDEN_DIRECTORY,
    Server,
    build_move_input,
    get_flags,
    run_command,
    run_server,
)
from compatibility.matching import make_placeholder
from compatibility.protocol import Session, execute_http_step
from compatibility.scenarios import SCENARIOS, compute_digest, play_match

import wildfour

COMMANDS = "serve play join rules replay review simulate compare backup restore"
TRANSCRIPT_MOVE_COUNT = 8
SERVER_SEED = 1


def write_golden_bytes(name, content):
    path = GOLDEN_DIRECTORY / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(content, mtime=0) if name.endswith(".gz") else content)


def write_golden_json(name, value):
    write_golden_bytes(name, f"{json.dumps(value, indent=1)}\n".encode())


def copy_documentation(release_directory):
    for path in (release_directory / "examples").glob("*.py"):
        write_golden_bytes(f"examples/{path.name}", path.read_bytes())
    for page in [release_directory / "README.md", *release_directory.glob("docs/*.md")]:
        text = page.read_text(encoding="utf-8")
        if blocks := re.findall(r"```pycon\n(.*?)```", text, re.DOTALL):
            write_golden_bytes(f"doctests/{page.stem}.txt", "\n".join(blocks).encode())


def write_records():
    lineup = ["casual", "random", "expert"]
    house_rules = wildfour.Rules(
        stacking=True, seven_zero=True, jump_in=True, draw_to_match=True, no_action_finish=True
    )
    match = play_match(lineup[:2], seed=2, target=100)
    records = {
        "one-round": play_match(lineup[:2], seed=1, target=None).record(),
        "match": match.record(),
        "later-round": match.record(2),
        "house-rules": play_match(lineup, seed=3, target=None, rules=house_rules).record(),
        "unfinished": "".join(match.record().splitlines(keepends=True)[:15]),
    }
    states = {}
    for name, record in records.items():
        write_golden_bytes(f"records/{name}.jsonl", record.encode())
        loaded = wildfour.Match.from_record(record)
        hands = [loaded.round.hand(seat) for seat in range(loaded.round.players)]
        states[name] = {"scores": loaded.scores, "winner": loaded.winner, "hands": hands}
    write_golden_json("records.json", states)


def write_terminal_save(data_directory):
    arguments = "play --plain --players=2 --bots=easy --stacking --one-round --seed=1 --name=Ann"
    run_command(*arguments.split(), input_text=build_move_input(2), WILDFOUR_DATA=data_directory)
    (save_directory,) = (data_directory / "unfinished").iterdir()
    shutil.copytree(save_directory, GOLDEN_DIRECTORY / "terminal/unfinished" / save_directory.name)


@contextmanager
def run_seeded_server(data_directory):
    """Serve with the release's test helper, since no flag sets a seed or removes the delays."""
    pace = import_module("wildfour.table.pace").Pace().scaled(0)
    with import_module("serving").serving(data_directory, seed=SERVER_SEED, pace=pace) as url:
        yield Server(url, metrics_url=None)


@contextmanager
def create_table(server, settings):
    """Yield the session of a new table with Ann and Ben, and its ID and tokens."""
    created = server.request("POST", "/api/tables", json={"name": "Ann", "settings": settings})
    table = created.raise_for_status().json()
    with Session(server, table["table"]) as session:
        session.execute_step("Ann", {"type": "hello", "token": table["token"]})
        welcome = session.execute_step("Ben", {"type": "hello"})["Ben"][0]
        session.execute_step("Ben", {"type": "join", "name": "Ben"})
        tokens = {"Ann": table["token"], "Ben": welcome["token"]}
        yield session, {"id": table["table"], "tokens": tokens}


def get_room(session):
    return session.clients["Ann"].update["room"]


def play_next_round(session, move_limit=None):
    """Deal, make up to `move_limit` moves, and return the number of moves."""
    if get_room(session)["stage"] == "lobby":
        revision = get_room(session)["revision"]
        session.execute_step("Ben", {"type": "agree", "revision": revision, "agreed": True})
    session.execute_step("Ann", {"type": "start"})
    moves = islice(iter(session.choose_move, None), move_limit)
    return len([session.execute_step(*move) for move in moves])


def populate_database(data_directory, scratch_directory):
    """Store three tables, and return the ID and tokens of each."""
    settings = {"rules": ["stacking", "seven_zero"], "target": 500}
    # The seed gives each table the same deals, so a trial finds the length of round 2.
    with (
        run_seeded_server(scratch_directory) as server,
        create_table(server, settings) as (session, _),
    ):
        play_next_round(session)
        move_count = play_next_round(session)
    tables = {}
    with run_seeded_server(data_directory) as server:
        with create_table(server, settings) as (session, tables["playing"]):
            play_next_round(session)
            play_next_round(session, move_count - TRANSCRIPT_MOVE_COUNT)
            assert get_room(session)["stage"] == "playing"
        with create_table(server, {"target": None}) as (session, tables["finished"]):
            play_next_round(session)
            session.execute_step("Ann", {"type": "rematch"})
            play_next_round(session)
            assert get_room(session)["stage"] == "match_over"
        lobby_settings = {"rules": ["jump_in"], "target": 200, "timer": 30}
        with create_table(server, lobby_settings) as (session, tables["lobby"]):
            session.execute_step("Ann", {"type": "add_bot", "level": "hard"})
    return tables


def list_playing_requests(session):
    yield "Ann", {"type": "pause", "paused": True}
    yield "Ann", {"type": "pause", "paused": False}
    yield "Ben", {"type": "pause", "paused": True}
    yield "Ann", {"type": "ask_hint"}
    name, request = session.choose_move()
    yield name, request | {"moment": 0}
    yield name, request | {"action": "challenge"}
    yield name, request | {"seat": 1 - request["seat"]}
    yield name, request | {"id": "repeated"}
    yield name, request | {"id": "repeated"}
    yield from iter(session.choose_move, None)
    yield "Ben", {"type": "ready"}


def list_finished_requests(_session):
    yield "Ann", {"type": "pause", "paused": True}


def list_lobby_requests(session):
    ann, ben, bot = (player["id"] for player in get_room(session)["seats"])
    yield "Ann", {"type": "start"}
    yield "Ben", {"type": "rename", "player": ben, "name": "Bén"}
    yield "Ben", {"type": "rename", "player": ben, "name": ""}
    yield "Ben", {"type": "sit", "player": ben, "seated": False}
    yield "Ben", {"type": "sit", "player": ben, "seated": True}
    yield "Ben", {"type": "join", "name": "Cat"}
    yield "Ann", {"type": "set_level", "player": bot, "level": "easy"}
    yield "Ann", {"type": "remove", "player": bot}
    yield "Ann", {"type": "add_bot", "level": "medium"}
    yield "Ann", {"type": "configure", "settings": {"rules": ["stacking"], "target": None}}
    yield "Ben", {"type": "agree", "revision": 0, "agreed": True}
    yield "Ben", {"type": "agree", "revision": get_room(session)["revision"], "agreed": True}
    yield "Ann", {"type": "emote", "player": ann, "emote": "hello"}
    yield "Ann", {"type": "make_host", "player": ben}


REQUEST_SCRIPTS = {
    "playing": list_playing_requests,
    "finished": list_finished_requests,
    "lobby": list_lobby_requests,
}


def record_table(server, table, list_requests):
    """Return the steps of a transcript: each client's `hello`, then `list_requests(session)`."""
    steps = []
    with Session(server, table["id"]) as session:

        def record_step(name, request):
            received = session.execute_step(name, request)
            received = {client: {"messages": messages} for client, messages in received.items()}
            steps.append({"client": name, "request": request, "received": received})

        for name, token in table["tokens"].items():
            record_step(name, {"type": "hello", "token": token, "since": 0})
        for name, request in list_requests(session):
            record_step(name, {"id": f"request-{len(steps)}"} | request)
    return {"table_id": table["id"], "steps": steps}


def record_http(server, transcripts):
    finished = transcripts["finished"]
    game = finished["steps"][0]["received"]["Ann"]["messages"][2]["game"]
    table_path, replay_path = f"/t/{finished['table_id']}", f"/r/{game['result']['replay']}"
    requests = [
        *(("GET", path, None) for path in ("/", "/api/texts", table_path, f"{table_path}/qr.svg")),
        *(("GET", replay_path + suffix, None) for suffix in ("", "/frames.json", "/record.jsonl")),
        ("GET", "/r/unknown/frames.json", None),
        ("POST", "/api/tables", {"name": "Ann", "bots": ["easy"]}),
        ("POST", "/api/tables", {"settings": {"target": 0}}),
    ]
    return [
        {"request": request, "response": execute_http_step(server, *request)}
        for request in requests
    ]


def record_transcript(data_directory, tables):
    with run_server(data_directory) as server:
        transcripts = {
            name: record_table(server, table, REQUEST_SCRIPTS[name])
            for name, table in tables.items()
        }
        http_steps = record_http(server, transcripts)
        return {"tables": transcripts, "http": http_steps, "metrics": server.get_metric_types()}


def mask_unstable_values(first, second, key=None):
    """Return `first` with a placeholder for each duration, and each value that `second` changes."""
    if isinstance(first, dict):
        return {name: mask_unstable_values(first[name], second[name], name) for name in first}
    if isinstance(first, list):
        return [mask_unstable_values(*items, key) for items in zip(first, second, strict=True)]
    return first if first == second and key != "left_ms" else make_placeholder(first)


def write_server_files(directory):
    data_directory = directory / "data"
    tables = populate_database(data_directory, directory / "trial")
    database_path, backup_path = data_directory / "tables.sqlite", directory / "backup.sqlite"
    with closing(sqlite3.connect(database_path)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    write_golden_bytes("tables.sqlite.gz", database_path.read_bytes())
    run_command("backup", backup_path, "--data", data_directory)
    write_golden_bytes("backup.sqlite.gz", backup_path.read_bytes())
    copies = [shutil.copytree(data_directory, directory / f"copy-{index}") for index in range(2)]
    transcript = mask_unstable_values(*(record_transcript(copy, tables) for copy in copies))
    write_golden_json("metrics.json", transcript.pop("metrics"))
    write_golden_json("transcript.json.gz", transcript)


def main(release_directory):
    imported_path = Path(wildfour.__file__).resolve()
    if not imported_path.is_relative_to(release_directory.resolve()):
        sys.exit(f"wildfour was imported from {imported_path}, outside {release_directory}")
    shutil.rmtree(GOLDEN_DIRECTORY, ignore_errors=True)
    copy_documentation(release_directory)
    write_records()
    with tempfile.TemporaryDirectory() as directory:
        write_terminal_save(Path(directory) / "terminal")
        write_server_files(Path(directory))
    write_golden_json("flags.json", {command: get_flags(command) for command in COMMANDS.split()})
    digests = {name: compute_digest(scenario()) for name, scenario in SCENARIOS.items()}
    write_golden_json("digests.json", digests)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
