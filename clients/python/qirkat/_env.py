"""The way into `_rl`, which the package must import without."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ._rules import RuleValue

if TYPE_CHECKING:
    from ._rl.environment import Environment


def env(
    *, game: str = "alquerque", rules: Mapping[str, RuleValue] | None = None, render_mode: str | None = None
) -> Environment:
    """A PettingZoo AEC environment, in which `player_0` is White. It needs the extra `qirkat[rl]`."""
    try:
        from ._rl.environment import Environment
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"{error}; install qirkat with the extra [rl]", name=error.name) from None
    return Environment(game, rules, render_mode)
