#!/usr/bin/env python3
"""A UCI engine that plays the moves of a network from `learning_agent.py`, with no search. It needs only NumPy."""

import sys
from functools import partial
from typing import Any

import greedy_engine
import numpy

import qirkat

Weights = dict[str, Any]


def features(planes: Any) -> Any:
    """Each side's men, and where a chain has got to."""
    return planes[..., [0, 1, 9]].reshape(*planes.shape[:-3], -1)


def network(weights: Weights, inputs: Any) -> tuple[Any, Any]:
    """A number for each action, and the position's value. It works on the arrays of NumPy and of JAX."""
    for layer in "01":
        inputs = (inputs @ weights[f"w{layer}"] + weights[f"b{layer}"]).clip(0)
    outputs = inputs @ weights["w2"] + weights["b2"]
    return outputs[..., 1:], outputs[..., 0]


def choose(weights: Weights, board: qirkat.Board) -> str:
    view = board.mover_view()
    seen = board.transformed(view)
    while actions := seen.legal_actions:
        logits, _ = network(weights, features(seen.observation()))
        if move := seen.push_action(max(actions, key=lambda action: logits[action])):
            return view.inverse.move(move)
    return "0000"


if __name__ == "__main__":
    greedy_engine.main("Learned", partial(choose, dict(numpy.load(sys.argv[1]))))
