"""A loopback TCP proxy that adds latency between a browser and a test server."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

_LOOPBACK = "127.0.0.1"
_CHUNK_BYTES = 1 << 16


class DelayProxy:
    """Forwards `self.url` to the loopback port of `server_url`.

    Each direction is delayed by half of `round_trip_seconds`, which may be changed at any time.
    """

    def __init__(self, server_url, round_trip_seconds):
        self.round_trip_seconds = round_trip_seconds
        self._server_address = urlsplit(server_url)
        self._responses_enabled = asyncio.Event()
        self._responses_enabled.set()
        self._stop_requested = asyncio.Event()

    def __enter__(self):
        started = Future()
        self._thread = threading.Thread(target=asyncio.run, args=[self._run(started)], daemon=True)
        self._thread.start()
        self._loop, port = started.result(timeout=60)
        self.url = f"http://{self._server_address.hostname}:{port}"
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stop_requested.set)
        self._thread.join()

    @contextmanager
    def buffer_responses(self):
        """Deliver nothing from the server until the block ends, however slowly the block runs."""
        self._loop.call_soon_threadsafe(self._responses_enabled.clear)
        try:
            yield
        finally:
            self._loop.call_soon_threadsafe(self._responses_enabled.set)

    async def _run(self, started):
        server = await asyncio.start_server(self._handle_connection, _LOOPBACK, 0)
        started.set_result((asyncio.get_running_loop(), server.sockets[0].getsockname()[1]))
        await self._stop_requested.wait()
        server.close()  # `asyncio.run` then cancels the open connections.

    async def _handle_connection(self, client_reader, client_writer):
        try:
            with suppress(OSError):
                reader, writer = await asyncio.open_connection(_LOOPBACK, self._server_address.port)
                await asyncio.gather(
                    self._forward_stream(client_reader, writer),
                    self._forward_stream(reader, client_writer, self._responses_enabled),
                )
        finally:
            client_writer.close()

    async def _forward_stream(self, reader, writer, enabled=None):
        """Copy `reader` to `writer`, then close `writer`. Pause while `enabled` is clear."""
        loop, chunks = asyncio.get_running_loop(), asyncio.Queue()

        async def read_chunks():
            with suppress(OSError):
                while chunk := await reader.read(_CHUNK_BYTES):
                    chunks.put_nowait((loop.time() + self.round_trip_seconds / 2, chunk))
            chunks.shutdown()

        read_task = asyncio.create_task(read_chunks())
        try:
            with suppress(OSError, asyncio.QueueShutDown):
                while True:
                    deadline, chunk = await chunks.get()
                    await asyncio.sleep(deadline - loop.time())
                    if enabled:
                        await enabled.wait()
                    writer.write(chunk)
                    await writer.drain()
        finally:
            read_task.cancel()
            writer.close()
