"""A search in progress."""

from __future__ import annotations

import contextlib
import math
import threading
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from ._board import Board
from ._errors import (
    EngineDiedError,
    EngineError,
    EngineRefusedError,
    EngineTimeoutError,
    GameOverError,
    IllegalMoveError,
)
from ._info import Info, has_exact_score, read_info
from ._limit import Limit
from ._process import Cancelled, log
from ._session import Session

_NO_MOVE = ("0000", "(none)", "none")


class PlayResult:
    """An engine's `move`."""

    def __init__(self, move: str, read_report: Callable[[], Info | None]):
        self.move = move
        # Most callers never look, and reading a report is a fifth of the work of a quick `play`.
        self._read_report = read_report

    @cached_property
    def info(self) -> Info | None:
        """Its last report on its best line, if it made any."""
        return self._read_report()

    def __repr__(self) -> str:
        return f"PlayResult(move={self.move!r}, info={self.info!r})"


class Analysis:
    """A running search, from `Engine.analysis`. Iterating gives each `Info` as it comes, until the search ends.

    Leaving its `with` block stops it, and so does the next call on its engine.
    """

    def __init__(self, session: Session, lock: threading.RLock, board: Board, limit: Limit | None):
        self._session, self._lock, self._board = session, lock, board
        self._reports: dict[str, list[str]] = {}
        self._best: str | None = None
        self._error: str | None = None
        self._stopping = threading.Lock()
        self._is_stopped = False
        # Only time spent waiting counts against the engine, since the caller may be the slow one.
        self._time_left = session.timeout + (math.inf if limit is None else limit._seconds(board.turn))
        self._silence = 0.0
        # A long silence is no fault in an engine that still answers `isready`, but not every engine can.
        self._pings = limit is None or session.is_qirkat
        self._times_out_on_silence = self._pings or self._time_left == math.inf

    @property
    def multipv(self) -> list[Info]:
        """The latest report that has been read on each line, best first."""
        found = (read_info(words, self._board, self._session.protocol) for words in list(self._reports.values()))
        return sorted(filter(None, found), key=lambda info: info.multipv)

    @property
    def info(self) -> Info | None:
        """The latest report that has been read on the best line."""
        return self._best_report()()

    def stop(self) -> None:
        """Tells the engine to answer now, and returns at once. Any thread may call it, any number of times."""
        with self._stopping:
            if self._best is None and not self._is_stopped and self._session.is_alive:
                self._is_stopped = True
                self._session.process.send("stop")

    def wait(self) -> PlayResult:
        """Waits for the search to end. One without a limit must be stopped first."""
        move = self._finish()
        if move is None:
            raise GameOverError(f"there is no move to play in {self._board.fen()}")
        return PlayResult(move, self._best_report())

    def __iter__(self) -> Iterator[Info]:
        return self

    def __next__(self) -> Info:
        while (words := self._read(every_report=True)) is not None:
            if info := read_info(words, self._board, self._session.protocol):
                return info
        self._finish()
        raise StopIteration

    def __enter__(self) -> Analysis:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.stop()
        if error is None and self._session.is_alive:
            self._read(every_report=False)

    def _best_report(self) -> Callable[[], Info | None]:
        return partial(read_info, self._reports.get("1", []), self._board, self._session.protocol)

    def _stop_and_drain(self) -> None:
        """Ends the search for the sake of the next call, which starts the engine again if it must."""
        if self._best is None:
            self.stop()
            with contextlib.suppress(EngineError):
                self._read(every_report=False)

    def _finish(self) -> str | None:
        """The move, checked; `None` if the position has none."""
        self._read(every_report=False)
        name, move = self._session.process.name, self._best or ""
        if move in _NO_MOVE:
            if self._error is not None or self._board.legal_moves:
                raise EngineRefusedError(self._error or f"{name} gave no move in {self._board.fen()}")
            return None
        try:
            return move if self._session.is_qirkat else self._board._canonical_move(move)
        except IllegalMoveError as error:
            raise EngineError(f"{name} played an {error}") from None

    def _read(self, every_report: bool) -> list[str] | None:
        """Reads up to the next report, if those are wanted; `None` at the end of the search."""
        with self._lock:
            if self._best is None and not self._session.is_alive:
                raise EngineDiedError(f"{self._session.process.name} was shut down during the search")
            try:
                while self._best is None:
                    words = self._read_words()
                    if words and self._handle_line(words) and every_report:
                        return words
            except Cancelled:
                # This comes only between lines, so the rest can still be read.
                raise
            except BaseException:
                self._session.process.kill()
                raise
        return None

    def _handle_line(self, words: list[str]) -> bool:
        """Whether the line is a report."""
        if words[0] == "info" and has_exact_score(words):
            self._reports[words[words.index("multipv") + 1] if "multipv" in words[:-1] else "1"] = words
            return True
        if words[0] == "bestmove":
            self._error = self._session.take_error()
            with self._stopping:
                self._best = words[1] if len(words) > 1 else _NO_MOVE[0]
            if self._error is not None and self._best not in _NO_MOVE:
                log.warning("%s: %s", self._session.process.name, self._error)
        return False

    def _read_words(self) -> list[str] | None:
        session = self._session
        words, waited = session.read_words(), session.last_wait
        self._time_left = (min(self._time_left, session.timeout) if self._is_stopped else self._time_left) - waited
        self._silence = self._silence + waited if words is None else 0.0
        if self._time_left < 0 and (words or [""])[0] != "bestmove":
            raise EngineTimeoutError(f"{session.process.name} is {session.timeout:g} s late with its move")
        if words is None and self._times_out_on_silence:
            if self._pings and not session.pending_pings and self._silence > session.timeout / 4:
                session.ping()
            elif self._silence > session.timeout:
                raise EngineTimeoutError(f"{session.process.name} has said nothing for {session.timeout:g} s")
        return words
