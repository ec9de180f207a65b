"""The ways to turn and mirror a game."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from functools import cache

from . import _native
from ._arrays import Array, numpy

_IS_BLACK = 2
"""The one plane that tells the colours apart."""


@dataclass(frozen=True)
class Symmetry:
    """A turn or mirror of the board, from `Board.symmetries` or `Board.mover_view`."""

    size: int
    number: int
    """Bit 0 mirrors the files, bit 1 the ranks, and bit 2 then swaps files with ranks."""
    swaps_colours: bool = False

    @property
    def inverse(self) -> Symmetry:
        """The symmetry that undoes this one."""
        return Symmetry(*view_of(self).inverse())

    def move(self, move: str) -> str:
        """The image of a move."""
        return view_of(self).rename(move)

    def action(self, action: int) -> int:
        """The image of an action."""
        images = _action_images(self)
        if not 0 <= operator.index(action) < len(images):
            raise ValueError(f"there is no action {action}")
        return images[action]

    def policy(self, array: Array) -> Array:
        """The image of a mask, or of any array whose last axis has a number for each action."""
        return _gather(array, _sources(self)[0], (len(_action_images(self)),))

    def observation(self, array: Array) -> Array:
        """The image of an observation, or of each one in a batch."""
        image = _gather(array, _sources(self)[1], (self.size, self.size, _native.PLANES))
        if self.swaps_colours:
            image[..., _IS_BLACK] = 1 - image[..., _IS_BLACK]
        return image


@cache
def view_of(symmetry: Symmetry) -> _native.View:
    return _native.View(symmetry.size, symmetry.number, symmetry.swaps_colours)


@cache
def _action_images(symmetry: Symmetry) -> list[int]:
    return view_of(symmetry).action_images()


@cache
def _sources(symmetry: Symmetry) -> tuple[Array, Array]:
    """Where each action of the image comes from, and each number of an observation."""
    inverse = view_of(symmetry.inverse)
    return numpy().array(inverse.action_images()), numpy().array(inverse.cell_images())


def _gather(array: Array, sources: Array, last_axes: tuple[int, ...]) -> Array:
    given: Array = numpy().asarray(array)
    if given.shape[-len(last_axes) :] != last_axes:
        raise ValueError(f"expected an array whose shape ends with {last_axes}, not {given.shape}")
    return given.reshape(-1, len(sources)).take(sources, axis=1).reshape(given.shape)
