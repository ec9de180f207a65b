#!/usr/bin/env python3
"""Writes varied self-play positions as CSV. The same seed gives the same rows.

`move` is the engine's choice, and `score` (hundredths of a man) and `result` (1, 0.5 or 0) are for the side to move.
"""

import argparse
import csv
import random
import sys
from collections.abc import Iterator

import qirkat

MOST_LOOSE_MOVES = 6


def rows_of_game(
    engine: qirkat.Engine, board: qirkat.Board, limit: qirkat.Limit, chance: random.Random
) -> Iterator[tuple[str, str, int, float]]:
    # Loose moves give variety. They come before the first row, so that none stands between a row and its result.
    for _ in range(chance.randint(0, MOST_LOOSE_MOVES)):
        if not board.is_over():
            board.push(chance.choice(engine.analyse(board, limit, multipv=3)).pv[0])
    searched = []
    while (outcome := board.outcome()) is None:
        info = engine.analyse(board, limit)
        searched.append((board.fen(), info.pv[0], info.score))
        board.push(info.pv[0])
    for fen, move, score in searched:
        result = 0.5 if outcome.winner is None else float(outcome.winner is score.turn)
        yield fen, move, score.relative.as_cp(), result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="alquerque")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--nodes", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    out, chance, seen = csv.writer(sys.stdout, lineterminator="\n"), random.Random(args.seed), set()
    out.writerow(["position", "move", "score", "result"])
    with qirkat.Engine.open(game=args.game) as engine:
        for opening in qirkat.openings(args.games, game=args.game, seed=args.seed):
            engine.new_game()
            for row in rows_of_game(engine, opening, qirkat.Limit(nodes=args.nodes), chance):
                men_and_turn = tuple(row[0].split()[:2])
                if men_and_turn not in seen:
                    seen.add(men_and_turn)
                    out.writerow(row)


if __name__ == "__main__":
    main()
