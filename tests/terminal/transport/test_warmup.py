"""A first run, in which compiling the bots is slow."""

import threading

import pytest

from wildfour.table.config import TimingConfig
from wildfour.terminal.transport import warmup

pytestmark = pytest.mark.slow

INSTANT_TIMING = TimingConfig().scale_delays(0)


@pytest.fixture
def compilation_finished(monkeypatch):
    """Return an event that blocks every compilation task until it is set."""
    compilation_finished = threading.Event()
    monkeypatch.setattr(warmup, "_compile_spec", lambda _spec: compilation_finished.wait(60))
    monkeypatch.setattr(warmup, "NOTICE_DELAY_SECONDS", 0.01)
    yield compilation_finished
    compilation_finished.set()


@pytest.mark.anyio
async def test_delayed_bot_move_shows_compilation_notice(
    open_arranged_window, compilation_finished
):
    async with open_arranged_window("R1 G2 G3", "R4 Y2 Y3", timing=INSTANT_TIMING) as window:
        await window.activate("keys", "enter", "Your turn")
        await window.wait_for("(1/6) The bots are being compiled")
        compilation_finished.set()
        await window.wait_for_log("Pip plays Red 4.")
        assert "being compiled" not in window.text


@pytest.mark.anyio
async def test_hint_waits_for_compilation(open_arranged_window, compilation_finished):
    async with open_arranged_window("R1 G7 G3", "R4 Y2 Y3") as window:
        await window.press("h")
        await window.wait_for("being compiled")
        compilation_finished.set()
        await window.wait_for("Hint: play")


def test_piped_session_waits_for_hint(run_plain_session, compilation_finished):
    threading.Timer(0.7, compilation_finished.set).start()
    assert "Hint: play" in run_plain_session("hint", "R1 G7 G3", "R4 Y2 Y3")


def test_levels_compile_before_hint(monkeypatch):
    compile_order = []
    monkeypatch.setattr(warmup, "_compile_spec", compile_order.append)
    resumed_warmup = warmup.Warmup(())
    resumed_warmup.start()
    assert resumed_warmup.progress == (0, 6)
    resumed_warmup.resume()
    resumed_warmup._tasks[None].result()
    assert compile_order == ["easy", "medium", "hard", None]


@pytest.mark.anyio
async def test_stop_unblocks_pending_bot_creation(open_arranged_window, compilation_finished):
    async with open_arranged_window(
        "R1 G2 G3", "R4 Y2 Y3", turn=1, timing=INSTANT_TIMING
    ) as window:
        await window.wait_for("being compiled")
    stopped_warmup = window.client.transport.warmup
    assert not stopped_warmup.wait_for_running_task()
    assert isinstance(stopped_warmup.make_bot("medium", 0), warmup._PlaceholderBot)
