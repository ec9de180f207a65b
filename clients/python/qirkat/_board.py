"""A game in progress."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, cast

from . import _native
from ._errors import IllegalMoveError, InvalidFenError, OptionError
from ._process import log
from ._rules import Rules, RuleValue, resolve
from ._score import Side
from ._svg import draw

_LONGEST_FEN = 1000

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


class Board:
    """A start position and the moves played from it, under one set of rules. Moves are strings, like `"c2c3"`.

    It runs the engine's own rules in this process, and can be pickled.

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
        self._game = self._new_game(fen)
        self._start = self._game.fen()
        for move in not_one_string(moves):
            self.push(move)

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
        return self._game.moves()

    @property
    def turn(self) -> Side:
        """The side to move."""
        return Side.WHITE if self._game.is_whites_turn() else Side.BLACK

    @property
    def legal_moves(self) -> list[str]:
        """The legal moves, sorted. A repetition or the quiet limit takes none away."""
        return self._game.legal_moves()

    def fen(self) -> str:
        """The position now."""
        return self._game.fen()

    def push(self, move: str) -> None:
        """Plays a move, in any spelling that the engine reads, or raises `IllegalMoveError` and changes nothing."""
        try:
            self._game.push(move)
        except (TypeError, ValueError) as error:
            raise self._illegal(move, error) from None

    def pop(self) -> str:
        """Takes back the last move and returns it, or raises `IndexError`."""
        move = self._game.pop()
        if move is None:
            raise IndexError("there is no move to take back")
        return move

    def copy(self) -> Board:
        """The same game, to be played on apart from this one."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _game=self._game.copy())
        return twin

    __copy__ = copy

    def outcome(self) -> Outcome | None:
        """How the game has ended, if it has."""
        ending = self._game.outcome()
        return None if ending is None else Outcome(_WINNERS[ending[0]], ending[1])

    def is_over(self) -> bool:
        """Whether the position now ends the game."""
        return self._game.outcome() is not None

    def result(self) -> str:
        """`1-0`, `0-1`, `1/2-1/2`, or `*` while the game goes on."""
        outcome = self.outcome()
        return "*" if outcome is None else _RESULTS[outcome.winner]

    def value(self) -> TableValue | None:
        """What the tables say for the side to move, whatever the history and quiet counter; `None` if nothing."""
        if self._tables is None:
            return None
        tables = _open_tables(self._tables, self._rules)
        value = tables.value(self._game)
        while (warning := tables.take_warning()) is not None:
            log.warning("%s", warning)
        return value

    def array(self) -> list[list[int]]:
        """The men as `[rank][file]`, with `a1` at `[0][0]`: 1 for White, -1 for Black and 0 for none."""
        ranks = reversed(self.fen().partition(" ")[0].split("/"))
        return [[man for symbol in rank for man in _MEN.get(symbol) or [0] * int(symbol)] for rank in ranks]

    def state(self) -> dict[str, Any]:
        """The answer to `query state`: the board's points and lines, and each move's captures and routes."""
        return cast(dict[str, Any], json.loads(self._game.state_json()))

    def svg(self, size: int = 320) -> str:
        """A picture of the board, `size` pixels wide, with the last move marked."""
        return draw(self.state(), int(size))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self._game.diagram()

    def __repr__(self) -> str:
        changes = {name: value for name, value in self._rules.values if name in self._rules.changed}
        return f"Board({self.fen()!r}, game={self.game!r}" + (f", rules={changes})" if changes else ")")

    def __eq__(self, other: object) -> bool:
        """Boards are equal when their rules, starts and moves are; compare `fen()` for the position alone."""
        if not isinstance(other, Board):
            return NotImplemented
        return (self._rules, self._start, self.moves) == (other._rules, other._start, other.moves)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_game": self.moves}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._game = self._new_game(self._start)
        for move in state["_game"]:
            self._game.push(move)

    def _new_game(self, fen: str | None) -> _native.Game:
        text = fen and fen.removeprefix("\ufeff").strip()
        if text and not (len(text) <= _LONGEST_FEN and text.isascii() and len(text.splitlines()) == 1):
            raise InvalidFenError(f"bad FEN: {text[:200]!r} is not one position on one line")
        try:
            return self._rules.new_game(text)
        except ValueError as error:
            raise InvalidFenError(str(error)) from None

    def _position(self) -> str:
        """The command that gives an engine this game."""
        start = "position startpos" if self._start == self._rules.start_fen else f"position fen {self._start}"
        moves = self.moves
        return " ".join([start, "moves", *moves]) if moves else start

    def _canonical_move(self, move: str) -> str:
        """The name under which `legal_moves` lists a move."""
        try:
            return self._game.name_of(move)
        except (TypeError, ValueError) as error:
            raise self._illegal(move, error) from None

    def _illegal(self, move: object, error: Exception) -> IllegalMoveError:
        # The other kinds of error are for what is not even text.
        if type(error) is ValueError:
            return IllegalMoveError(f"{error} (in {self.fen()})")
        return IllegalMoveError(f"illegal move {move!r:.200}: a move is one word, like c2c3 or a1c3e5")


@lru_cache(maxsize=8)
def _open_tables(folder: str, rules: Rules) -> _native.Tables:
    """Each set of rules has its own, so that boards of two games do not make each other open the files again."""
    try:
        return _native.Tables(folder)
    except ValueError as error:
        raise OptionError(f"the tables in {folder!r} cannot be read: {error}") from None


def not_one_string(moves: Iterable[str]) -> Iterable[str]:
    if isinstance(moves, str):
        raise TypeError(f"expected a list of moves, like {moves.split()}, not one string")
    return moves
