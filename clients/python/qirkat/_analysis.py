"""A search in progress."""

from __future__ import annotations

import contextlib
import math
import threading
from collections.abc import Iterator
from dataclasses import dataclass

from . import _native
from ._board import Board
from ._connection import Connection
from ._errors import (
    EngineDiedError,
    EngineError,
    EngineRefusedError,
    EngineTimeoutError,
    GameOverError,
    IllegalMoveError,
)
from ._info import Info, info_of
from ._limit import Limit
from ._process import Cancelled


@dataclass(frozen=True)
class PlayResult:
    """An engine's choice."""

    move: str
    info: Info | None
    """Its last report on its best line, if it made any."""


class Analysis:
    """A running search, from `Engine.analysis`. Iterating gives each `Info` as it comes, until the search ends.

    Leaving its `with` block stops it, and so does the next call on its engine.
    """

    def __init__(self, connection: Connection, ticket: int, lock: threading.RLock, board: Board, limit: Limit | None):
        self._connection, self._ticket, self._lock, self._board = connection, ticket, lock, board
        self._answer: _native._Answer | None = None
        self._is_stopped = False
        # Only time spent waiting counts against the engine, since the caller may be the slow one.
        self._time_left = connection.timeout + (math.inf if limit is None else limit._seconds(board.turn))
        self._silence = 0.0
        # A long silence is no fault in an engine that still answers `isready`, but not every engine can.
        self._pings = limit is None or connection.talk.is_qirkat()
        self._times_out_on_silence = self._pings or self._time_left == math.inf

    @property
    def multipv(self) -> list[Info]:
        """The latest report that has been read on each line, best first."""
        reports = self._connection.talk.lines() if self._answer is None else self._answer[3]
        return [info_of(report, self._board._game) for report in reports]

    @property
    def info(self) -> Info | None:
        """The latest report that has been read on the best line."""
        return next((info for info in self.multipv if info.multipv == 1), None)

    def stop(self) -> None:
        """Tells the engine to answer now, and returns at once. Any thread may call it, any number of times."""
        # After a fork the connection is dead, and its lock may be held for ever.
        if self._connection.is_alive:
            with self._connection.sending:
                if self._answer is None and not self._is_stopped:
                    self._is_stopped = True
                    self._connection.talk.stop()
                    self._connection.flush()

    def wait(self) -> PlayResult:
        """Waits for the search to end. One without a limit must be stopped first."""
        move = self._finish()
        if move is None:
            raise GameOverError(f"there is no move to play in {self._board.fen()}")
        return PlayResult(move, self.info)

    def __iter__(self) -> Iterator[Info]:
        return self

    def __next__(self) -> Info:
        if (report := self._read(every_report=True)) is not None:
            return info_of(report, self._board._game)
        self._finish()
        raise StopIteration

    def __enter__(self) -> Analysis:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.stop()
        if error is None and self._connection.is_alive:
            self._read(every_report=False)

    def _stop_and_drain(self) -> None:
        """Ends the search for the sake of the next call, which starts the engine again if it must."""
        if self._answer is None:
            self.stop()
            with contextlib.suppress(EngineError):
                self._read(every_report=False)

    def _finish(self) -> str | None:
        """The move, checked; `None` if the position has none."""
        self._read(every_report=False)
        assert self._answer is not None
        name, (_, refusal, move, _) = self._connection.process.name, self._answer
        if move is None:
            if refusal is not None or self._board.legal_moves:
                raise EngineRefusedError(refusal or f"{name} gave no move in {self._board.fen()}")
            return None
        try:
            return self._board._canonical_move(move)
        except IllegalMoveError as error:
            raise EngineError(f"{name} played an {error}") from None

    def _read(self, every_report: bool) -> _native._Report | None:
        """Reads up to the next report, if those are wanted; `None` at the end of the search."""
        if self._answer is not None:
            return None
        if not self._connection.is_alive:
            raise EngineDiedError(f"{self._connection.process.name} was shut down during the search")
        with self._lock:
            try:
                while self._answer is None:
                    if (report := self._listen()) is not None and every_report:
                        return report
            except Cancelled:
                # This comes only between lines, so the rest can still be read.
                raise
            except BaseException:
                self._connection.process.kill()
                raise
        return None

    def _listen(self) -> _native._Report | None:
        """Takes one line, and holds the engine to its time."""
        connection = self._connection
        heard, waited, timeout = connection.listen(), connection.last_wait, connection.timeout
        report, answer = heard or (None, None)
        if answer is not None and answer[0] == self._ticket:
            with connection.sending:
                self._answer = _, refusal, move, _ = answer
            if refusal is not None and move is not None:
                connection.warn(refusal)
            return None
        self._time_left = (min(self._time_left, timeout) if self._is_stopped else self._time_left) - waited
        self._silence = self._silence + waited if heard is None else 0.0
        if self._time_left < 0:
            raise EngineTimeoutError(f"{connection.process.name} is {timeout:g} s late with its move")
        if heard is None and self._times_out_on_silence:
            if self._pings and not connection.talk.awaits_ping() and self._silence > timeout / 4:
                connection.talk.ping()
                connection.flush()
            elif self._silence > timeout:
                raise EngineTimeoutError(f"{connection.process.name} has said nothing for {timeout:g} s")
        return report
