"""The engine for asyncio: each call runs the plain one on a thread, so there is one implementation of the protocol."""

from __future__ import annotations

import asyncio
import contextlib
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Generator, Iterable, Mapping
from functools import partial
from typing import Any, Generic, TypeVar, overload

from ._analysis import Analysis, PlayResult
from ._board import Board
from ._connection import Option, Protocol, Value
from ._engine import Command, Engine
from ._fork import watch_for_fork
from ._info import Info
from ._limit import Limit
from ._process import Cancelled, caller
from ._rules import RuleValue

_T = TypeVar("_T")
_Closable = TypeVar("_Closable", "AsyncEngine", "AsyncAnalysis")


async def _on_thread(work: Callable[[], _T], discard: Callable[[_T], None] | None = None) -> _T:
    """A cancelled task gives up at once, and `work` soon after; `discard` takes a result that comes too late."""
    loop, gone = asyncio.get_running_loop(), threading.Event()
    ended = asyncio.Event()
    results: list[_T] = []
    errors: list[BaseException] = []

    def discard_result() -> None:
        # The task and the thread may both come here, and only one of them gets the result.
        with contextlib.suppress(IndexError):
            if discard is not None and gone.is_set():
                discard(results.pop())

    def run() -> None:
        caller.gone = gone
        try:
            results.append(work())
        except (Exception, Cancelled) as error:
            errors.append(error)
        discard_result()
        with contextlib.suppress(RuntimeError):  # The loop may have closed.
            loop.call_soon_threadsafe(ended.set)

    # Python waits at exit for an executor's threads, which an endless search would never let go.
    threading.Thread(target=run, name="qirkat call", daemon=True).start()
    try:
        await ended.wait()
    except BaseException:
        gone.set()
        discard_result()
        raise
    if errors:
        raise errors.pop()
    return results.pop()


class _AwaitableContext(Generic[_Closable]):
    """Serves both `await` and `async with`."""

    def __init__(self, begin: Callable[[], Awaitable[_Closable]]):
        self._begin: Callable[[], Awaitable[_Closable]] = begin

    def __await__(self) -> Generator[Any, None, _Closable]:
        return self._begin().__await__()

    async def __aenter__(self) -> _Closable:
        self._opened: _Closable = await self._begin()
        return self._opened

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        await self._opened.__aexit__(kind, error, traceback)


class AsyncAnalysis:
    """`Analysis` for asyncio: read it with `async for`."""

    def __init__(self, analysis: Analysis):
        self._analysis = analysis

    @property
    def multipv(self) -> list[Info]:
        """See `Analysis.multipv`."""
        return self._analysis.multipv

    @property
    def info(self) -> Info | None:
        """See `Analysis.info`."""
        return self._analysis.info

    def stop(self) -> None:
        """Tells the engine to answer now, and returns at once."""
        self._analysis.stop()

    async def wait(self) -> PlayResult:
        """Waits for the search to end. Cancelling the wait leaves the search running."""
        return await _on_thread(self._analysis.wait)

    def __aiter__(self) -> AsyncIterator[Info]:
        return self

    async def __anext__(self) -> Info:
        info = await _on_thread(lambda: next(self._analysis, None))
        if info is None:
            raise StopAsyncIteration
        return info

    async def __aenter__(self) -> AsyncAnalysis:
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.stop()
        if error is None:
            await _on_thread(lambda: self._analysis.__exit__(None, None, None))


class AsyncEngine:
    """`Engine` for asyncio. Calls take their turns in order, and cancelling one stops its search.

    Boards stay synchronous, since their answers take microseconds.
    """

    def __init__(self, engine: Engine):
        self._engine = engine
        self._turns = asyncio.Lock()
        watch_for_fork(self)

    @classmethod
    def open(
        cls,
        command: Command | None = None,
        *,
        game: str = "alquerque",
        rules: Mapping[str, RuleValue] | None = None,
        options: Mapping[str, Value] | None = None,
        protocol: Protocol | None = None,
        timeout: float = 10.0,
    ) -> _AwaitableContext[AsyncEngine]:
        """See `Engine.open`. Use it with `async with`, or `await` it and `close` the engine."""
        work = partial(
            Engine.open, command, game=game, rules=rules, options=options, protocol=protocol, timeout=timeout
        )

        async def begin() -> AsyncEngine:
            return cls(await _on_thread(work, Engine.close))

        return _AwaitableContext(begin)

    @property
    def id(self) -> dict[str, str]:
        """See `Engine.id`."""
        return self._engine.id

    @property
    def options(self) -> dict[str, Option]:
        """See `Engine.options`."""
        return self._engine.options

    @property
    def pid(self) -> int:
        """See `Engine.pid`."""
        return self._engine.pid

    def board(self, fen: str | None = None) -> Board:
        """See `Engine.board`."""
        return self._engine.board(fen)

    async def configure(self, options: Mapping[str, Value]) -> None:
        """See `Engine.configure`."""
        await self._in_turn(partial(self._engine.configure, options))

    async def new_game(self, *, new_seed: bool = False) -> int | None:
        """See `Engine.new_game`."""
        return await self._in_turn(partial(self._engine.new_game, new_seed=new_seed))

    def play(
        self, board: Board, limit: Limit, *, root_moves: Iterable[str] | None = None
    ) -> Coroutine[Any, Any, PlayResult]:
        """See `Engine.play`. The board is read at the call, and may change before the result is awaited."""
        return self._in_turn(partial(self._engine.play, board.copy(), limit, root_moves=root_moves))

    @overload
    def analyse(
        self, board: Board, limit: Limit, *, multipv: None = None, root_moves: Iterable[str] | None = None
    ) -> Coroutine[Any, Any, Info]: ...

    @overload
    def analyse(
        self, board: Board, limit: Limit, *, multipv: int, root_moves: Iterable[str] | None = None
    ) -> Coroutine[Any, Any, list[Info]]: ...

    def analyse(
        self, board: Board, limit: Limit, *, multipv: int | None = None, root_moves: Iterable[str] | None = None
    ) -> Coroutine[Any, Any, Info | list[Info]]:
        """See `Engine.analyse`. The board is read at the call, and may change before the result is awaited."""
        now = board.copy()
        return self._in_turn(lambda: self._engine.analyse(now, limit, multipv=multipv, root_moves=root_moves))

    def analysis(
        self, board: Board, limit: Limit | None = None, *, multipv: int = 1, root_moves: Iterable[str] | None = None
    ) -> _AwaitableContext[AsyncAnalysis]:
        """See `Engine.analysis`. Use it with `async with`, or `await` it."""
        work = partial(self._engine.analysis, board.copy(), limit, multipv=multipv, root_moves=root_moves)

        async def begin() -> AsyncAnalysis:
            return AsyncAnalysis(await self._in_turn(work, Analysis.stop))

        return _AwaitableContext(begin)

    def query(self, board: Board, subject: str) -> Coroutine[Any, Any, str]:
        """See `Engine.query`."""
        return self._in_turn(partial(self._engine.query, board.copy(), subject))

    async def close(self) -> None:
        """Ends the engine's process, and with it any call that is under way."""
        await _on_thread(self._engine.close)

    async def __aenter__(self) -> AsyncEngine:
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        await self.close()

    def _after_fork(self) -> None:
        self._turns = asyncio.Lock()

    async def _in_turn(self, work: Callable[[], _T], discard: Callable[[_T], None] | None = None) -> _T:
        async with self._turns:
            return await _on_thread(work, discard)
