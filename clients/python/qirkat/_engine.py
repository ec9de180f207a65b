"""An engine in a child process."""

from __future__ import annotations

import os
import random
import threading
from collections.abc import Iterable, Mapping, Sequence
from typing import overload

from ._analysis import Analysis, PlayResult
from ._board import Board, not_one_string
from ._errors import EngineError, OptionError
from ._executable import executable
from ._info import Info
from ._limit import Limit, Protocol
from ._options import Option, Value, find_option, format_value
from ._process import POLL_INTERVAL, Cancelled, caller
from ._rules import GAME_OPTION, RULE_OPTIONS, Rules, RuleValue, resolve
from ._session import Session

Command = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_ANALYSE_MODE = "UCI_AnalyseMode"


class Engine:
    """An engine, from `Engine.open`. It searches each board under that board's rules, one call at a time.

    Ctrl-C, a timeout or a broken protocol ends the engine's process. The next call starts a fresh one with the
    same options, so only what it had learned is lost.
    """

    def __init__(self, command: list[str], protocol: Protocol, timeout: float, rules: Rules):
        self._command, self._timeout, self._rules = command, timeout, rules
        self._protocol: Protocol = protocol
        self._settings: dict[str, str] = {}
        self._drawn_seed: dict[str, str] = {}
        self._lock = threading.RLock()
        self._search: Analysis | None = None
        self._stream: Analysis | None = None
        self._is_closed = False
        self._start_session()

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
    ) -> Engine:
        """Starts Qirkat, or the engine that `command` names: a program, or a list of it and its arguments.

        `game` and `rules` are those of `board()`. Another engine is spoken to in UCI unless `protocol` is `"ugi"`.
        `timeout` is how many seconds the engine may be late or silent.
        """
        if protocol not in (None, "uci", "ugi"):
            raise ValueError(f"protocol must be 'uci' or 'ugi', not {protocol!r}")
        if not timeout > 0:
            raise ValueError(f"timeout must be above zero, not {timeout!r}")
        # UGI gives the length of a forced win in plies, where UCI rounds it to moves.
        protocol = protocol or ("ugi" if command is None else "uci")
        engine = cls(_words(executable() if command is None else command), protocol, timeout, resolve(game, rules))
        try:
            engine.configure(options or {})
        except BaseException:
            engine.close()
            raise
        return engine

    @property
    def id(self) -> dict[str, str]:
        """The engine's `name` and `author`."""
        return dict(self._session.id)

    @property
    def options(self) -> dict[str, Option]:
        """The options that the engine declares, by name."""
        return dict(self._session.options)

    @property
    def pid(self) -> int:
        """The id of the engine's latest process."""
        return self._session.process.pid

    def board(self, fen: str | None = None) -> Board:
        """A new board with this engine's game, rules and `TablePath`."""
        tables = self._settings.get("TablePath") or None
        return Board(fen, game=self._rules.game, rules=dict(self._rules.values), tables=tables)

    def configure(self, options: Mapping[str, Value]) -> None:
        """Sets options, as in `{"Hash": 64}`; `None` presses a button. If one fails its check, none is sent."""
        checked = [(self._settable(name), value) for name, value in options.items()]
        formatted = [(option, format_value(option, value)) for option, value in checked]
        with _ExclusiveUse(self) as session:
            for option, text in formatted:
                session.set_option(option.name, text)
                if option.type != "button":
                    # A restart sends them in the order in which they were last set.
                    self._settings.pop(option.name, None)
                    self._settings[option.name] = text

    def new_game(self, *, new_seed: bool = False) -> int | None:
        """Makes the engine forget what it has learned, so that a search by depth or nodes is repeatable.

        With `new_seed`, an engine that has the option `Seed` and was not given one gets one from the `random` module,
        which is returned.
        """
        with _ExclusiveUse(self) as session:
            seed = self._send_new_seed(session) if new_seed else None
            session.new_game()
            return seed

    def play(self, board: Board, limit: Limit, *, root_moves: Iterable[str] | None = None) -> PlayResult:
        """Chooses a move, among `root_moves` if they are given. Raises `GameOverError` if there is none."""
        return self._run(board, limit, None, root_moves).wait()

    @overload
    def analyse(
        self, board: Board, limit: Limit, *, multipv: None = None, root_moves: Iterable[str] | None = None
    ) -> Info: ...

    @overload
    def analyse(
        self, board: Board, limit: Limit, *, multipv: int, root_moves: Iterable[str] | None = None
    ) -> list[Info]: ...

    def analyse(
        self, board: Board, limit: Limit, *, multipv: int | None = None, root_moves: Iterable[str] | None = None
    ) -> Info | list[Info]:
        """The best line with its score; with `multipv`, a list of up to that many lines, best first."""
        search = self._run(board, limit, 1 if multipv is None else multipv, root_moves)
        search._finish()
        lines = search.multipv
        if not lines:
            raise EngineError(f"{self._session.process.name} reported no score")
        return lines[0] if multipv is None else lines

    def analysis(
        self, board: Board, limit: Limit | None = None, *, multipv: int = 1, root_moves: Iterable[str] | None = None
    ) -> Analysis:
        """Begins a search and returns at once. Without a limit it goes on until it is stopped."""
        if limit is not None and not limit._ends(board.turn):
            limit = None
        go = self._go(board, limit, root_moves)
        with _ExclusiveUse(self) as session:
            self._stream = self._begin(session, board, limit, multipv, go)
            return self._stream

    def close(self) -> None:
        """Ends the engine's process. Any thread may call it, any number of times."""
        self._is_closed = True
        self._session.process.quit()

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.close()

    def _start_session(self) -> None:
        self._session = session = Session(self._command, self._protocol, self._timeout)
        self._lines, self._is_analysing = 1, False
        try:
            session.set_rules(self._rules)
            for name, text in {**self._drawn_seed, **self._settings}.items():
                session.set_option(name, text)
        except BaseException:
            session.process.kill()
            raise

    def _send_new_seed(self, session: Session) -> int | None:
        option = next((option for name, option in session.options.items() if name.lower() == "seed"), None)
        if option is None or option.type != "spin" or option.name in self._settings:
            return None
        least = option.min or 0
        seed = random.randint(least, max(least, 2**31 - 1 if option.max is None else option.max))
        session.set_option(option.name, str(seed))
        self._drawn_seed = {option.name: str(seed)}
        return seed

    def _settable(self, name: str) -> Option:
        keywords = {GAME_OPTION.name: "game", "MultiPV": "multipv", **{rule.name: "rules" for rule in RULE_OPTIONS}}
        for managed, keyword in keywords.items():
            if str(name).lower() == managed.lower():
                raise OptionError(f"{managed} is not set among the options: pass it as {keyword}=")
        return find_option(self._session.options.values(), name)

    def _go(self, board: Board, limit: Limit | None, root_moves: Iterable[str] | None) -> str:
        go = "go infinite" if limit is None else limit._go[self._protocol]
        if root_moves is None:
            return go
        names = [board._canonical_move(move) for move in not_one_string(root_moves)]
        if not names:
            raise ValueError("root_moves is empty; leave it out to search every move")
        return " ".join([go, "searchmoves", *names])

    def _begin(self, session: Session, board: Board, limit: Limit | None, lines: int | None, go: str) -> Analysis:
        """`lines` is `None` for a move to play, where the engine may set traps."""
        session.set_rules(board._rules)
        is_analysing, lines = lines is not None, 1 if lines is None else lines
        if is_analysing != self._is_analysing and _ANALYSE_MODE in session.options.keys() - self._settings.keys():
            session.set_option(_ANALYSE_MODE, str(is_analysing).lower())
            self._is_analysing = is_analysing
        if lines != self._lines:
            option = find_option(session.options.values(), "MultiPV")
            session.set_option(option.name, format_value(option, lines))
            self._lines = lines
        session.send_with_position(board._position(), go)
        self._search = Analysis(session, self._lock, board.copy(), limit)
        return self._search

    def _run(self, board: Board, limit: Limit, lines: int | None, root_moves: Iterable[str] | None) -> Analysis:
        """Returns the search once it has ended."""
        if not isinstance(limit, Limit):
            raise TypeError(f"expected a limit, like Limit(time=0.1), not {limit!r}")
        if not limit._ends(board.turn):
            raise ValueError(f"{limit} would never end a search for {board.turn}; analysis() needs no limit")
        go = self._go(board, limit, root_moves)
        with _ExclusiveUse(self) as session:
            search = self._begin(session, board, limit, lines, go)
            try:
                search._read(every_report=False)
                return search
            except Cancelled:
                search.stop()
        raise Cancelled


