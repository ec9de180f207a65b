"""What an engine reports while it searches."""

from __future__ import annotations

from dataclasses import dataclass

from . import _native
from ._score import Cp, Loss, PovScore, Side, Win

_SCORES: dict[str, type[Cp | Win | Loss]] = {"cp": Cp, "win": Win, "loss": Loss}
_TURNS = {True: (Side.WHITE, "p1win"), False: (Side.BLACK, "p2win")}


@dataclass(frozen=True)
class Info:
    """One line of play with its score. What the engine did not say is `None`."""

    score: PovScore
    pv: list[str]
    """The moves that the engine expects, its own first."""
    multipv: int = 1
    """1 for the best line, 2 for the next, and so on."""
    depth: int | None = None
    seldepth: int | None = None
    nodes: int | None = None
    nps: int | None = None
    hashfull: int | None = None
    tbhits: int | None = None
    time: float | None = None
    """Seconds since the search began."""
    wdl: tuple[int, int, int] | None = None
    """Wins, draws and losses in a thousand for the side to move, with the option `UCI_ShowWDL`."""


def info_of(report: _native._Report, game: _native.Game) -> Info:
    kind, amount, (turn, win) = report[0], report[1], _TURNS[game.is_whites_turn()]
    # `mate 0` has no sign, and a blocked side may have won on count.
    if (kind, amount) == ("loss", 0) and (game.outcome() or [""])[0] == win:
        kind = "win"
    return Info(PovScore(_SCORES[kind](amount), turn), *report[2:])
