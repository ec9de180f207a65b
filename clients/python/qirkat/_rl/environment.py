"""A game behind PettingZoo's AEC interface."""

from collections.abc import Mapping
from typing import Any

import numpy
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from .._board import Board
from .._errors import GameOverError, IllegalMoveError
from .._rules import RuleValue
from .._score import Side
from .planes import PLANES, observe
from .turn import Turn, action_count

_SIDES = {"player_0": Side.WHITE, "player_1": Side.BLACK}
_AGENTS = {side: agent for agent, side in _SIDES.items()}

Observation = dict[str, NDArray[Any]]


class Environment(AECEnv[str, Observation, Any]):
    metadata = {"name": "qirkat_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, game: str, rules: Mapping[str, RuleValue] | None, render_mode: str | None):
        super().__init__()  # type: ignore[no-untyped-call]
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self._start = Board(game=game, rules=rules)
        self._size = len(self._start.array())
        self.possible_agents = list(_SIDES)
        # Each agent has spaces of its own, since a space holds a seed.
        self.action_spaces = {agent: spaces.Discrete(action_count(self._size)) for agent in _SIDES}
        self.observation_spaces = {agent: self._new_observation_space() for agent in _SIDES}
        self.reset()

    @property
    def board(self) -> Board:
        """A copy of the game, without the part of a move that has been entered."""
        return self._board.copy()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The games have no chance, so `seed` does nothing. The option `fen` gives another start."""
        board = Board((options or {}).get("fen"), game=self._start.game, rules=self._start.rules)
        if board.is_over():
            raise GameOverError(f"the game is already over in {board.fen()}")
        self._board = board
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._begin_turn()

    def observe(self, agent: str) -> Observation:
        mask = numpy.zeros(action_count(self._size), numpy.int8)
        if _SIDES[agent] is self._board.turn and not self._board.is_over():
            mask[list(self._turn.legal_actions())] = 1
        return {"observation": observe(self._board, self._turn, _SIDES[agent]), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise GameOverError("the game is over; reset the environment")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self._turn.legal_actions():
            raise IllegalMoveError(f"action {action} is not in the mask (in {self._board.fen()})")
        if (move := self._turn.enter(int(action))) is None:
            return
        self._board.push(move)
        self._begin_turn()
        if (outcome := self._board.outcome()) is not None:
            for agent, side in _SIDES.items():
                self.rewards[agent] = 0.0 if outcome.winner is None else 1.0 if outcome.winner is side else -1.0
                self.terminations[agent] = True
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "ansi":
            return str(self._board)
        print(self._board, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to free."""

    def _begin_turn(self) -> None:
        self._turn = Turn(self._board, self._size)
        self.agent_selection = _AGENTS[self._board.turn]

    def _new_observation_space(self) -> spaces.Space[Any]:
        planes = spaces.Box(0, 1, (self._size, self._size, PLANES), numpy.float32)
        mask = spaces.Box(0, 1, (action_count(self._size),), numpy.int8)
        return spaces.Dict({"observation": planes, "action_mask": mask})
