#!/usr/bin/env python3
"""A whole UCI engine, to start your own from: change `choose`.

Test it with `qirkat arena check -- python3 greedy_engine.py`.
"""

import random
import sys
from collections.abc import Callable

import qirkat

GAMES = ["alquerque", "alquerque-alfonso", "alquerque-bell", "surakarta"]


def choose(board: qirkat.Board) -> str:
    """Takes as many men as it can."""
    moves = board.state()["moves"]
    random.shuffle(moves)
    return max(moves, key=lambda move: len(move["captures"]))["move"] if moves else "0000"


def main(name: str, choose: Callable[[qirkat.Board], str]) -> None:
    board, answer = qirkat.Board(), None
    for line in sys.stdin:
        match line.split():
            case ["uci"]:
                print(f"id name {name}\nid author You")
                print("option name Game type combo default alquerque var", " var ".join(GAMES))
                print("uciok")
            case ["isready"]:
                print("readyok")
            case ["setoption", "name", "Game", "value", game]:
                board = qirkat.Board(game=game)
            case ["position", kind, *words]:
                fen, _, moves = " ".join(words).partition("moves")
                board = qirkat.Board(fen if kind == "fen" else None, game=board.game, moves=moves.split())
            case ["go", *limits]:
                answer = choose(board)
                if "infinite" in limits:
                    continue  # The answer waits for `stop`.
            case ["quit"]:
                break
        if answer and line.startswith(("go", "stop")):
            print("bestmove", answer)
            answer = None
        sys.stdout.flush()


if __name__ == "__main__":
    main("Greedy", choose)
