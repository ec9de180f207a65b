"""Measures a board's plies and `Engine.play` calls a second, and fails if either is below its target."""

import random
import statistics
import sys
import time

import qirkat

TARGET_CALLS = 5000
TARGET_PLIES = 200_000
RANDOM_GAMES = 1000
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


def play_at_random(game: str) -> float:
    """Plies a second of `is_over`, `legal_moves` and `push`, with the choice of each move."""
    chance, plies, began = random.Random(0), 0, time.perf_counter()
    for _ in range(RANDOM_GAMES):
        board = qirkat.Board(game=game)
        while not board.is_over():
            board.push(chance.choice(board.legal_moves))
            plies += 1
    return plies / (time.perf_counter() - began)


def main() -> int:
    is_slow = False
    for game in "alquerque", "surakarta":
        with qirkat.Engine.open(game=game) as engine:
            openings = qirkat.openings(GAMES, game=game)
            runs = [play_out(engine, openings) for _ in range(REPEATS)]
        calls, moves = map(statistics.median, zip(*runs, strict=True))
        print(f"{game}: {calls:,.0f} play calls a second; {moves:,.0f} moves a second with the board's work")
        plies = statistics.median(play_at_random(game) for _ in range(REPEATS))
        print(f"{game}: {plies:,.0f} random plies a second")
        is_slow |= calls < TARGET_CALLS or plies < TARGET_PLIES
    return int(is_slow)


if __name__ == "__main__":
    sys.exit(main())
