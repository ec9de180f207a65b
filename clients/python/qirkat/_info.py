"""What an engine reports while it searches."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile

from ._board import Board
from ._limit import Protocol
from ._score import Cp, Loss, PovScore, Score, Win

_SCORE = re.compile(r"(cp|mate) [-+]?[0-9]{1,20}")
_COUNT = re.compile(r"[0-9]{1,20}")
_COUNTS = frozenset(["depth", "seldepth", "multipv", "nodes", "nps", "hashfull", "tbhits", "time"])
_KEYS = _COUNTS | {"score", "wdl", "pv", "currmove", "currmovenumber", "cpuload", "refutation", "currline"}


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


def has_exact_score(words: list[str]) -> bool:
    """Whether an `info` line gives a score. A bound is no score."""
    if "score" not in words or "lowerbound" in words or "upperbound" in words:
        return False
    at = words.index("score")
    return _SCORE.fullmatch(" ".join(words[at + 1 : at + 3])) is not None


def read_info(words: list[str], board: Board, protocol: Protocol) -> Info | None:
    """`None` unless the line `has_exact_score`."""
    if not has_exact_score(words):
        return None
    at = words.index("score")
    score = _score(words[at + 1], int(words[at + 2]), board, protocol)
    counts = {key: int(text) for key, text in pairwise(words) if key in _COUNTS and _COUNT.fullmatch(text)}
    pv = words[words.index("pv") + 1 :] if "pv" in words else []
    if not _KEYS.isdisjoint(pv):
        pv = list(takewhile(lambda word: word not in _KEYS, pv))
    seconds = counts.pop("time") / 1000 if "time" in counts else None
    return Info(PovScore(score, board.turn), pv, time=seconds, wdl=_wdl(words), **counts)


def _wdl(words: list[str]) -> tuple[int, int, int] | None:
    try:
        wins, draws, losses = map(int, words[words.index("wdl") + 1 :][:3])
    except ValueError:
        return None
    return wins, draws, losses


def _score(kind: str, number: int, board: Board, protocol: Protocol) -> Score:
    if kind == "cp":
        return Cp(number)
    if number == 0:
        # Zero has no sign, and a blocked side may have won on count.
        outcome = board.outcome()
        return Win(0) if outcome is not None and outcome.winner is board.turn else Loss(0)
    if protocol == "uci":
        return Win(2 * number - 1) if number > 0 else Loss(-2 * number)
    return Win(number) if number > 0 else Loss(-number)
