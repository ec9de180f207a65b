"""Many games behind Gymnasium's vector interface."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from .. import _native
from .._arrays import Array
from .._board import Board
from .._errors import GameOverError, IllegalMoveError
from .._rules import RuleValue
from .._score import Side
from .common import Observation, action_space, fen_option, observation_space, start_from

_NODES = 10_000

Opposition = tuple[int, int, bool | None] | None
Step = tuple[Observation, Array, Array, Array, dict[str, Any]]


class VectorEnvironment(VectorEnv[Observation, Any, Array]):
    def __init__(
        self,
        count: int,
        game: str,
        rules: Mapping[str, RuleValue] | None,
        opposition: Opposition,
        mover_view: bool,
        threads: int,
        autoreset_mode: AutoresetMode | str,
    ):
        mode = AutoresetMode(autoreset_mode)
        if mode is AutoresetMode.DISABLED:
            raise ValueError("autoreset_mode must be 'SameStep' or 'NextStep'")
        self.num_envs, self.metadata = _within("count", count, 1, 1 << 20), {"autoreset_mode": mode}
        self._start = Board(game=game, rules=rules)
        self.single_action_space = action_space(self._start)
        self.single_observation_space = observation_space(self._start)
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(self.single_observation_space, count)
        threads = min(_within("threads", threads, 1, 1024), count)
        self._batch = _native.Batch(self._start._game, opposition, threads, mover_view, mode is AutoresetMode.SAME_STEP)
        self._planes, self._is_reset = self._start.observation().shape, False

    def board(self, index: int) -> Board:
        """A copy of one game, without the part of a move that has been entered."""
        game = self._batch.game(range(self.num_envs)[index])
        if game is None:
            raise GameOverError("there is no game yet; reset the environment")
        return Board._of(game, self._start._rules)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`seed` decides Qirkat's mistakes. The option `fen` gives another start, or a list of one for each game."""
        fens = fen_option(options)
        if fens is None or isinstance(fens, str):
            starts = [start_from(fens, self._start)] * self.num_envs
        elif len(starts := [start_from(fen, self._start) for fen in fens]) != self.num_envs:
            raise ValueError(f"expected one FEN, or {self.num_envs}, not {len(starts)}")
        super().reset(seed=seed)
        self._batch.reset([start._game for start in starts], int(self.np_random.integers(1 << 63)))
        self._is_reset = True
        observations, _, _, _, info = self.step(numpy.zeros(self.num_envs, numpy.int64))
        return observations, info

    def step(self, actions: Any) -> Step:
        """If any action is illegal, no game changes."""
        count, actions = self.num_envs, numpy.asarray(actions)
        if not self._is_reset:
            raise GameOverError("there is no game yet; reset the environment")
        if actions.shape != (count,) or actions.dtype.kind not in "iu":
            raise IllegalMoveError(f"expected {count} whole numbers, not {actions.dtype} in the shape {actions.shape}")
        try:
            planes, masks, rewards, ended, players, last = self._batch.step(actions.astype(numpy.int64).tobytes())
        except ValueError as error:
            raise IllegalMoveError(str(error)) from None
        except EOFError as error:
            self._is_reset = False
            raise GameOverError(str(error)) from None
        observations = {
            "observation": numpy.ndarray((count, *self._planes), numpy.float32, planes),
            "action_mask": numpy.frombuffer(masks, numpy.int8).reshape(count, -1),
        }
        terminated = numpy.frombuffer(ended, numpy.bool_)
        info = {"player": numpy.frombuffer(players, numpy.int8), "_player": numpy.ones(count, numpy.bool_)}
        if last:
            info |= self._final(terminated, last, len(masks) // count)
        return observations, numpy.frombuffer(rewards, numpy.float32), terminated, numpy.zeros(count, numpy.bool_), info

    def _final(self, terminated: Array, last: bytearray, actions: int) -> dict[str, Any]:
        """Gymnasium's entries for the games that have ended and begun again."""
        planes = numpy.frombuffer(last, numpy.float32).reshape(-1, *self._planes)
        masks = numpy.zeros((len(planes), actions), numpy.int8)
        final = numpy.full(self.num_envs, None, object)
        final[terminated] = [{"observation": one, "action_mask": mask} for one, mask in zip(planes, masks, strict=True)]
        return {"final_obs": final, "_final_obs": terminated.copy(), "final_info": {}, "_final_info": terminated.copy()}


def opposition(level: int | None, side: Side | str | None, nodes: int | None) -> Opposition:
    if level is None:
        if side is not None or nodes is not None:
            raise ValueError("side and nodes are for games against Qirkat, so give it a level")
        return None
    nodes = _NODES if nodes is None else _within("nodes", nodes, 1, 1 << 40)
    return _within("level", level, -1, 20), nodes, None if side is None else Side(side) is Side.WHITE


def _within(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
    return int(value)
