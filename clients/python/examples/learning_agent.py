#!/usr/bin/env python3
"""Trains a linear policy by REINFORCE against a random player, and prints its score before and after.

It needs the extra `qirkat[rl]`. The same seed gives the same agent.
"""

import argparse
from typing import Any

import numpy
from numpy.typing import NDArray

import qirkat

LEARNING_RATE = 0.1
DISCOUNT = 0.6
"""What the men won in the next turn count for, beside those won in this one."""

Vector = NDArray[Any]


class Agent:
    """Each action has a weight for each point's own man, enemy man, and emptiness."""

    def __init__(self, game: str, seed: int):
        self.env, self.chance = qirkat.env(game=game), numpy.random.default_rng(seed)
        start = self.env.observe("player_0")
        self.weights = numpy.zeros((len(start["action_mask"]), len(features(start["observation"]))))

    def play(self, name: str, *, learns: bool) -> float:
        """Plays one game as the agent `name`, and returns its points."""
        self.env.reset()
        choices: list[tuple[Vector, Vector, Vector, float]] = []
        while not self.env.terminations[name]:
            seen = self.env.observe(self.env.agent_selection)
            legal = numpy.flatnonzero(seen["action_mask"])
            if self.env.agent_selection != name or len(legal) == 1:
                self.env.step(self.chance.choice(legal))
                continue
            inputs = features(seen["observation"])
            preferences = self.weights[legal] @ inputs
            odds = numpy.exp(preferences - preferences.max())
            odds /= odds.sum()
            choice = self.chance.choice(len(legal), p=odds) if learns else odds.argmax()
            choices.append((inputs, legal, (legal == legal[choice]) - odds, lead(seen["observation"])))
            self.env.step(legal[choice])
        if learns:
            gain, later_lead = 0.0, lead(self.env.observe(name)["observation"])
            for inputs, legal, slope, own_lead in reversed(choices):
                gain, later_lead = later_lead - own_lead + DISCOUNT * gain, own_lead
                self.weights[legal] += LEARNING_RATE * gain * numpy.outer(slope, inputs)
        return (self.env.rewards[name] + 1) / 2

    def score(self, games: int, *, learns: bool) -> float:
        return sum(self.play(f"player_{number % 2}", learns=learns) for number in range(games)) / games


def features(planes: Vector) -> Vector:
    own, others = planes[..., 0].ravel(), planes[..., 1].ravel()
    return numpy.concatenate([own / 3, others / 3, (1 - own - others) / 3])


def lead(planes: Vector) -> float:
    return float(planes[..., 0].sum() - planes[..., 1].sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="alquerque")
    parser.add_argument("--games", type=int, default=10_000, help="games to learn from")
    parser.add_argument("--tests", type=int, default=400, help="games for each score")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    agent = Agent(args.game, args.seed)
    print(f"before: {agent.score(args.tests, learns=False):.1%}", flush=True)
    agent.score(args.games, learns=True)
    print(f"after: {agent.score(args.tests, learns=False):.1%}")


if __name__ == "__main__":
    main()
