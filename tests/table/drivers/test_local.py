import asyncio
import os

import pytest

from wildfour import Match
from wildfour.protocol import messages, requests
from wildfour.protocol.settings import TableSettings
from wildfour.table.config import TimingConfig
from wildfour.table.drivers.live import MAX_UNREAD_MESSAGES
from wildfour.table.drivers.local import LocalTable

NO_DELAYS = TimingConfig().scale_delays(0)
NEW_TABLE = requests.NewTable(
    "Ann", ("easy", "medium"), TableSettings(("jump_in", "stacking"), 150), start=True
)


async def receive_until_idle(connection):
    """Return the last update before the table becomes idle."""
    update = None
    while message := await connection.receive_unless_idle():
        assert not isinstance(message, messages.Error), message
        update = message if isinstance(message, messages.Update) else update
    return update


def choose_first_request(update):
    if update.room.stage == "round_over":
        return requests.Ready()
    return requests.Act(0, update.views[0].legal[0].action, update.game.moment)


def play_match(table, move_count=10_000):
    async def run_client():
        async with table.connect() as connection:
            update = await receive_until_idle(connection)
            for _ in range(move_count):
                if update.room.stage == "match_over":
                    break
                connection.send(choose_first_request(update))
                update = await receive_until_idle(connection)
            return update

    return asyncio.run(run_client())


def test_seeded_match_without_delays_is_deterministic():
    tables = [LocalTable.create(NEW_TABLE, timing=NO_DELAYS, seed=seed) for seed in (1, 1, 2)]
    for table in tables:
        play_match(table)
    assert tables[0].get_record() == tables[1].get_record() != tables[2].get_record()
    assert Match.from_record(tables[0].get_record()).winner is not None


@pytest.mark.slow
def test_resume_restores_state_after_partial_write(tmp_path):
    path = tmp_path / "new directory" / "game"
    update_before = play_match(
        LocalTable.create(NEW_TABLE, path, timing=NO_DELAYS, seed=1), move_count=5
    )
    with path.open("ab") as file:
        file.write(b'{"type":"moved","li')
    update_after = play_match(LocalTable.resume(path, timing=NO_DELAYS), move_count=0)
    assert (update_after.game, update_after.views[0].hand) == (
        update_before.game,
        update_before.views[0].hand,
    )
    play_match(LocalTable.resume(path, timing=NO_DELAYS))
    assert LocalTable.resume(path).stage == "match_over"


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (b'"version":1', b'"version":2', "A newer Wildfour"),
        (b'"dealt"', b'"dea', "damaged"),
        (b'"seat":0', b'"seat":7', "damaged"),
    ],
)
def test_unreadable_log_file_is_reported_and_unchanged(tmp_path, old, new, reason):
    path = tmp_path / "game"
    play_match(LocalTable.create(NEW_TABLE, path, timing=NO_DELAYS, seed=1), move_count=2)
    path.write_bytes(corrupted := path.read_bytes().replace(old, new) + b"torn")
    with pytest.raises(ValueError, match=reason):
        LocalTable.resume(path)
    assert path.read_bytes() == corrupted


def test_failed_write_sends_no_update_or_ack(tmp_path, monkeypatch):
    def raise_disk_full(_descriptor):
        raise OSError("No space left on device")

    async def run_client():
        async with table.connect() as connection:
            update = await receive_until_idle(connection)
            monkeypatch.setattr(os, "fsync", raise_disk_full)
            connection.send(choose_first_request(update))
            return [message async for message in connection]

    table = LocalTable.create(NEW_TABLE, tmp_path / "game", timing=NO_DELAYS, seed=1)
    assert [message.code for message in asyncio.run(run_client())] == ["unavailable"]
    with pytest.raises(OSError, match="resume"):
        play_match(table)


def test_second_writer_to_log_file_is_rejected(tmp_path):
    path = tmp_path / "game"
    play_match(LocalTable.create(NEW_TABLE, path, timing=NO_DELAYS, seed=1), move_count=0)
    first, second = (LocalTable.resume(path, timing=NO_DELAYS) for _ in range(2))
    play_match(first, move_count=3)
    with pytest.raises(AssertionError, match="unavailable"):
        play_match(second, move_count=3)
    assert LocalTable.resume(path).get_record() == first.get_record()


def test_connection_closes_on_buffer_overflow():
    async def run_client():
        async with LocalTable.create(requests.NewTable()).connect() as connection:
            for _ in range(2 * MAX_UNREAD_MESSAGES):
                connection.send(requests.Ping())
            while not connection.is_closed:
                await asyncio.sleep(0)
            return len([message async for message in connection])

    assert asyncio.run(run_client()) == MAX_UNREAD_MESSAGES + 1


def test_custom_bot_names_are_deduplicated():
    request = requests.NewTable(bots=("easy",) * 3, start=True)
    table = LocalTable.create(request, bot_names=("Mine", "Mine", None))
    assert Match.from_record(table.get_record()).names == ("Player", "Mine", "Mine 2", "Pip")
