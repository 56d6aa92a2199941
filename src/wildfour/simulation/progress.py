"""Progress reporting for a run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Timer

type ProgressCallback = Callable[[int, int], None]  # (completed_count, total_count)

BAR_DELAY_SECONDS = 0.5  # A shorter run shows no progress bar.


@contextmanager
def track_progress(
    progress: bool | ProgressCallback, unit: str, total_count: int
) -> Iterator[ProgressCallback]:
    """Yield `progress` if it is callable. If True, draw a bar when stderr is interactive."""
    if callable(progress):
        yield progress
        return
    from rich import progress as rich_progress
    from rich.console import Console

    console = Console(stderr=True)
    if not progress or not (console.is_terminal or console.is_jupyter):
        yield lambda _completed_count, _total_count: None
        return
    bar = rich_progress.Progress(
        rich_progress.BarColumn(),
        "{task.completed:,} of {task.total:,} " + unit,
        rich_progress.TimeElapsedColumn(),
        "left:",
        rich_progress.TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    )
    task_id = bar.add_task(unit, total=total_count)
    start_timer = Timer(BAR_DELAY_SECONDS, bar.start)
    start_timer.start()
    try:
        yield lambda completed_count, _total_count: bar.update(task_id, completed=completed_count)
    finally:
        start_timer.cancel()
        start_timer.join()
        bar.stop()
