"""A position, and the part of a move that has been entered, as planes of numbers. `docs/learning.md` lists them."""

from itertools import pairwise

import numpy
from numpy.typing import NDArray

from .._board import Board
from .._score import Side
from .turn import Place, Turn

_DIRECTIONS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]

OWN, OTHERS, IS_BLACK, IS_TO_MOVE, QUIET, REPETITIONS = range(6)
HUFFABLE, HUFFED, CHAIN_START, CHAIN_END, JUMPED, BARS = range(6, 12)
PLANES = BARS + len(_DIRECTIONS)


def observe(board: Board, turn: Turn, side: Side) -> NDArray[numpy.float32]:
    men = numpy.array(board.array()).T * (1 if side is Side.WHITE else -1)
    # Indexed by file and then rank, as a `Place` is.
    planes = numpy.zeros((*men.shape, PLANES), numpy.float32)
    _, _, quiet, _, *marks = board.fen().split()
    for mark in marks[0].split(",") if marks else ():
        if mark.startswith("x"):
            planes[_place(mark[1:])][HUFFABLE] = 1
        else:
            man, to = _place(mark[:2]), _place(mark[2:])
            planes[man][BARS + _DIRECTIONS.index((to[0] - man[0], to[1] - man[1]))] = 1
    if turn.huffed is not None:
        men[turn.huffed], planes[turn.huffed][HUFFED] = 0, 1
    for start, landing in pairwise(turn.route):
        victim = (start[0] + landing[0]) // 2, (start[1] + landing[1]) // 2
        men[landing], men[start], men[victim], planes[victim][JUMPED] = men[start], 0, 0, 1
    if turn.route:
        planes[turn.route[0]][CHAIN_START] = planes[turn.route[-1]][CHAIN_END] = 1
    planes[..., OWN], planes[..., OTHERS] = men > 0, men < 0
    planes[..., IS_BLACK], planes[..., IS_TO_MOVE] = side is Side.BLACK, side is board.turn
    planes[..., QUIET] = int(quiet) / int(board.rules["QuietLimit"])
    planes[..., REPETITIONS] = board._game.repetitions() / 2
    return numpy.ascontiguousarray(planes.swapaxes(0, 1))


def _place(name: str) -> Place:
    return ord(name[0]) - ord("a"), int(name[1]) - 1
