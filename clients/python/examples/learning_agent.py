#!/usr/bin/env python3
"""Trains a small network by PPO with JAX and Optax, in games against Qirkat, and saves it for `learned_engine.py`.

It needs `pip install 'qirkat[rl]' jax optax`. Rate the result with `qirkat arena run learned.toml`.
"""

import argparse
from typing import Any

import jax
import jax.numpy as jnp
import numpy
import optax
from learned_engine import Weights, features, network

import qirkat

GAMES, STEPS, EPOCHS, MINIBATCHES, HIDDEN = 256, 16, 2, 8, 128
DISCOUNT, TRACE, CLIP, ENTROPY = 0.95, 0.8, 0.2, 0.01
MAN = 0.2
"""The reward for each man that is won, which teaches sooner than results alone."""

optimiser = optax.chain(optax.clip_by_global_norm(1.0), optax.adam(3e-3))


def policy(weights: Weights, inputs: Any, mask: Any) -> tuple[Any, Any]:
    """The logarithm of each action's chance, and the position's value."""
    logits, value = network(weights, inputs)
    return jax.nn.log_softmax(jnp.where(mask, logits, -1e9)), value


@jax.jit
def act(weights: Weights, key: Any, inputs: Any, mask: Any) -> tuple[Any, Any, Any]:
    chances, value = policy(weights, inputs, mask)
    # One uniform number for each game is much cheaper than one for each action.
    totals = jnp.exp(chances).cumsum(axis=1)
    action = ((totals >= jax.random.uniform(key, (len(mask), 1)) * totals[:, -1:]) & (mask > 0)).argmax(axis=1)
    return action, chances[jnp.arange(len(action)), action], value


def loss(weights: Weights, inputs: Any, mask: Any, action: Any, old_chance: Any, advantage: Any, target: Any) -> Any:
    chances, value = policy(weights, inputs, mask)
    ratio = jnp.exp(chances[jnp.arange(len(action)), action] - old_chance)
    gain = jnp.minimum(ratio * advantage, ratio.clip(1 - CLIP, 1 + CLIP) * advantage)
    entropy = -(jnp.exp(chances) * chances).sum(axis=1)
    return (0.5 * (value - target) ** 2 - gain - ENTROPY * entropy).mean()


@jax.jit
def learn(weights: Weights, state: Any, batch: list[Any]) -> tuple[Any, Any]:
    updates, state = optimiser.update(jax.grad(loss)(weights, *batch), state)
    return optax.apply_updates(weights, updates), state


def advantages(rewards: Any, ended: Any, values: Any) -> Any:
    """Generalised advantage estimates. `values` has one more step than the others."""
    found = numpy.zeros_like(values)
    for step in reversed(range(STEPS)):
        later = DISCOUNT * ~ended[step] * (values[step + 1] + TRACE * found[step + 1])
        found[step] = rewards[step] + later - values[step]
    return found[:-1]


def lead(observations: dict[str, Any]) -> Any:
    return (observations["observation"][..., 0] - observations["observation"][..., 1]).sum(axis=(1, 2))


def train(game: str, level: int, updates: int, seed: int) -> Weights:
    env = qirkat.vector_env(GAMES, game=game, level=level, mover_view=True)
    (seen, _), chance, key = env.reset(seed=seed), numpy.random.default_rng(seed), jax.random.key(seed)
    sizes = [features(seen["observation"]).shape[1], HIDDEN, HIDDEN, seen["action_mask"].shape[1] + 1]
    weights: Weights = {}
    for layer, scale in enumerate([0.2, 0.12, 0.01]):
        weights[f"w{layer}"] = jnp.array(chance.normal(0, scale, sizes[layer : layer + 2]))
        weights[f"b{layer}"] = jnp.zeros(sizes[layer + 1])
    state, results = optimiser.init(weights), list[float]()
    for update in range(1, updates + 1):
        played = []
        for step_key in jax.random.split(jax.random.fold_in(key, update), STEPS):
            inputs, mask, before = features(seen["observation"]), seen["action_mask"], lead(seen)
            action, old_chance, value = act(weights, step_key, inputs, mask)
            seen, result, ended, _, _ = env.step(action)
            reward = numpy.where(ended, result, MAN * (lead(seen) - before))
            played.append((inputs, mask, action, old_chance, value, reward, ended))
            results.extend(result[ended])
        *taken, values, rewards, ended = map(numpy.stack, zip(*played, strict=True))
        last_value = network(weights, features(seen["observation"]))[1]
        advantage = advantages(rewards, ended, numpy.vstack([values, last_value]))
        columns = [*taken, advantage / (advantage.std() + 1e-6), advantage + values]
        rows = [column.reshape(GAMES * STEPS, *column.shape[2:]) for column in columns]
        for _ in range(EPOCHS):
            for some in chance.permutation(GAMES * STEPS).reshape(MINIBATCHES, -1):
                weights, state = learn(weights, state, [column[some] for column in rows])
        if results and (update % 10 == 0 or update == updates):
            print(f"update {update}: {(numpy.mean(results) + 1) / 2:.1%} in {len(results)} games", flush=True)
            results.clear()
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="alquerque")
    parser.add_argument("--level", type=int, default=0, help="Qirkat's level, from -1 to 20")
    parser.add_argument("--updates", type=int, default=200, help=f"each learns from {GAMES * STEPS} actions")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", default="learned.npz")
    args = parser.parse_args()
    numpy.savez(args.out, **train(args.game, args.level, args.updates, args.seed))


if __name__ == "__main__":
    main()
