"""What ends a search, and its `go` command."""

import math
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real
from typing import Literal

from ._score import Side

Protocol = Literal["uci", "ugi"]

_SECONDS = ("time", "white_clock", "black_clock", "white_inc", "black_inc")
_COUNTS = ("depth", "nodes", "win_in", "remaining_moves")


@dataclass(frozen=True, kw_only=True)
class Limit:
    """The first limit reached ends the search. Times are in seconds, and `depth` and `win_in` in plies."""

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    win_in: int | None = None
    """Look for a forced win of at most this length."""
    white_clock: float | None = None
    black_clock: float | None = None
    white_inc: float | None = None
    black_inc: float | None = None
    remaining_moves: int | None = None
    """Moves to the next time control."""

    def __post_init__(self) -> None:
        for names, kind, expected in (_SECONDS, Real, "a number of seconds"), (_COUNTS, Integral, "a whole number"):
            for name in names:
                value = getattr(self, name)
                if value is None:
                    continue
                if isinstance(value, bool) or not isinstance(value, kind):
                    raise TypeError(f"{name} must be {expected}, not {value!r}")
                # A clock runs below zero in ordinary play.
                if not math.isfinite(value) or (value < 0 and not name.endswith("clock")):
                    raise ValueError(f"{name} must be finite and not negative, not {value!r}")

    def __repr__(self) -> str:
        given = (f"{name}={getattr(self, name)!r}" for name in _SECONDS + _COUNTS if getattr(self, name) is not None)
        return f"Limit({', '.join(given)})"

    @cached_property
    def _go(self) -> dict[Protocol, str]:
        return {"uci": self._go_line("w", "b", plies_in_move=2), "ugi": self._go_line("p1", "p2", plies_in_move=1)}

    def _go_line(self, white: str, black: str, plies_in_move: int) -> str:
        amounts = {
            f"{white}time": _millis(self.white_clock, least=1),
            f"{black}time": _millis(self.black_clock, least=1),
            f"{white}inc": _millis(self.white_inc, least=0),
            f"{black}inc": _millis(self.black_inc, least=0),
            "movestogo": self.remaining_moves,
            "movetime": _millis(self.time, least=1),
            "nodes": self.nodes,
            "depth": self.depth,
            "mate": None if self.win_in is None else math.ceil(self.win_in / plies_in_move),
        }
        return "go" + "".join(f" {word} {int(amount)}" for word, amount in amounts.items() if amount is not None)

    def _seconds(self, turn: Side) -> float:
        """The longest that the search may take, which may be infinite."""
        clock = self.white_clock if turn is Side.WHITE else self.black_clock
        return min(math.inf if self.time is None else self.time, math.inf if clock is None else max(clock, 0))

    def _ends(self, turn: Side) -> bool:
        return (self.depth, self.nodes, self.win_in) != (None, None, None) or self._seconds(turn) < math.inf


def _millis(seconds: float | None, least: int) -> int | None:
    # Many engines take a time of zero for no limit.
    return None if seconds is None else max(round(seconds * 1000), least)
