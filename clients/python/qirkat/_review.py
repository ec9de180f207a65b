"""A judgement of each move of a game."""

import os
from dataclasses import dataclass
from typing import Any, Literal

from ._board import Board
from ._pgn import PgnGame
from ._program import json_rows
from ._score import Side


@dataclass(frozen=True)
class ReviewedMove:
    """One move of a `Review`. `chances_lost` is in points of a hundred, and `None` for a forced move."""

    ply: int
    side: Side
    move: str
    judgement: Literal["inaccuracy", "mistake", "blunder"] | None
    chances_lost: int | None
    exact: bool
    best_line: tuple[str, ...]


@dataclass(frozen=True)
class Review:
    """What `review` found. A side none of whose moves counts has no accuracy."""

    moves: tuple[ReviewedMove, ...]
    deciding: ReviewedMove | None
    accuracy: dict[Side, int]


def review(
    board: Board,
    *,
    nodes: int | None = None,
    tables: str | os.PathLike[str] | None = None,
    timeout: float = 600.0,
) -> Review:
    """Judges the moves that were played on a board, as `qirkat review` does."""
    flags = {"nodes": nodes, "tables": None if tables is None else os.fspath(tables)}
    rows = json_rows(["review", "-", "--json"], flags, timeout=timeout, task="the review", text=str(PgnGame(board)))
    moves = tuple(_move(row) for row in rows if row["played"] is not None)
    deciding = next((moves[row["ply"]] for row in rows if row["deciding"]), None)
    return Review(moves, deciding, {_side(row): row["accuracy"] for row in rows if row["accuracy"] is not None})


def _side(row: dict[str, Any]) -> Side:
    return Side[row["turn"].upper()]


def _move(row: dict[str, Any]) -> ReviewedMove:
    return ReviewedMove(
        row["ply"], _side(row), row["played"], row["judgement"], row["chances_lost"], row["exact"], tuple(row["pv"])
    )
