"""A game behind PettingZoo's AEC interface."""

from collections.abc import Mapping
from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv

from .._board import Board
from .._errors import GameOverError
from .._rules import RuleValue
from .._score import Side
from .common import Observation, action_space, fen_option, observation_space, start_from

_SIDES = {"player_0": Side.WHITE, "player_1": Side.BLACK}
_AGENTS = {side: agent for agent, side in _SIDES.items()}


class Environment(AECEnv[str, Observation, Any]):
    metadata = {"name": "qirkat_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, game: str, rules: Mapping[str, RuleValue] | None, render_mode: str | None):
        super().__init__()  # type: ignore[no-untyped-call]
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self._start = Board(game=game, rules=rules)
        self.possible_agents = list(_SIDES)
        # Each agent has spaces of its own, since a space holds a seed.
        self.action_spaces = {agent: action_space(self._start) for agent in _SIDES}
        self.observation_spaces = {agent: observation_space(self._start) for agent in _SIDES}
        self.reset()

    @property
    def board(self) -> Board:
        """A copy of the game, without the part of a move that has been entered."""
        board = self._board.copy()
        board._game.cancel_turn()
        return board

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The games have no chance, so `seed` does nothing. The option `fen` gives another start."""
        self._board = start_from(fen_option(options), self._start)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = _AGENTS[self._board.turn]

    def observe(self, agent: str) -> Observation:
        mask = self._board.action_mask()
        if _SIDES[agent] is not self._board.turn:
            mask[:] = 0
        return {"observation": self._board.observation(_SIDES[agent]), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise GameOverError("the game is over; reset the environment")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if self._board.push_action(action) is None:  # type: ignore[arg-type]
            return
        self.agent_selection = _AGENTS[self._board.turn]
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