class _ExclusiveUse:
    """One call's sole use of an engine that is running and idle."""

    def __init__(self, engine: Engine):
        self._engine = engine

    def __enter__(self) -> Session:
        engine = self._engine
        while not engine._lock.acquire(timeout=POLL_INTERVAL):
            caller.check()
            # Its reader would otherwise hold the lock for ever.
            if engine._stream is not None:
                engine._stream.stop()
        try:
            if engine._search is not None:
                engine._search._stop_and_drain()
            if not engine._is_closed and not engine._session.is_alive:
                engine._start_session()
            if engine._is_closed:
                engine._session.process.kill()
                raise EngineError("the engine is closed")
        except BaseException:
            engine._lock.release()
            raise
        return engine._session

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            self._engine._session.__exit__(kind, error, traceback)
        finally:
            self._engine._lock.release()


def _words(command: Command) -> list[str]:
    words = [command] if isinstance(command, (str, os.PathLike)) else list(command)
    if not words:
        raise ValueError("the command is empty")
    # A path stays good for a restart after the working directory has changed, and `Path("./x")` loses its dot.
    is_path = isinstance(words[0], os.PathLike) or os.path.dirname(words[0])
    program, *arguments = (os.fspath(word) for word in words)
    return [os.path.abspath(program) if is_path else program, *arguments]
