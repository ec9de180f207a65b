"""Sides, scores, and whose point of view a score takes."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum
from functools import total_ordering


class Side(str, Enum):
    """A player. White moves first from the start position."""

    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> Side:
        """The opponent."""
        return Side.BLACK if self is Side.WHITE else Side.WHITE

    def __str__(self) -> str:
        return self.value


@total_ordering
class Score(ABC):
    """A `Cp`, a `Win` or a `Loss`. Better scores compare greater, and `-score` is the opponent's view."""

    @abstractmethod
    def as_cp(self, win: int = 32_000) -> int:
        """The score as one number, in which a forced win counts as `win` less its plies."""

    @abstractmethod
    def __neg__(self) -> Score: ...

    @abstractmethod
    def _rank(self) -> tuple[int, int]: ...

    def __lt__(self, other: Score) -> bool:
        return self._rank() < other._rank() if isinstance(other, Score) else NotImplemented


@dataclass(frozen=True)
class Cp(Score):
    """An estimate, in hundredths of a man."""

    value: int

    def as_cp(self, win: int = 32_000) -> int:
        return self.value

    def __neg__(self) -> Cp:
        return Cp(-self.value)

    def _rank(self) -> tuple[int, int]:
        return 0, self.value

    def __str__(self) -> str:
        return f"{self.value / 100:+.2f}"


@dataclass(frozen=True)
class Win(Score):
    """A win that can be forced within this many plies."""

    plies: int

    def as_cp(self, win: int = 32_000) -> int:
        return win - self.plies

    def __neg__(self) -> Loss:
        return Loss(self.plies)

    def _rank(self) -> tuple[int, int]:
        return 1, -self.plies

    def __str__(self) -> str:
        return f"+M{self.plies}"


@dataclass(frozen=True)
class Loss(Score):
    """A loss that the opponent can force within this many plies."""

    plies: int

    def as_cp(self, win: int = 32_000) -> int:
        return self.plies - win

    def __neg__(self) -> Win:
        return Win(self.plies)

    def _rank(self) -> tuple[int, int]:
        return -1, self.plies

    def __str__(self) -> str:
        return f"-M{self.plies}"


@dataclass(frozen=True)
class PovScore:
    """A score that has no sign until a point of view is chosen."""

    relative: Score
    """The score for the side to move."""
    turn: Side
    """The side to move."""

    def pov(self, side: Side) -> Score:
        """The score for `side`."""
        return self.relative if Side(side) is self.turn else -self.relative

    def white(self) -> Score:
        """The score for White."""
        return self.pov(Side.WHITE)

    def black(self) -> Score:
        """The score for Black."""
        return self.pov(Side.BLACK)

    def __str__(self) -> str:
        return f"{self.relative} for {self.turn}"
