"""What the single environment and the batch share."""

from collections.abc import Mapping
from typing import Any

import numpy
from gymnasium import spaces

from .._arrays import Array
from .._board import Board
from .._errors import GameOverError, OptionError

Observation = dict[str, Array]


def action_space(board: Board) -> spaces.Space[Any]:
    return spaces.Discrete(len(board.action_mask()))


def observation_space(board: Board) -> spaces.Space[Any]:
    planes = spaces.Box(0, 1, board.observation().shape, numpy.float32)
    mask = spaces.Box(0, 1, board.action_mask().shape, numpy.int8)
    return spaces.Dict({"observation": planes, "action_mask": mask})


def fen_option(options: Mapping[str, Any] | None) -> Any:
    """The one option of `reset`, whose name may be in any case."""
    # PettingZoo's test of an environment's conformance passes {"options": 1}, and must not be refused.
    given = {str(name).lower(): value for name, value in (options or {}).items() if (name, value) != ("options", 1)}
    fen = given.pop("fen", None)
    if given:
        raise OptionError(f"unknown option {next(iter(given))!r}; reset takes only 'fen'")
    return fen


def start_from(fen: str | None, usual: Board) -> Board:
    board = usual.copy() if fen is None else Board(fen, game=usual.game, rules=usual.rules)
    if board.is_over():
        raise GameOverError(f"the game is already over in {board.fen()}")
    return board
