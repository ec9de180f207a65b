"""Measures `Engine.play` calls a second at depth 1, and fails if they are below the target."""

import statistics
import sys
import time

import qirkat

TARGET = 5000
GAMES = 50
REPEATS = 7
LIMIT = qirkat.Limit(depth=1)


def play_out(engine: qirkat.Engine, openings: list[qirkat.Board]) -> tuple[float, float]:
    """Calls a second over whole games: of `play` alone, and with the board's `push` and `is_over`."""
    calls, playing, began = 0, 0.0, time.perf_counter()
    for board in map(qirkat.Board.copy, openings):
        while not board.is_over():
            asked = time.perf_counter()
            move = engine.play(board, LIMIT).move
            playing += time.perf_counter() - asked
            board.push(move)
            calls += 1
    return calls / playing, calls / (time.perf_counter() - began)


def main() -> int:
    slowest = float("inf")
    for game in "alquerque", "surakarta":
        with qirkat.Engine.open(game=game) as engine:
            openings = qirkat.openings(GAMES, game=game)
            runs = [play_out(engine, openings) for _ in range(REPEATS)]
        calls, moves = map(statistics.median, zip(*runs, strict=True))
        print(f"{game}: {calls:,.0f} play calls a second; {moves:,.0f} moves a second with the board's work")
        slowest = min(slowest, calls)
    return int(slowest < TARGET)


if __name__ == "__main__":
    sys.exit(main())
