"""A child's three pipes, on which no call blocks for longer than it is told to."""

import contextlib
import os
import queue
import select
import sys
import threading
from collections.abc import Callable
from typing import IO, Protocol

_CHUNK = 1 << 16


class Pipes(Protocol):
    def write(self, data: bytes) -> None:
        """Returns at once, from any thread. A child that has gone shows in `read`."""

    def read(self, wait: float) -> bytes | None:
        """Some of stdout, empty at its end; `None` if there is none yet."""

    def close(self) -> None: ...


class ThreadedPipes:
    """For Windows, which cannot poll a pipe. Each thread ends, and closes its pipe, when the child does."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes], on_stderr: Callable[[bytes], None]):
        self._unsent: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._received: queue.Queue[bytes] = queue.Queue(16)
        self._closed = False
        self._stderr_reader = _start(lambda: _forward(stderr, on_stderr))
        _start(lambda: _forward(stdout, self._deliver))
        _start(lambda: self._feed(stdin))

    def write(self, data: bytes) -> None:
        self._unsent.put(data)

    def read(self, wait: float) -> bytes | None:
        try:
            chunk = self._received.get(timeout=wait)
        except queue.Empty:
            return None
        if not chunk:
            self._stderr_reader.join(wait)
        return chunk

    def close(self) -> None:
        self._closed = True
        self._unsent.put(b"")

    def _deliver(self, chunk: bytes) -> None:
        while not self._closed:
            with contextlib.suppress(queue.Full):
                return self._received.put(chunk, timeout=0.1)

    def _feed(self, stdin: IO[bytes]) -> None:
        with contextlib.suppress(OSError), stdin:
            for data in iter(self._unsent.get, b""):
                sent = 0
                while sent < len(data):
                    sent += stdin.write(data[sent:])


def _start(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, name="qirkat pipe", daemon=True)
    thread.start()
    return thread


def _forward(pipe: IO[bytes], take: Callable[[bytes], None]) -> None:
    with contextlib.suppress(OSError), pipe:
        while chunk := pipe.read(_CHUNK):
            take(chunk)
    take(b"")


open_pipes: Callable[[IO[bytes], IO[bytes], IO[bytes], Callable[[bytes], None]], Pipes] = ThreadedPipes

if sys.platform != "win32":

    class PolledPipes:
        """Without threads a reply comes sooner, and the program stays safe to fork."""

        def __init__(self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes], on_stderr: Callable[[bytes], None]):
            self._stdin, self._stdout, self._stderr, self._on_stderr = stdin, stdout, stderr, on_stderr
            self._unsent = b""
            self._writing = threading.Lock()
            self._readable = select.poll()
            self._readable.register(stdout, select.POLLIN)
            self._readable.register(stderr, select.POLLIN)
            for pipe in stdin, stdout, stderr:
                os.set_blocking(pipe.fileno(), False)

        def write(self, data: bytes) -> None:
            with self._writing:
                self._unsent += data
                try:
                    self._unsent = self._unsent[self._stdin.write(self._unsent) or 0 :]
                except (OSError, ValueError):
                    self._unsent = b""

        def read(self, wait: float) -> bytes | None:
            if self._unsent:
                self.write(b"")
                wait = min(wait, 0.001)
            try:
                chunk = None
                for descriptor, _ in self._readable.poll(wait * 1000):
                    if descriptor == self._stdout.fileno():
                        chunk = self._stdout.read(_CHUNK)
                    elif (said := self._stderr.read(_CHUNK)) == b"":
                        self._readable.unregister(descriptor)
                    elif said:
                        self._on_stderr(said)
            except ValueError:
                # Another thread has closed the pipes.
                return b""
            return chunk

        def close(self) -> None:
            for pipe in self._stdin, self._stdout, self._stderr:
                pipe.close()

    open_pipes = PolledPipes
