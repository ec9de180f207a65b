"""A game in progress."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, cast

from ._errors import EngineRefusedError, IllegalMoveError, InvalidFenError, OptionError
from ._referee import referee, resolve
from ._rules import RuleValue
from ._score import Side
from ._svg import draw

# Only what could become another word or command is refused here; the rest is for the engine to judge.
_MOVE = re.compile(r"[!-~]{1,200}")
_FEN = re.compile(r"(?!.*moves)[\t -~]{0,1000}", re.IGNORECASE)

_WINNERS = {"p1win": Side.WHITE, "p2win": Side.BLACK, "draw": None}
_RESULTS = {Side.WHITE: "1-0", Side.BLACK: "0-1", None: "1/2-1/2"}
_MEN = {"w": [1], "b": [-1]}

TableValue = Literal["win", "draw", "loss"]


@dataclass(frozen=True)
class Outcome:
    """How a game has ended."""

    winner: Side | None
    """`None` for a draw."""
    reason: str
    """`captured`, `blocked`, `repetition`, `quiet-limit` or `walled-in`."""


class _PositionInfo(NamedTuple):
    fen: str
    legal_moves: tuple[str, ...]
    outcome: Outcome | None


class Board:
    """A start position and the moves played from it, under one set of rules. Moves are strings, like `"c2c3"`.

    Boards share a `qirkat` process that is no engine's, started when it is first needed. They can be pickled.

    >>> board = Board(game="alquerque")
    >>> board.push("c2c3")
    >>> board.legal_moves
    ['c4c2']
    """

    def __init__(
        self,
        fen: str | None = None,
        *,
        game: str = "alquerque",
        rules: Mapping[str, RuleValue] | None = None,
        moves: Iterable[str] = (),
        tables: str | os.PathLike[str] | None = None,
    ):
        """`rules` changes single rules, as in `{"Huffing": True}`. `tables` is the directory that `value` reads."""
        self._rules = resolve(game, rules)
        self._tables = None if tables is None else os.path.abspath(os.path.expanduser(tables))
        self._moves: list[str] = []
        # One for each position of the game, filled in when it is first needed.
        self._positions: list[_PositionInfo | None] = [None]
        self._start = self._rules.start_fen
        if fen is not None:
            self._set_start(fen)
        self._first_turn = Side.WHITE if self._start.split()[1] == "w" else Side.BLACK
        self._push_all(list(not_one_string(moves)))

    @property
    def game(self) -> str:
        """The name of the game."""
        return self._rules.game

    @property
    def rules(self) -> dict[str, RuleValue]:
        """The value in force of each rule that the game has."""
        return dict(self._rules.values)

    @property
    def start_fen(self) -> str:
        """The position that the game began from."""
        return self._start

    @property
    def moves(self) -> list[str]:
        """The moves played so far."""
        return self._moves.copy()

    @property
    def turn(self) -> Side:
        """The side to move."""
        return self._first_turn.other if len(self._moves) % 2 else self._first_turn

    @property
    def legal_moves(self) -> list[str]:
        """The legal moves, sorted. A repetition or the quiet limit takes none away."""
        return list(self._now().legal_moves)

    def fen(self) -> str:
        """The position now."""
        return self._now().fen

    def push(self, move: str) -> None:
        """Plays a move, in any spelling that the engine reads, or raises `IllegalMoveError` and changes nothing."""
        name = self._canonical_move(move)
        # In this order a Ctrl-C between the two leaves the board sound.
        self._positions[len(self._moves) + 1 :] = [None]
        self._moves.append(name)

    def pop(self) -> str:
        """Takes back the last move and returns it, or raises `IndexError`."""
        if not self._moves:
            raise IndexError("there is no move to take back")
        return self._moves.pop()

    def copy(self) -> Board:
        """The same game, to be played on apart from this one."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _moves=self._moves.copy(), _positions=self._positions.copy())
        return twin

    __copy__ = copy

    def outcome(self) -> Outcome | None:
        """How the game has ended, if it has."""
        return self._now().outcome

    def is_over(self) -> bool:
        """Whether the position now ends the game."""
        return self.outcome() is not None

    def result(self) -> str:
        """`1-0`, `0-1`, `1/2-1/2`, or `*` while the game goes on."""
        outcome = self.outcome()
        return "*" if outcome is None else _RESULTS[outcome.winner]

    def value(self) -> TableValue | None:
        """What the tables say for the side to move, whatever the history and quiet counter; `None` if nothing."""
        if self._tables is None:
            return None
        try:
            [value] = referee(self._tables).ask(self._rules, self._position(), ["value"])
        except EngineRefusedError as error:
            raise OptionError(str(error)) from None
        return None if value == "unknown" else cast(TableValue, value)

    def array(self) -> list[list[int]]:
        """The men as `[rank][file]`, with `a1` at `[0][0]`: 1 for White, -1 for Black and 0 for none."""
        ranks = reversed(self.fen().partition(" ")[0].split("/"))
        return [[man for symbol in rank for man in _MEN.get(symbol) or [0] * int(symbol)] for rank in ranks]

    def state(self) -> dict[str, Any]:
        """The answer to `query state`: the board's points and lines, and each move's captures and routes."""
        return self._state_at(self._position())

    def svg(self, size: int = 320) -> str:
        """A picture of the board, `size` pixels wide, with the last move marked."""
        return draw(self.state(), int(size))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return referee(None).diagram(self._rules, self._position())

    def __repr__(self) -> str:
        changes = {name: value for name, value in self._rules.values if name in self._rules.changed}
        return f"Board({self.fen()!r}, game={self.game!r}" + (f", rules={changes})" if changes else ")")

    def __eq__(self, other: object) -> bool:
        """Boards are equal when their rules, starts and moves are; compare `fen()` for the position alone."""
        if not isinstance(other, Board):
            return NotImplemented
        return (self._rules, self._start, self._moves) == (other._rules, other._start, other._moves)

    def _set_start(self, fen: str) -> None:
        self._start = fen.removeprefix("\ufeff").strip()
        if not _FEN.fullmatch(self._start):
            raise InvalidFenError(f"bad FEN: {fen[:200]!r} is not one position on one line")
        try:
            self._start = self.fen()
        except EngineRefusedError as error:
            raise InvalidFenError(str(error)) from None

    def _push_all(self, moves: list[str]) -> None:
        is_sendable = moves and all(isinstance(move, str) and _MOVE.fullmatch(move) for move in moves)
        if is_sendable and referee(None).lists_all(self._rules, self._position(), moves):
            self._moves += moves
            self._positions += [None] * len(moves)
        else:
            for move in moves:
                self.push(move)

    def _position(self, *more: str) -> str:
        start = "position startpos" if self._start == self._rules.start_fen else f"position fen {self._start}"
        return " ".join([start, "moves", *self._moves, *more]) if self._moves or more else start

    def _now(self) -> _PositionInfo:
        facts = self._positions[len(self._moves)]
        if facts is None:
            subjects = ("fen", "moves", "result", "reason")
            fen, moves, result, reason = referee(None).ask(self._rules, self._position(), subjects)
            outcome = None if result == "none" else Outcome(_WINNERS[result], reason)
            facts = self._positions[len(self._moves)] = _PositionInfo(fen, tuple(moves.split()), outcome)
        return facts

    def _state_at(self, position: str) -> dict[str, Any]:
        return cast(dict[str, Any], json.loads(referee(None).ask(self._rules, position, ["state"])[0]))

    def _canonical_move(self, move: str) -> str:
        """The name under which `legal_moves` lists a move."""
        if move in self._now().legal_moves:
            return str(move)
        if not isinstance(move, str) or not _MOVE.fullmatch(move):
            raise IllegalMoveError(f"illegal move {move!r:.200}: a move is one word, like c2c3 or a1c3e5")
        try:
            return str(self._state_at(self._position(move))["last"]["move"])
        except EngineRefusedError as error:
            cause = re.sub(r"^move \d+ of the list: ", "", str(error))
            raise IllegalMoveError(f"{cause} (in {self.fen()})") from None


def not_one_string(moves: Iterable[str]) -> Iterable[str]:
    if isinstance(moves, str):
        raise TypeError(f"expected a list of moves, like {moves.split()}, not one string")
    return moves
