"""Measures the package beside its peers, in CPU time on one core, and fails if a ratio misses its target.

The peers are in `requirements.txt`, beside this file.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

if sys.platform == "linux":
    # JAX sizes its threads as it is imported.
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])

import jax
import numpy
import pgx
import pgx.experimental
import pyspiel

import qirkat

GAMES = ["alquerque", "alquerque-alfonso", "alquerque-bell", "surakarta"]
BOARDS = ["alquerque", "surakarta"]
BATCH, BATCH_STEPS, LOOP_STEPS, COPIES, CALLS, NODES = 1024, 200, 20_000, 20_000, 2000, 500

Measure = Callable[[], float]
"""It does some work, and gives the CPU seconds for each unit of it."""


class Row(NamedTuple):
    name: str
    ours: Measure
    peer_name: str
    peer: Measure
    target: float
    """The least that our speed may be, as a multiple of the peer's."""
    repeats: int = 3


def cpu() -> float:
    """The seconds of this process, and of its children that have ended."""
    return time.process_time() + os.times().children_user + os.times().children_system


def random_actions(masks: Any, chance: numpy.random.Generator) -> Any:
    games, actions = numpy.divmod(numpy.flatnonzero(numpy.asarray(masks).view(bool)), masks.shape[1])
    counts = numpy.bincount(games)
    return actions[counts.cumsum() - counts + chance.integers(counts)]


def time_batch(step: Callable[[Any], Any], masks: Any) -> float:
    """Only the steps are timed, and not the choice of their actions. `step` gives the next masks."""
    chance, spent = numpy.random.default_rng(0), 0.0
    masks = step(random_actions(masks, chance))  # JAX compiles here.
    for _ in range(BATCH_STEPS):
        actions, began = random_actions(masks, chance), time.process_time()
        masks = step(actions)
        spent += time.process_time() - began
    return spent / (BATCH * BATCH_STEPS)


def our_batch(game: str) -> float:
    env = qirkat.vector_env(BATCH, game=game)
    return time_batch(lambda actions: env.step(actions)[0]["action_mask"], env.reset()[0]["action_mask"])


def pgx_batch() -> Measure:
    env, keys = pgx.make("othello"), jax.random.split(jax.random.PRNGKey(0), BATCH)
    advance = jax.jit(jax.vmap(pgx.experimental.auto_reset(env.step, env.init)))
    state = jax.jit(jax.vmap(env.init))(keys)

    def step(actions: Any) -> Any:
        nonlocal state
        state = jax.block_until_ready(advance(state, actions, keys))  # type: ignore[no-untyped-call]
        return state.legal_action_mask

    return lambda: time_batch(step, state.legal_action_mask)


def open_spiel_loop() -> float:
    game, chance, began = pyspiel.load_game("checkers"), random.Random(0), cpu()
    state = game.new_initial_state()
    for _ in range(LOOP_STEPS):
        state.observation_tensor(), state.legal_actions_mask()
        state.apply_action(chance.choice(state.legal_actions()))
        if state.is_terminal():
            state = game.new_initial_state()
    return (cpu() - began) / LOOP_STEPS


def board_loop(game: str) -> float:
    board, chance, began = qirkat.Board(game=game), random.Random(0), cpu()
    for _ in range(LOOP_STEPS):
        board.observation(), board.action_mask()
        board.push_action(chance.choice(board.legal_actions))
        if board.is_over():
            board = qirkat.Board(game=game)
    return (cpu() - began) / LOOP_STEPS


def env_loop(game: str) -> float:
    env, chance, began = qirkat.env(game=game), random.Random(0), cpu()
    for _ in range(LOOP_STEPS):
        observation: Any = env.last()[0]
        env.step(chance.choice(observation["action_mask"].view(bool).nonzero()[0]))
        if env.terminations["player_0"]:
            env.reset()
    return (cpu() - began) / LOOP_STEPS


def time_copies(copy: Callable[[], object]) -> float:
    began = cpu()
    for _ in range(COPIES):
        copy()
    return (cpu() - began) / COPIES


