"""One side's turn, entered an action at a time."""

from itertools import pairwise

from .._board import Board

Place = tuple[int, int]
"""A file and a rank."""


def action_count(size: int) -> int:
    """One for each pair of points, one to huff on each point, and one to end the turn."""
    return size**4 + size**2 + 1


class Turn:
    def __init__(self, board: Board, size: int):
        self._size = size
        self._end = action_count(size) - 1
        self._entered = 0
        # Each way of playing a move that agrees with the actions so far.
        self._plans = [(name, self._actions(huff, points)) for name, huff, points in board._game.routes()]
        self.huffed: Place | None = None
        self.route: list[Place] = []

    def legal_actions(self) -> set[int]:
        return {actions[self._entered] for _, actions in self._plans}

    def enter(self, action: int) -> str | None:
        """Takes a legal action, and gives the move once it is whole. An end that is forced needs no action."""
        self._plans = [(name, actions) for name, actions in self._plans if actions[self._entered] == action]
        self._entered += 1
        if action == self._end or self.legal_actions() == {self._end}:
            return self._plans[0][0]
        start, landing = divmod(action, self._size**2)
        if start == self._size**2:
            self.huffed = self._place(landing)
        else:
            self.route[-1:] = self._place(start), self._place(landing)
        return None

    def _actions(self, huff: Place | None, points: list[Place]) -> list[int]:
        huffs = [] if huff is None else [self._size**4 + self._number(huff)]
        hops = [self._number(start) * self._size**2 + self._number(landing) for start, landing in pairwise(points)]
        return [*huffs, *hops, self._end]

    def _number(self, place: Place) -> int:
        return place[1] * self._size + place[0]

    def _place(self, number: int) -> Place:
        return number % self._size, number // self._size
