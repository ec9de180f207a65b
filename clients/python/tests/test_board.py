import copy
import csv
import pickle
import random
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pytest

from qirkat import Board, IllegalMoveError, InvalidFenError, OptionError, Outcome, Side

CHAIN = "5/3b1/5/1b3/w4 w"


def reference(name: str) -> Iterator[tuple[dict[str, str], dict[str, Any]]]:
    with (Path(__file__).parents[3] / "tests/data" / name).open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    for row in rows:
        changes = [change.split("=") for change in row["options"].split(",") if change != "-"]
        yield row, {"game": row["game"], "rules": dict(changes)}


def test_legal_moves_match_the_reference() -> None:
    for row, rules in reference("moves.tsv"):
        listed = [] if row["moves"] == "-" else row["moves"].split()
        assert Board(row["fen"], **rules).legal_moves == sorted(routes.split("=")[0] for routes in listed)


@pytest.mark.parametrize("game", ["alquerque", "alquerque-bell", "surakarta"])
def test_push_and_pop_agree_with_a_fresh_board(game: str) -> None:
    chance, board, fens = random.Random(1), Board(game=game, rules={"Huffing": True}), []
    for _ in range(300):
        if board.is_over() or (fens and chance.random() < 0.2):
            board.pop()
            assert board.fen() == fens.pop()
        else:
            fens.append(board.fen())
            board.push(chance.choice(board.legal_moves))
        fresh = Board(board.fen(), game=game, rules=board.rules)
        assert (fresh.legal_moves, fresh.turn) == (board.legal_moves, board.turn)


def test_a_move_is_kept_under_its_own_name() -> None:
    board = Board(CHAIN, moves=["A1xE5"])
    assert (board.moves, board.result(), board.outcome()) == (["a1c3e5"], "1-0", Outcome(Side.WHITE, "captured"))
    assert (board.pop(), board.result(), board.start_fen) == ("a1c3e5", "*", CHAIN + " 0 1")
    with pytest.raises(IndexError):
        board.pop()


def test_history_counts_for_repetition() -> None:
    board = Board("4b/5/5/5/w4 w", moves=["a1a2", "e5e4", "a2a1", "e4e5"] * 2)
    assert (board.outcome(), board.result()) == (Outcome(None, "repetition"), "1/2-1/2")
    assert not Board(board.fen()).is_over()


@pytest.mark.parametrize("move", ["a1a5", "", "c2c3 c4c2", "c2c3\nquit", "c2c3\n", "c2c3\r", "é", "\ud800", None, 7])
def test_an_illegal_move_changes_nothing(move: Any) -> None:
    board = Board()
    with pytest.raises(IllegalMoveError, match="illegal move"):
        board.push(move)
    with pytest.raises(IllegalMoveError, match="illegal move"):
        Board(moves=["d2c3", move, "c2c3"])
    assert board == Board()
    board.push("c2c3")
    assert board.legal_moves == ["c4c2"]


@pytest.mark.parametrize(
    "fen", ["", "startpos", "6/6/6/6/6/wb4 w", CHAIN + " moves a1e5", CHAIN + "\nquit", "5" * 10**7], ids=len
)
def test_a_bad_fen_is_refused(fen: str) -> None:
    with pytest.raises(InvalidFenError, match="bad FEN"):
        Board(fen)
    assert Board(f"\ufeff {CHAIN}\t0  1\r\n").legal_moves == ["a1c3e5"]


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"game": "chess"}, "one of alquerque"),
        ({"game": "surakarta\nquit"}, "one of alquerque"),
        ({"rules": {"Game": "surakarta"}}, "unknown rule 'Game'"),
        ({"rules": {"Hash": 1}}, "unknown rule 'Hash'.*Huffing"),
        ({"rules": {"QuietLimit": 0}}, "from 1 to 1000"),
        ({"rules": {"QuietLimit": True}}, "whole number"),
        ({"rules": {"Huffing": 2}}, "true, false"),
    ],
)
def test_bad_rules_are_refused(keywords: dict[str, Any], cause: str) -> None:
    with pytest.raises(OptionError, match=cause):
        Board(**keywords)


def test_rules_do_not_leak_between_boards_or_threads() -> None:
    def stalls(at_once: bool) -> bool:
        return Board(rules={"quietlimit": 1} if at_once else None, moves=["c2c3"]).is_over()

    wanted = [True, False] * 50
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(stalls, wanted)) == wanted


@pytest.mark.parametrize("duplicate", [Board.copy, copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))])
def test_a_copy_goes_its_own_way(duplicate: Callable[[Board], Board]) -> None:
    board = Board(game="surakarta", moves=["a2a3"])
    twin = duplicate(board)
    assert twin == board
    twin.push("a5a4")
    assert (board.moves, board.turn, twin.turn) == (["a2a3"], Side.BLACK, Side.WHITE)
    assert twin.fen() != board.fen()


def test_a_deep_copy_shares_nothing_that_was_added_to_a_board() -> None:
    board = Board()
    board.visits = [board]
    twin = copy.deepcopy(board)
    assert twin.visits[0] is twin


def test_the_array_starts_at_a1() -> None:
    assert Board(CHAIN).array() == [[1, 0, 0, 0, 0], [0, -1, 0, 0, 0], [0] * 5, [0, 0, 0, -1, 0], [0] * 5]


@pytest.mark.parametrize(("game", "arcs"), [("alquerque", 0), ("surakarta", 8)])
def test_the_picture_has_every_man_and_loop(game: str, arcs: int) -> None:
    picture = ElementTree.fromstring(Board(game=game)._repr_svg_())
    assert len(picture.findall("{*}circle")) == 24
    assert sum("A" in path.get("d") for path in picture.findall("{*}path")) == arcs


def test_a_board_prints_as_a_diagram_and_as_its_own_source() -> None:
    board = Board(CHAIN, rules={"QuietLimit": 7})
    assert str(board).splitlines()[-2:] == ["1  W---.---.---.---.", "   a   b   c   d   e"]
    assert eval(repr(board)) == board


def test_the_walled_in_rule_holds_only_for_the_boards_that_have_it() -> None:
    for is_on in True, False, True:
        board = Board("5b/6/6/6/ww4/bw4 w", game="surakarta", rules={"WalledIn": is_on})
        assert board.outcome() == (Outcome(None, "walled-in") if is_on else None)
        assert ("WalledIn" in repr(board)) == is_on
