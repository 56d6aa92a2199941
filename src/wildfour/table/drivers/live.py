"""A table or a score pad on the event loop. One task writes it: validate, store, then send."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from wildfour.protocol.messages import Error, Message
from wildfour.protocol.requests import Hello, Request
from wildfour.storage.batch import LogBatch
from wildfour.storage.errors import StorageError, WriteConflictError
from wildfour.table.broadcast.output import BackgroundJob, OutputBatch
from wildfour.table.errors import RequestError, create_unavailable_error
from wildfour.table.state.presence import Connection
from wildfour.table.table import Table

MAX_UNREAD_MESSAGES = 256

logger = logging.getLogger("wildfour")


class StateMachine(Protocol):
    """What the writer drives. No method blocks or does I/O, and `flush` returns all output."""

    clock: Callable[[], float]

    @property
    def deadline(self) -> float | None: ...
    @property
    def is_waiting_for_input(self) -> bool: ...
    def connect(self, connection: Connection, hello: Hello) -> None: ...
    def disconnect(self, connection: Connection) -> None: ...
    def handle_request(self, connection: Connection, request: Any) -> None: ...
    def flush(self) -> OutputBatch: ...


class TableConnection(Connection):
    """A client's endpoint. It closes when its buffer overflows, so a slow client blocks nobody."""

    def __init__(self, live_table: LiveTable[Any], link: str | None, shared: bool) -> None:
        super().__init__(link, shared)
        self.is_closed = False
        self.on_readable: Callable[[], None] | None = None  # If set, it replaces `receive`.
        self._live_table = live_table
        self._unread_messages: list[Message] = []
        # A bare future uses far less memory than a queue or an event.
        self._read_waiter: asyncio.Future[None] | None = None

    def send(self, request: Request) -> None:
        self._live_table.post(partial(self._live_table.table.handle_request, self, request))

    def decline(self) -> None:
        """Under `waits_for_decline`, decline the open jump or catch."""
        self._live_table.post(self._live_table.table.match_controller.decline)

    def take_messages(self) -> list[Message]:
        messages, self._unread_messages = self._unread_messages, []
        return messages

    async def receive(self) -> Message:
        """Return the next message. Raise EOFError if the connection is closed and has none."""
        while not self._unread_messages:
            if self.is_closed:
                raise EOFError("The table has closed this connection.")
            self._read_waiter = asyncio.get_running_loop().create_future()
            await self._read_waiter
        return self._unread_messages.pop(0)

    async def receive_unless_idle(self) -> Message | None:
        """Like `receive`, but return None if no message will come before the next request."""
        while not self._unread_messages and not self.is_closed:
            if self._live_table.is_idle:
                return None
            await self._live_table.wait_for_batch()
        return await self.receive()

    async def __aiter__(self) -> AsyncIterator[Message]:
        with suppress(EOFError):
            while True:
                yield await self.receive()

    def deliver(self, message: Message) -> None:
        if not self.is_closed:
            self._unread_messages.append(message)
            self._wake_reader()
            is_fatal = isinstance(message, Error) and message.fatal
            if is_fatal or len(self._unread_messages) > MAX_UNREAD_MESSAGES:
                self.close()

    def close(self) -> None:
        if not self.is_closed:
            self.is_closed = True
            self._wake_reader()
            self._live_table.connections.discard(self)
            self._live_table.post(partial(self._live_table.table.disconnect, self))

    def _wake_reader(self) -> None:
        if self.on_readable:
            self.on_readable()
        else:
            _resolve_waiter(self._read_waiter)


