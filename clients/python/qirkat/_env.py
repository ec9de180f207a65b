"""The way into `_rl`, which the package must import without."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ._arrays import needs_extra
from ._rules import RuleValue
from ._score import Side

if TYPE_CHECKING:
    from gymnasium.vector import AutoresetMode

    from ._rl.environment import Environment
    from ._rl.vector import VectorEnvironment


def env(
    *, game: str = "alquerque", rules: Mapping[str, RuleValue] | None = None, render_mode: str | None = None
) -> Environment:
    """A PettingZoo AEC environment, in which `player_0` is White. It needs the extra `qirkat[rl]`."""
    try:
        from ._rl.environment import Environment
    except ModuleNotFoundError as error:
        raise needs_extra(error) from None
    return Environment(game, rules, render_mode)


def vector_env(
    count: int,
    *,
    game: str = "alquerque",
    rules: Mapping[str, RuleValue] | None = None,
    level: int | None = None,
    side: Side | str | None = None,
    nodes: int | None = None,
    mover_view: bool = False,
    threads: int = 1,
    autoreset_mode: AutoresetMode | str = "SameStep",
) -> VectorEnvironment:
    """`count` games as a Gymnasium vector environment. It needs the extra `qirkat[rl]`.

    The caller plays both sides, unless Qirkat is given a `level`, from -1 to 20. It then searches at most `nodes`
    positions for a move, and the caller plays `side`, or each side in turn. With `mover_view`, Black's observations
    and actions are turned round so that it seems to be White.
    """
    try:
        from ._rl.vector import VectorEnvironment, opposition
    except ModuleNotFoundError as error:
        raise needs_extra(error) from None
    return VectorEnvironment(count, game, rules, opposition(level, side, nodes), mover_view, threads, autoreset_mode)