def late_checkers() -> Any:
    state, chance = pyspiel.load_game("checkers").new_initial_state(), random.Random(0)
    while not state.is_terminal():
        state.apply_action(chance.choice(state.legal_actions()))
    return state


def random_play(game: str, plies: int) -> Iterator[qirkat.Board]:
    """The board before each ply of as many random games as it takes."""
    board, chance = qirkat.Board(game=game), random.Random(0)
    for _ in range(plies):
        yield board
        board.push(chance.choice(board.legal_moves))
        if board.is_over():
            board = qirkat.Board(game=game)


def label_in_python(game: str, fens: list[str]) -> float:
    began = cpu()
    qirkat.analyse((qirkat.Board(fen, game=game) for fen in fens), qirkat.Limit(nodes=NODES))
    return (cpu() - began) / len(fens)


def label_in_the_shell(game: str, fens: list[str]) -> float:
    command, began = [qirkat.executable(), "analyse", f"--game={game}", f"--nodes={NODES}"], cpu()
    subprocess.run(command, input="\n".join(fens), text=True, stdout=subprocess.DEVNULL, check=True)
    return (cpu() - began) / len(fens)


def play_calls(game: str, boards: list[qirkat.Board]) -> float:
    began, limit = cpu(), qirkat.Limit(depth=1)
    with qirkat.Engine.open(game=game) as engine:
        for board in boards:
            engine.play(board, limit)
    return (cpu() - began) / len(boards)


def bare_calls(game: str, boards: list[qirkat.Board]) -> float:
    """The least that a client can do: it checks nothing, parses nothing and could wait for ever."""
    began, pipe = cpu(), subprocess.PIPE
    with subprocess.Popen([qirkat.executable()], stdin=pipe, stdout=pipe, text=True, bufsize=1) as engine:
        assert engine.stdin and engine.stdout
        engine.stdin.write(f"setoption name Game value {game}\n")
        for board in boards:
            engine.stdin.write(f"position startpos moves {' '.join(board.moves)}\ngo depth 1\n")
            next(line for line in engine.stdout if line.startswith("bestmove"))
    return (cpu() - began) / len(boards)


def rows(positions: int) -> Iterator[Row]:
    othello = pgx_batch()
    for game in GAMES:
        yield Row(f"{game}, step in a batch", partial(our_batch, game), "pgx Othello", othello, 2)
    for game in BOARDS:
        yield Row(f"{game}, step on a Board", partial(board_loop, game), "OpenSpiel", open_spiel_loop, 2)
        yield Row(f"{game}, step in env", partial(env_loop, game), "OpenSpiel", open_spiel_loop, 1)
        boards = [board.copy() for board in random_play(game, CALLS)]
        late = max(boards, key=lambda board: len(board.moves))
        copies = partial(time_copies, late.copy), "OpenSpiel", partial(time_copies, late_checkers().clone)
        yield Row(f"{game}, copy after {len(late.moves)} plies", *copies, 1 / 5)
        fens = [board.fen() for board in random_play(game, positions)]
        labels = partial(label_in_python, game, fens), "qirkat analyse", partial(label_in_the_shell, game, fens)
        yield Row(f"{game}, label at {NODES} nodes", *labels, 1 / 1.2, repeats=1)
        calls = partial(play_calls, game, boards), "a bare pipe", partial(bare_calls, game, boards)
        yield Row(f"{game}, play at depth 1", *calls, 1 / 2)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100_000, help="how many to label in each game")
    parser.add_argument("--only", default="", help="a part of the names of the rows to measure")
    args, misses = parser.parse_args(), 0
    for row in rows(args.positions):
        if args.only in row.name:
            runs = [(row.ours(), row.peer()) for _ in range(row.repeats)]
            ours, peer = map(statistics.median, zip(*runs, strict=True))
            misses += (is_miss := peer / ours < row.target)
            figures = f"{1 / ours:>11,.0f} a second  {row.peer_name:<15}{1 / peer:>10,.0f}  ratio {peer / ours:5.2f}"
            print(f"{row.name:<36}{figures}, {'MISSES' if is_miss else 'meets'} {row.target:.2f}", flush=True)
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