class LiveTable[Machine: StateMachine = Table]:
    """`store_batch` must store a whole batch durably, or raise.

    If it raises, the table stops without sending that batch, and must be restored from storage.
    """

    def __init__(
        self,
        table: Machine,
        store_batch: Callable[[LogBatch], Awaitable[None]],
        bot_executor: Executor | None = None,
        hint_executor: Executor | None = None,
    ) -> None:
        self.table = table
        self.connections: set[TableConnection] = set()
        self.last_used_at = table.clock()
        self._store_batch = store_batch
        self._bot_executor, self._hint_executor = bot_executor, hint_executor
        self._queued_calls: list[Callable[[], None]] = []
        self._stored_callbacks: list[Callable[[], None]] = []  # Run once this batch is stored.
        self._wakeup: asyncio.Future[None] | None = None  # Set while the writer waits for work.
        self._is_stopping = self.has_failed = False
        self._in_flight_count = 0  # Batches being stored, and running jobs.
        self._batch_waiter: asyncio.Future[None] | None = None
        self.task = asyncio.create_task(self._run_writer())

    @property
    def is_running(self) -> bool:
        return not self._is_stopping and not self.task.done()

    @property
    def is_idle(self) -> bool:
        has_work = self._queued_calls or self._in_flight_count
        return not has_work and self.table.is_waiting_for_input

    def connect(
        self, hello: Hello, link: str | None = None, shared: bool = False
    ) -> TableConnection:
        connection = TableConnection(self, link, shared)
        self.connections.add(connection)
        self.post(partial(self.table.connect, connection, hello))
        if self.task.done():
            connection.close()
        return connection

    def post(self, call: Callable[[], None]) -> None:
        """Queue `call` for the writer task."""
        self._queued_calls.append(call)
        _resolve_waiter(self._wakeup)

    async def wait_for_batch(self) -> None:
        """Return once the next batch is processed, or the writer has stopped."""
        if not self.task.done():
            if self._batch_waiter is None or self._batch_waiter.done():
                self._batch_waiter = asyncio.get_running_loop().create_future()
            await asyncio.shield(self._batch_waiter)

    async def call[T](self, function: Callable[[], T]) -> T:
        """Run `function` in the writer task, and return its result once that batch is stored.

        Raise its RequestError, or StorageError if the table stops first.
        """
        stored: asyncio.Future[T] = asyncio.get_running_loop().create_future()

        def run_function() -> None:
            try:
                self._stored_callbacks.append(partial(stored.set_result, function()))
            except RequestError as error:
                self._stored_callbacks.append(partial(stored.set_exception, error))

        self.post(run_function)
        futures: list[asyncio.Future[Any]] = [stored, self.task]
        await asyncio.wait(futures, return_when=asyncio.FIRST_COMPLETED)
        if not stored.done():
            raise StorageError("The table stopped before the call's batch was stored.")
        return stored.result()

    def stop(self) -> asyncio.Task[None]:
        """Process and store the queued calls, and then close every connection."""
        self._is_stopping = True
        _resolve_waiter(self._wakeup)
        return self.task

    async def _run_writer(self) -> None:
        try:
            while not self._is_stopping or self._queued_calls:
                if not self._queued_calls:
                    await self._wait_for_work()
                self._in_flight_count += 1
                await self._process_batch()
                self._in_flight_count -= 1
                _resolve_waiter(self._batch_waiter)
        except WriteConflictError:
            pass  # Not a failure: the clients reconnect, and get the newer state.
        except Exception as error:
            if not isinstance(error, OSError):
                logger.exception("A table stopped.")
            self.has_failed, self.last_used_at = True, self.table.clock()
            for connection in list(self.connections):
                connection.deliver(create_unavailable_error().to_message())
        finally:
            for connection in list(self.connections):
                connection.close()
            _resolve_waiter(self._batch_waiter)

    async def _wait_for_work(self) -> None:
        loop, deadline, timer = asyncio.get_running_loop(), self.table.deadline, None
        self._wakeup = wakeup = loop.create_future()
        if deadline is not None:
            timer = loop.call_later(deadline - self.table.clock(), _resolve_waiter, wakeup)
        await wakeup
        self._wakeup = None
        if timer:
            timer.cancel()

    async def _process_batch(self) -> None:
        self.last_used_at = self.table.clock()
        calls, self._queued_calls = self._queued_calls, []
        for call in calls:
            call()
        batch = self.table.flush()
        if batch.entries:
            await self._store_batch(batch)
        for connection, message in batch.messages:
            assert isinstance(connection, TableConnection)
            connection.deliver(message)
        while self._stored_callbacks:
            self._stored_callbacks.pop(0)()
        for job in batch.jobs:
            self._in_flight_count += 1
            executor = self._hint_executor if job.is_hint else self._bot_executor
            future = asyncio.get_running_loop().run_in_executor(executor, job.work)
            future.add_done_callback(partial(self._complete_job, job))

    def _complete_job(self, job: BackgroundJob, future: asyncio.Future[Any]) -> None:
        self._in_flight_count -= 1
        if future.cancelled():
            return
        if error := future.exception():
            logger.error("A table's background job failed.", exc_info=error)
            self.post(job.on_failure)
        else:
            self.post(partial(job.on_success, future.result()))


def _resolve_waiter(waiter: asyncio.Future[None] | None) -> None:
    if waiter and not waiter.done():
        waiter.set_result(None)
