"""Labelling positions, and PGN."""

import io
import json
import subprocess
from pathlib import Path

import pytest

import qirkat
from qirkat import Board, Limit, Notes, PgnGame, Variation

STUDY = """[Event "Club"] [White "José"] [Date "????.05.12"]
{Before.} 1. c2c3! {Quick.} ({Or} 1. d3c3 $2 (1. b2c3) 1... b3d3 {Taken.}) {Black must take:} c4c2 0-1 {After.}
"""


def written(score):
    return score.value if isinstance(score, qirkat.Cp) else str(score)


def read(text, **keywords):
    return list(qirkat.read_pgn(io.StringIO(text), **keywords))


@pytest.mark.parametrize("game", ["alquerque", "surakarta"])
def test_analyse_finds_what_the_program_finds(game):
    boards = [Board(opening.fen(), game=game) for opening in qirkat.openings(6, game=game)]
    command = [qirkat.executable(), "analyse", f"--game={game}", "--nodes=500"]
    printed = subprocess.check_output(command, input="\n".join(board.fen() for board in boards), text=True)
    expected = [(row["pv"], row["nodes"], row["score"]) for row in map(json.loads, printed.splitlines())]
    for threads in 1, 3:
        found = qirkat.analyse(iter(boards), Limit(nodes=500), threads=threads)
        assert [(info.pv, info.nodes, written(info.score.relative)) for info in found] == expected


def test_analyse_takes_each_board_as_it_is_given_with_options_and_lines():
    def one_board_played_on():
        board = Board("5/3b1/5/1b3/w4 w")
        yield board
        board.push("a1e5")
        yield from (board, Board(game="surakarta"))

    won, over, start = qirkat.analyse(one_board_played_on(), Limit(depth=2), multipv=2, options={"UCI_ShowWDL": True})
    assert [(info.score.white(), info.pv) for info in won + over] == [(qirkat.Win(1), ["a1c3e5"]), (qirkat.Win(0), [])]
    assert ([info.multipv for info in start], won[0].wdl) == ([1, 2], (1000, 0, 0))
    assert qirkat.analyse([], Limit(depth=1)) == []


def test_analyse_refuses_bad_arguments():
    for keywords in {"options": {"Hush": 1}}, {"options": {"MultiPV": 2}}, {"multipv": 0}, {"threads": 0}:
        with pytest.raises(ValueError):
            qirkat.analyse([Board()], Limit(depth=1), **keywords)
    with pytest.raises(ValueError, match="never end"):
        qirkat.analyse([Board()], Limit(black_clock=1))
    with pytest.raises(TypeError, match="Board"):
        qirkat.analyse([Board().fen()], Limit(depth=1))


def test_a_study_is_read_whole_and_written_back():
    (game,) = read(STUDY)
    inner = {0: Notes([2], [], [Variation(["b2c3"])]), 1: Notes(comments=["Taken."])}
    variation = Variation(["d3c3", "b3d3"], inner, introduction=["Or"], afterword=["Black must take:"])
    assert (game.board, game.notes) == (Board(moves=["c2c3", "c4c2"]), {0: Notes([1], ["Quick."], [variation])})
    assert (game.tags["White"], game.result, game.introduction, game.afterword) == (
        "José",
        "0-1",
        ["Before."],
        ["After."],
    )
    (again,) = read(str(game))
    assert (again.notes, again.tags["Date"], str(again)) == (game.notes, "????.05.12", str(game))


def test_a_board_is_written_with_its_rules_and_result_even_over_its_own_source(tmp_path: Path):
    board, file = Board("5/3b1/5/1b3/w4 w", game="alquerque-bell", rules={"Huffing": True}), tmp_path / "games.pgn"
    board.push("a1e5")
    game = PgnGame(Board(game="surakarta", moves=["a2a3"]), {"White": 'A "B"\n[Result "0-1"]'})
    game.notes[0].comments.append("a } b")
    qirkat.write_pgn(file, [board, game])
    qirkat.write_pgn(file, qirkat.read_pgn(file))
    first, second = qirkat.read_pgn(file)
    assert (first.board, first.result, second.board, second.result) == (board, "1-0", game.board, "*")


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"notes": {0: Notes(variations=[Variation(["a1a5"])])}}, "a1a5"),
        ({"notes": {1: Notes([1])}}, "ply 1"),
        ({"notes": {0: Notes([-1])}}, "no glyph"),
        ({"result": "won"}, "'won'"),
        ({"tags": {"Result": "won"}}, "'won'"),
        ({"tags": {'A "x"] [B': "y"}}, "name of a tag"),
    ],
)
def test_what_would_not_read_back_is_not_written(tmp_path: Path, keywords, cause):
    (file := tmp_path / "games.pgn").write_text("kept")
    with pytest.raises(qirkat.RecordError, match=cause):
        qirkat.write_pgn(file, [Board(), PgnGame(Board(moves=["c2c3"]), **keywords)])
    assert file.read_text() == "kept"


def test_a_bad_game_is_named_by_its_line_or_skipped(caplog: pytest.LogCaptureFixture):
    text = '[Event "a"]\n1. a1a5 *\n\n[Event "b"]\n1. a2a3 *\n'
    with pytest.raises(qirkat.RecordError, match=r"line 2.*a1a5"):
        read(text, game="surakarta")
    assert [game.board.moves for game in read(text, game="surakarta", skip_bad=True)] == [["a2a3"]]
    assert "a1a5" in caplog.text


def test_text_in_another_encoding_is_refused_until_it_is_named(tmp_path: Path):
    (file := tmp_path / "old.pgn").write_text(STUDY, encoding="latin1")
    with pytest.raises(qirkat.RecordError, match=r"old\.pgn, line 1.*encoding=\"latin1\""):
        next(qirkat.read_pgn(file))
    assert next(qirkat.read_pgn(file, encoding="latin1")).tags["White"] == "José"


def test_variations_may_nest_deeper_than_pythons_stack():
    (game,) = read("1. c2c3 " + "(1. d3c3 " * 2000 + ")" * 2000 + " *")
    assert str(game).count("d3c3") == 2000
