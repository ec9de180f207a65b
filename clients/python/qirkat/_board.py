"""A game in progress."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, cast

from . import _native
from ._arrays import Array, numpy
from ._errors import IllegalMoveError, InvalidFenError, OptionError
from ._process import log
from ._rules import Rules, RuleValue, resolve, rules_of
from ._score import Side
from ._symmetry import Symmetry, view_of

_LONGEST_FEN = 1000

_WINNERS = {"p1win": Side.WHITE, "p2win": Side.BLACK, "draw": None}
_RESULTS = {Side.WHITE: "1-0", Side.BLACK: "0-1", None: "1/2-1/2"}
_WHITE, _BLACK = Side.WHITE, Side.BLACK
"""Looking up a member of an enum takes as long as generating the moves."""
_POINT_BYTES = 4 * _native.PLANES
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
        """`rules` changes single rules, as in `{"Huffing": True}`. `value` also reads the directory `tables`."""
        self._rules = resolve(game, rules)
        self._tables = None if tables is None else os.path.abspath(os.path.expanduser(tables))
        self._game = self._new_game(fen)
        for move in not_one_string(moves):
            self.push(move)

    @classmethod
    def _of(cls, game: _native.Game, rules: Rules, tables: str | None = None) -> Board:
        board = object.__new__(cls)
        board._rules, board._tables, board._game = rules, tables, game
        return board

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
        return self._game.start_fen()

    @property
    def moves(self) -> list[str]:
        """The moves played so far."""
        return self._game.moves()

    @property
    def turn(self) -> Side:
        """The side to move."""
        return _WHITE if self._game.is_whites_turn() else _BLACK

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
        twin.__dict__ = self.__dict__.copy()
        twin._game = self._game.copy()
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Board:
        """The default would play the whole game again. What a subclass or a caller has added is copied deeply."""
        twin = memo[id(self)] = self.copy()
        for name in vars(self).keys() - {"_rules", "_tables", "_game"}:
            vars(twin)[name] = deepcopy(vars(self)[name], memo)
        return twin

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
        tables = _open_tables(self._tables, self._rules)
        value = tables.value(self._game)
        while (warning := tables.take_warning()) is not None:
            log.warning("%s", warning)
        return value

    def array(self) -> list[list[int]]:
        """The men as `[rank][file]`, with `a1` at `[0][0]`: 1 for White, -1 for Black and 0 for none."""
        ranks = reversed(self.fen().partition(" ")[0].split("/"))
        return [[man for symbol in rank for man in _MEN.get(symbol) or [0] * int(symbol)] for rank in ranks]

    @property
    def legal_actions(self) -> list[int]:
        """The actions that may come next, sorted. There are none once the game is over."""
        return self._game.legal_actions()

    def push_action(self, action: int) -> str | None:
        """Takes one action of a move, or raises `IllegalMoveError`. Once the move is whole it is played and returned.

        Until then only the observation, the actions and the hash show it, and `push` and `pop` drop it.
        """
        try:
            return self._game.push_action(action)
        except (TypeError, ValueError, OverflowError):
            raise IllegalMoveError(f"action {action!r:.200} is not in the mask (in {self.fen()})") from None

    def move_to_actions(self, move: str) -> list[int]:
        """The actions of a legal move, or those that remain of it."""
        try:
            return self._game.actions_of(move)
        except (TypeError, ValueError) as error:
            raise self._illegal(move, error) from None

    def actions_to_move(self, actions: Iterable[int]) -> str:
        """The move that exactly these actions would finish."""
        board, given = self.copy(), list(actions)
        *parts, move = [board.push_action(action) for action in given] or [None]
        if move is None or any(parts):
            raise IllegalMoveError(f"the actions {given} are not one whole move (in {self.fen()})")
        return move

    def observation(self, side: Side | None = None) -> Array:
        """The planes that `side` sees, which is the side to move unless it is given. It needs NumPy."""
        cells = self._game.observation(None if side is None else side is _WHITE or Side(side) is _WHITE)
        size = math.isqrt(len(cells) // _POINT_BYTES)
        return numpy().ndarray((size, size, _native.PLANES), "f", cells)  # type: ignore[no-any-return]

    def action_mask(self) -> Array:
        """A 1 for each legal action, and a 0 for each other. It needs NumPy."""
        mask = self._game.action_mask()
        return numpy().ndarray(len(mask), "b", mask)  # type: ignore[no-any-return]

    def hash(self) -> int:
        """64 bits for the men, the side to move, the marks and any part of a move, whatever led to them."""
        return self._game.hash()

    def symmetries(self) -> list[Symmetry]:
        """The turns and mirrors of the board that change nothing under these rules, the identity first."""
        return [Symmetry(*parts) for parts in self._game.symmetries()]

    def mover_view(self) -> Symmetry:
        """The symmetry that makes the side to move White: for Black, a half turn that swaps the colours."""
        return Symmetry(*self._game.mover_view())

    def transformed(self, symmetry: Symmetry) -> Board:
        """The image of the whole game."""
        image = self._game.image(view_of(symmetry))
        if image is None:
            raise ValueError(f"{symmetry} is no symmetry of these rules")
        return Board._of(image, self._rules, self._tables)

    def state(self) -> dict[str, Any]:
        """The answer to `query state`: the board's points and lines, and each move's captures and routes."""
        return cast(dict[str, Any], json.loads(self._game.state_json()))

    def svg(self, size: int = 320) -> str:
        """A picture of the board, `size` pixels wide, with its marks and the last move."""
        return self._game.svg(int(size))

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
        return self._identity() == other._identity()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_start": self.start_fen, "_game": self.moves, "_entered": self._game.entered_actions()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._game = self._new_game(vars(self).pop("_start"))
        # Another version may have named other rules.
        self._rules = rules_of(self._game)
        for move in state["_game"]:
            self._game.push(move)
        for action in vars(self).pop("_entered", ()):
            self._game.push_action(action)

    def _identity(self) -> object:
        return self._rules, self.start_fen, self.moves, self._game.entered_actions()

    def _new_game(self, fen: str | None) -> _native.Game:
        if not isinstance(fen, str | None):
            raise InvalidFenError(f"bad FEN: {fen!r:.200} is not text")
        text = fen and fen.removeprefix("\ufeff").strip()
        if text and not (len(text) <= _LONGEST_FEN and text.isascii() and len(text.splitlines()) == 1):
            raise InvalidFenError(f"bad FEN: {text[:200]!r} is not one position on one line")
        try:
            return _native.Game(self._rules.game, self._rules.changes(), text)
        except ValueError as error:
            raise InvalidFenError(str(error)) from None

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
def _open_tables(folder: str | None, rules: Rules) -> _native.Tables:
    """Each set of rules has its own, so that boards of two games do not make each other open the files again."""
    try:
        return _native.Tables(folder)
    except ValueError as error:
        raise OptionError(f"the tables in {folder!r} cannot be read: {error}") from None


def not_one_string(moves: Iterable[str]) -> Iterable[str]:
    if isinstance(moves, str):
        raise TypeError(f"expected a list of moves, like {moves.split()}, not one string")
    return moves
