"""Reporting errors and compilation on stderr, one line each."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache, partial
from typing import NoReturn

import typer

from wildfour.game.errors import RulesError
from wildfour.language import Text
from wildfour.language.local import _, translate
from wildfour.terminal.diagnostics import format_error


def exit_with_error(message: str) -> NoReturn:
    """Print `message`, translated, and exit with status 1."""
    typer.echo(f"wildfour: {translate(message)}", err=True)
    raise typer.Exit(1)


@contextmanager
def report_input_errors() -> Iterator[None]:
    """Report a `ValueError` or an `OSError` of the block in one line, and exit with status 1."""
    try:
        yield
    except BrokenPipeError:
        raise  # Typer exits silently when a reader such as `head` closes the pipe.
    except OSError as error:
        exit_with_error(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except RulesError as error:
        exit_with_error(error.reason)  # It has the option names that the flags have.
    except ValueError as error:
        exit_with_error(
            next((argument for argument in error.args if isinstance(argument, Text)), str(error))
        )


@contextmanager
def report_crashes() -> Iterator[None]:
    """Report any exception of a running client in one line, and exit with status 1."""
    with report_input_errors():
        try:
            yield
        except OSError:
            raise
        except Exception as error:
            exit_with_error(
                _("The game stopped on an internal error: {error}", error=format_error(error))
            )


@contextmanager
def announce_compilation() -> Iterator[None]:
    """Print a notice when the block first compiles. On a terminal, show a spinner meanwhile."""
    from wildfour.jit.loading import wrap_compilations

    notice = _("Compiling the game for this machine. The first time takes some seconds.")
    print_notice_once = cache(partial(typer.echo, notice, err=True))

    def start_spinner() -> AbstractContextManager[object]:
        from rich.console import Console

        print_notice_once()
        console = Console(stderr=True)
        return console.status("") if console.is_interactive else nullcontext()

    with wrap_compilations(start_spinner):
        yield
