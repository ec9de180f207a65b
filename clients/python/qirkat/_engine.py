"""An engine in a child process."""

from __future__ import annotations

import os
import random
import threading
from collections.abc import Iterable, Mapping, Sequence
from typing import overload

from ._analysis import Analysis, PlayResult
from ._board import Board, not_one_string
from ._connection import Connection, Option, Protocol, Value
from ._errors import EngineError, OptionError
from ._executable import executable
from ._fork import watch_for_fork
from ._info import Info
from ._limit import Limit, check_limit
from ._process import POLL_INTERVAL, Cancelled, caller
from ._rules import RULE_NAMES, Rules, RuleValue, resolve

Command = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_ANALYSE_MODE = "UCI_AnalyseMode"
_KEYWORDS = {"game": "game", "multipv": "multipv", **{rule.lower(): "rules" for rule in RULE_NAMES}}
"""The options that have an argument of their own."""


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
        watch_for_fork(self)
        self._start_connection()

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
        said = zip(("name", "author"), self._connection.talk.id(), strict=True)
        return {key: text for key, text in said if text is not None}

    @property
    def options(self) -> dict[str, Option]:
        """The options that the engine declares, by name."""
        return dict(self._connection.options)

    @property
    def pid(self) -> int:
        """The id of the engine's latest process."""
        return self._connection.process.pid

    def board(self, fen: str | None = None) -> Board:
        """A new board with this engine's game, rules and `TablePath`."""
        tables = self._settings.get("TablePath") or None
        return Board(fen, game=self._rules.game, rules=dict(self._rules.values), tables=tables)

    def configure(self, options: Mapping[str, Value]) -> None:
        """Sets options, as in `{"Hash": 64}`; `None` presses a button. If one fails its check, none is sent."""
        for name in options:
            if keyword := _KEYWORDS.get(str(name).lower()):
                raise OptionError(f"{name} is not set among the options: pass it as {keyword}=")
        checked = [self._connection.setting(name, value) for name, value in options.items()]
        with _ExclusiveUse(self) as connection:
            for option, text in checked:
                connection.set_option(option.name, text)
                if option.type != "button":
                    # A restart sends them in the order in which they were last set.
                    self._settings.pop(option.name, None)
                    self._settings[option.name] = text

    def new_game(self, *, new_seed: bool = False) -> int | None:
        """Makes the engine forget what it has learned, so that a search by depth or nodes is repeatable.

        With `new_seed`, an engine that has the option `Seed` and was not given one gets one from the `random` module,
        which is returned.
        """
        with _ExclusiveUse(self) as connection:
            seed = self._send_new_seed(connection) if new_seed else None
            connection.new_game()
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
            raise EngineError(f"{self._connection.process.name} reported no score")
        return lines[0] if multipv is None else lines

    def analysis(
        self, board: Board, limit: Limit | None = None, *, multipv: int = 1, root_moves: Iterable[str] | None = None
    ) -> Analysis:
        """Begins a search and returns at once. Without a limit it goes on until it is stopped."""
        if limit is not None and not limit._ends(board.turn):
            limit = None
        among = _names(board, root_moves)
        with _ExclusiveUse(self) as connection:
            self._stream = self._begin(connection, board, limit, multipv, among)
            return self._stream

    def query(self, board: Board, subject: str) -> str:
        """The engine's answer about a board to the protocol's `query`, as in `query(board, "book")`."""
        if not (isinstance(subject, str) and subject.isprintable()):
            raise ValueError(f"a query is words on one line, not {subject!r:.200}")
        with _ExclusiveUse(self) as connection:
            connection.set_rules(board)
            return connection.ask(connection.talk.query(board._game, subject), "response")

    def close(self) -> None:
        """Ends the engine's process. Any thread may call it, any number of times."""
        self._is_closed = True
        self._connection.process.quit()

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.close()

    def _after_fork(self) -> None:
        self._lock, self._search, self._stream = threading.RLock(), None, None

    def _start_connection(self) -> None:
        self._connection = connection = Connection(self._command, self._protocol, self._timeout)
        self._lines, self._is_analysing = 1, False
        try:
            connection.set_rules(Board(game=self._rules.game, rules=dict(self._rules.values)))
            for name, text in {**self._drawn_seed, **self._settings}.items():
                connection.set_option(name, text)
        except BaseException:
            connection.process.kill()
            raise

    def _send_new_seed(self, connection: Connection) -> int | None:
        option = next((option for name, option in connection.options.items() if name.lower() == "seed"), None)
        if option is None or option.type != "spin" or option.name in self._settings:
            return None
        least = option.min or 0
        seed = random.randint(least, max(least, 2**31 - 1 if option.max is None else option.max))
        connection.set_option(option.name, str(seed))
        self._drawn_seed = {option.name: str(seed)}
        return seed

    def _begin(
        self, connection: Connection, board: Board, limit: Limit | None, lines: int | None, among: list[str]
    ) -> Analysis:
        """`lines` is `None` for a move to play, where the engine may set traps."""
        connection.set_rules(board)
        is_analysing, lines = lines is not None, 1 if lines is None else lines
        if is_analysing != self._is_analysing and _ANALYSE_MODE in connection.options.keys() - self._settings.keys():
            connection.set_option(_ANALYSE_MODE, str(is_analysing).lower())
            self._is_analysing = is_analysing
        if lines != self._lines:
            option, text = connection.setting("MultiPV", lines)
            connection.set_option(option.name, text)
            self._lines = lines
        board = board.copy()
        ticket = connection.talk.go(board._game, () if limit is None else limit._amounts, among)
        connection.flush()
        self._search = Analysis(connection, ticket, self._lock, board, limit)
        return self._search

    def _run(self, board: Board, limit: Limit, lines: int | None, root_moves: Iterable[str] | None) -> Analysis:
        """Returns the search once it has ended."""
        check_limit(limit, board.turn)
        among = _names(board, root_moves)
        with _ExclusiveUse(self) as connection:
            search = self._begin(connection, board, limit, lines, among)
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

    def __enter__(self) -> Connection:
        engine = self._engine
        while not engine._lock.acquire(timeout=POLL_INTERVAL):
            caller.check()
            # Its reader would otherwise hold the lock for ever.
            if engine._stream is not None:
                engine._stream.stop()
        try:
            if engine._search is not None:
                engine._search._stop_and_drain()
            if not engine._is_closed and not engine._connection.is_alive:
                engine._start_connection()
            if engine._is_closed:
                engine._connection.process.kill()
                raise EngineError("the engine is closed")
        except BaseException:
            engine._lock.release()
            raise
        return engine._connection

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            self._engine._connection.__exit__(kind, error, traceback)
        finally:
            self._engine._lock.release()


def _names(board: Board, root_moves: Iterable[str] | None) -> list[str]:
    names = [] if root_moves is None else [board._canonical_move(move) for move in not_one_string(root_moves)]
    if root_moves is not None and not names:
        raise ValueError("root_moves is empty; leave it out to search every move")
    return names


def _words(command: Command) -> list[str]:
    words = [command] if isinstance(command, (str, os.PathLike)) else list(command)
    if not words:
        raise ValueError("the command is empty")
    # A path stays good for a restart after the working directory has changed, and `Path("./x")` loses its dot.
    is_path = isinstance(words[0], os.PathLike) or os.path.dirname(words[0])
    program, *arguments = (os.fspath(word) for word in words)
    return [os.path.abspath(program) if is_path else program, *arguments]
