"""A database connection on its own thread, so that the event loop never blocks on it."""

import asyncio
import logging
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from wildfour.storage.database import Connector, Database, Operation
from wildfour.storage.errors import StorageError, UnknownOutcomeError, WriteConflictError

logger = logging.getLogger("wildfour")


class DatabaseExecutor:
    """Runs operations in order. Each raises StorageError if it takes over `timeout` seconds."""

    def __init__(self, connect: Connector, thread_name: str, timeout: float) -> None:
        self._connect, self._timeout = connect, timeout
        self._executor = ThreadPoolExecutor(1, thread_name)
        self._database: Database | None = None
        # An operation that was still running when its caller timed out or was cancelled.
        self._abandoned_future: Future[Any] | None = None

    async def run[T](self, operation: Operation[T]) -> T:
        """Run an `operation` that stores nothing. It may run twice, or after the timeout."""
        return await self._submit_operation(operation, threading.Lock())

    async def run_transaction[T](self, operation: Operation[T]) -> T:
        """Run `operation` in a transaction, and commit it.

        After UnknownOutcomeError it may have been committed. After any other error it never is.
        """
        # Whichever acquires this first, the commit or the timeout, excludes the other.
        commit_lock = threading.Lock()

        def run_and_commit(database: Database) -> T:
            with database.transaction():
                result = operation(database)
                if not commit_lock.acquire(blocking=False):
                    raise StorageError("The transaction timed out before its commit.")
            return result

        return await self._submit_operation(run_and_commit, commit_lock)

    async def close(self) -> None:
        """Disconnect, without waiting for an abandoned operation."""
        disconnect_future = self._executor.submit(self._disconnect)
        self._executor.shutdown(wait=False)
        if self._abandoned_future is None or self._abandoned_future.done():
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.wrap_future(disconnect_future), self._timeout)

    async def _submit_operation[T](self, operation: Operation[T], commit_lock: threading.Lock) -> T:
        future = self._executor.submit(self._run_with_retry, operation, commit_lock)
        try:
            return await asyncio.wait_for(asyncio.wrap_future(future), self._timeout)
        except TimeoutError:
            is_rolled_back = commit_lock.acquire(blocking=False)
            error_type = StorageError if is_rolled_back else UnknownOutcomeError
            failure = error_type(f"The database did not answer in {self._timeout:g} s.")
        except WriteConflictError:
            raise
        except StorageError as error:
            failure = error
        finally:
            if future.running():
                self._abandoned_future = future
        logger.error("%s", failure)
        raise failure

    def _run_with_retry[T](self, operation: Operation[T], commit_lock: threading.Lock) -> T:
        if self._database:
            try:
                return operation(self._database)
            except WriteConflictError:
                raise
            except StorageError:  # The database may have been restarted since the last use.
                self._disconnect()
                if commit_lock.locked():
                    raise
        self._database = self._connect()
        return operation(self._database)

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
            self._database = None
