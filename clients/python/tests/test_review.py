from pathlib import Path

import pytest

import qirkat


def test_a_planted_blunder_is_found_under_the_boards_own_rules() -> None:
    board = qirkat.Board("5/5/2b2/5/w4 w", rules={"QuietLimit": 60, "LongestCapture": False}, moves=["a1b2", "c3a1"])
    found = qirkat.review(board, nodes=2000)
    blunder, forced = found.moves
    assert (blunder.move, blunder.side, blunder.judgement) == ("a1b2", qirkat.Side.WHITE, "blunder")
    assert blunder.best_line[0] in ("a1a2", "a1b1")
    assert (forced.judgement, forced.chances_lost, forced.exact) == (None, None, True)
    assert found.deciding == blunder
    assert list(found.accuracy) == [qirkat.Side.WHITE]


def test_a_game_without_moves_has_an_empty_review() -> None:
    assert qirkat.review(qirkat.Board(game="surakarta"), nodes=100) == qirkat.Review((), None, {})


def test_bad_arguments_are_named(tmp_path: Path) -> None:
    with pytest.raises(ValueError, match="nodes"):
        qirkat.review(qirkat.Board(), nodes=0)
    with pytest.raises(qirkat.EngineError, match="TablePath"):
        qirkat.review(qirkat.Board(), tables=tmp_path / "missing")
