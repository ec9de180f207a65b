"""What ends a search."""

import math
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real

from ._score import Side

_SECONDS = ("time", "white_clock", "black_clock", "white_inc", "black_inc")
_COUNTS = ("depth", "nodes", "win_in", "remaining_moves")
_GO_WORDS = ("movetime", "p1time", "p2time", "p1inc", "p2inc", "depth", "nodes", "mate", "movestogo")
_WORDS = dict(zip(_SECONDS + _COUNTS, _GO_WORDS, strict=True))
_MOST = 2**63 - 1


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
    def _amounts(self) -> list[tuple[str, int]]:
        """As the words of UGI's `go`."""
        amounts = [(word, getattr(self, name), 1000 if name in _SECONDS else 1) for name, word in _WORDS.items()]
        return [(word, round(min(max(n * unit, 0), _MOST))) for word, n, unit in amounts if n is not None]

    def _seconds(self, turn: Side) -> float:
        """The longest that the search may take, which may be infinite."""
        clock = self.white_clock if turn is Side.WHITE else self.black_clock
        return min(math.inf if self.time is None else self.time, math.inf if clock is None else max(clock, 0))

    def _ends(self, turn: Side) -> bool:
        return (self.depth, self.nodes, self.win_in) != (None, None, None) or self._seconds(turn) < math.inf


def check_limit(limit: Limit, turn: Side | None) -> None:
    """Refuses what is no limit, or would not end a search for `turn`."""
    if not isinstance(limit, Limit):
        raise TypeError(f"expected a limit, like Limit(time=0.1), not {limit!r}")
    if turn is not None and not limit._ends(turn):
        raise ValueError(f"{limit} would never end a search for {turn}; Engine.analysis() needs no limit")
