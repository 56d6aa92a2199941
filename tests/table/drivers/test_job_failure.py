"""An exception in a background job is logged, and the live table continues."""

import asyncio

from wildfour import Round
from wildfour.protocol import messages, requests
from wildfour.table.config import TimingConfig
from wildfour.table.dependencies import Dependencies
from wildfour.table.drivers.live import LiveTable
from wildfour.table.table import Table


def raise_error(*_arguments):
    raise RuntimeError("job error")


def run_table(turn, use_connection):
    async def store_batch(_batch):
        pass

    def arrange_round(*_arguments):
        return Round.arrange(["R1 R2 R3", "W4 R6 B1"], top="R5", turn=turn, seed=1)

    async def main():
        dependencies = Dependencies(timing=TimingConfig().scale_delays(0), arrange=arrange_round)
        table = Table.create(requests.NewTable("Ann", ("easy",), start=True), "token", dependencies)
        live_table = LiveTable(table, store_batch)
        await use_connection(live_table.connect(requests.Hello("token")))
        assert live_table.is_running
        await live_table.stop()

    asyncio.run(main())


async def receive_until(connection, predicate):
    while not predicate(message := await connection.receive()):
        pass
    return message


def test_failed_hint_is_answered_and_can_be_requested_again(monkeypatch, caplog):
    monkeypatch.setattr("wildfour.table.control.hints.compute_hint", raise_error)

    async def request_hints(connection):
        for request_id in ("first", "second"):
            connection.send(requests.AskHint(id=request_id))
            error = await receive_until(
                connection, lambda message: isinstance(message, messages.Error)
            )
            assert (error.id, error.code) == (request_id, "hint_failed")

    run_table(0, request_hints)
    assert "job error" in caplog.text


def test_bot_plays_honest_card_when_even_stand_in_fails(monkeypatch, caplog):
    monkeypatch.setattr("wildfour.bots.make", raise_error)

    async def wait_for_bot(connection):
        update = await receive_until(
            connection,
            lambda message: isinstance(message, messages.Update) and not message.game.turn,
        )
        assert update.game.top == "R6"

    run_table(1, wait_for_bot)
    assert "job error" in caplog.text
