"""A child process that is spoken to in lines, and that never outlives its owner."""

from __future__ import annotations

import contextlib
import logging
import os
import signal
import subprocess
import sys
import threading
import weakref
from collections import deque
from collections.abc import Sequence
from functools import partial

from . import _pipes
from ._errors import EngineDiedError, EngineError
from ._fork import no_fork, watch_for_fork

log = logging.getLogger("qirkat")

POLL_INTERVAL = 0.05
"""The longest wait between looks at deadlines and cancellation."""
_QUIT_GRACE = 0.5
_LONGEST_LINE = 16 << 20
_STDERR_TAIL = 1024


class Cancelled(BaseException):
    """The asyncio task that this thread works for was cancelled."""


class _Caller(threading.local):
    gone: threading.Event | None = None

    def check(self) -> None:
        if self.gone is not None and self.gone.is_set():
            raise Cancelled


caller = _Caller()


class Process:
    def __init__(self, command: Sequence[str]):
        self.name = os.path.basename(command[0])
        self._child = _spawn(command)
        assert self._child.stdin and self._child.stdout and self._child.stderr
        self._stderr = bytearray()
        on_stderr = partial(_keep_tail, self._stderr)
        self._pipes = _pipes.open_pipes(self._child.stdin, self._child.stdout, self._child.stderr, on_stderr)
        self.kill = weakref.finalize(self, _kill, self._child, self._pipes)
        self._lines: deque[str] = deque()
        self._unfinished = bytearray()
        watch_for_fork(self)

    @property
    def pid(self) -> int:
        return self._child.pid

    def send(self, lines: str) -> None:
        """Each line has its line end."""
        if lines:
            log.debug("%s < %s", self.name, lines[:-1])
            self._pipes.write(lines.encode())

    def read_line(self) -> str | None:
        """The next line, or `None` if it has not come within a polling interval."""
        if not self._lines:
            caller.check()
            self._receive()
        return self._lines.popleft() if self._lines else None

    def quit(self) -> None:
        try:
            if self.kill.alive:
                self.send("quit\n")
                self._wait_for_exit()
        finally:
            self.kill()

    def _receive(self) -> None:
        chunk = self._pipes.read(POLL_INTERVAL) if self.kill.alive else b""
        if chunk is None and self._child.poll() is not None:
            # A child of the engine may be holding the pipe open.
            chunk = self._pipes.read(POLL_INTERVAL) or b""
        if chunk == b"":
            raise EngineDiedError(self._describe_exit())
        if chunk is not None:
            self._unfinished += chunk
            if len(self._unfinished) > _LONGEST_LINE:
                raise EngineError(f"{self.name} wrote a line of over {_LONGEST_LINE >> 20} MiB")
            if b"\n" in chunk:
                whole, _, self._unfinished = self._unfinished.rpartition(b"\n")
                text = whole.decode(errors="replace")
                log.debug("%s > %s", self.name, text)
                self._lines.extend(text.split("\n"))

    def _wait_for_exit(self) -> int | None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(_QUIT_GRACE)
        return self._child.returncode

    def _describe_exit(self) -> str:
        if not self.kill.alive:
            return f"{self.name} was shut down"
        code = self._wait_for_exit()
        self._pipes.read(0)
        ending = "closed its output" if code is None else f"got signal {-code}" if code < 0 else f"exited with {code}"
        stderr = self._stderr.decode(errors="replace").strip()
        return f"{self.name} {ending}" + (f", after writing {stderr!r}" if stderr else "")

    def _after_fork(self) -> None:
        """After a fork the engine stays the parent's: this side must neither read from it nor end it."""
        if self.kill.detach():
            self._child.returncode = 0
            self._pipes.close()


def start_process(command: Sequence[str]) -> Process:
    """Starts it on a thread, which Ctrl-C cannot reach: there is a moment when a child exists that nothing owns yet."""
    made: list[Process | Exception] = []

    def make() -> None:
        try:
            with no_fork:
                made.append(Process(command))
        except Exception as error:
            made.append(error)

    thread = threading.Thread(target=make, name="qirkat start")
    thread.start()
    thread.join()
    result = made.pop()
    if isinstance(result, Exception):
        raise result
    return result


def _spawn(command: Sequence[str]) -> subprocess.Popen[bytes]:
    # In a group of its own, the engine survives a Ctrl-C at Python's prompt, and its children can be ended with it.
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen(
            command, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True, creationflags=flags
        )
    except (OSError, ValueError) as error:
        raise EngineError(f"cannot start {command[0]!r}: {error}") from error


def _keep_tail(tail: bytearray, said: bytes) -> None:
    log.debug("stderr > %r", said)
    tail[:] = (tail + said)[-_STDERR_TAIL:]


def _kill(child: subprocess.Popen[bytes], pipes: _pipes.Pipes) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    elif child.poll() is None:
        subprocess.run(["taskkill", "/f", "/t", "/pid", str(child.pid)], capture_output=True, check=False)
    child.kill()
    child.wait()
    pipes.close()
