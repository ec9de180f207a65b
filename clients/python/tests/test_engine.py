import doctest
import pickle
import random
import shutil
import threading
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
from conftest import AssertGone

import qirkat
from qirkat import Board, Cp, Engine, Limit, Loss, PovScore, Side, Win

CHAIN = "5/3b1/5/1b3/w4 w"


@pytest.mark.parametrize("game", ["alquerque", "surakarta"])
def test_a_whole_game_is_played(game: str, both_pipes: None) -> None:
    with Engine.open(game=game, timeout=60) as engine:
        board = engine.board()
        while not board.is_over():
            played = engine.play(board, Limit(depth=2))
            assert played.move in board.legal_moves
            assert (played.info.pv[0], played.info.score.turn) == (played.move, board.turn)
            board.push(played.move)
    assert board.result() in ("1-0", "0-1", "1/2-1/2")


@pytest.mark.parametrize("module", [qirkat, qirkat._board])
def test_the_docstrings_are_true(module: ModuleType) -> None:
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


def test_the_engine_follows_each_board(engine: Engine) -> None:
    boards = [
        Board(moves=["c2c3"]),
        Board(game="surakarta", moves=["a2a3"]),
        Board(moves=["c2c3", "c4c2"]),
        Board(moves=["c2c3"], rules={"Huffing": True}),
        Board("4b/5/5/5/w4 w 0 1"),
        Board("4b/5/5/5/w4 w 0 12", moves=["a1a2"]),
    ]
    for board in boards * 2:
        lines = engine.analyse(board, Limit(depth=1), multipv=100)
        assert sorted(line.pv[0] for line in lines) == board.legal_moves


def test_lines_come_best_first_and_among_the_root_moves(engine: Engine) -> None:
    board = Board(game="surakarta")
    lines = engine.analyse(board, Limit(depth=4), multipv=3, root_moves=["a2a3", "B2-B3", "c2c3", "f2f3"])
    assert [line.multipv for line in lines] == [1, 2, 3]
    assert {line.pv[0] for line in lines} < {"a2a3", "b2b3", "c2c3", "f2f3"}
    scores = [line.score.white() for line in lines]
    assert scores == sorted(scores, reverse=True)
    assert engine.play(board, Limit(depth=1), root_moves=["f2e3"]).move == "f2e3"
    for moves, error in ([], ValueError), ("a2a3", TypeError), (["a2a3\nquit"], qirkat.IllegalMoveError):
        with pytest.raises(error):
            engine.play(board, Limit(depth=1), root_moves=moves)


def test_a_query_is_about_the_board_that_is_given(engine: Engine) -> None:
    board = Board(game="surakarta", moves=["a2a3"])
    assert (engine.query(board, "fen"), engine.query(Board(), "moves")) == (board.fen(), "b2c3 c2c3 d2c3 d3c3")
    with pytest.raises(qirkat.EngineRefusedError, match="weather"):
        engine.query(board, "weather")
    with pytest.raises(ValueError, match="one line"):
        engine.query(board, "fen\nquit")
    assert engine.query(board, "option Game") == "surakarta"


def test_results_can_be_sent_between_processes(engine: Engine) -> None:
    played = engine.play(Board(), Limit(depth=2))
    assert pickle.loads(pickle.dumps(played)).info == played.info == pickle.loads(pickle.dumps(played.info))


def test_a_new_game_makes_a_search_repeatable(engine: Engine) -> None:
    first = engine.analyse(Board(), Limit(depth=7))
    assert engine.analyse(Board(), Limit(depth=7)).nodes != first.nodes
    engine.new_game()
    again = engine.analyse(Board(), Limit(depth=7))
    assert (again.nodes, again.pv, again.score) == (first.nodes, first.pv, first.score)


def test_a_new_seed_makes_games_differ_and_outlasts_a_restart() -> None:
    with Engine.open(
        game="surakarta", options={"Variety": 100, "Hash": 1, "BuiltInKnowledge": False}, timeout=60
    ) as engine:

        def first_move(new_seed: bool) -> tuple[int | None, str]:
            return engine.new_game(new_seed=new_seed), engine.play(engine.board(), Limit(depth=2)).move

        random.seed(1)
        games = [first_move(True) for _ in range(12)]
        assert len({seed for seed, _ in games}) == 12 and len({move for _, move in games}) > 2
        engine._connection.process.kill()
        assert first_move(False) == (None, games[-1][1])
        random.seed(1)
        assert first_move(True) == games[0]
        engine.configure({"seed": 5})
        assert engine.new_game(new_seed=True) is None


def test_a_forced_win_has_its_own_type_and_a_point_of_view(engine: Engine) -> None:
    score = engine.analyse(Board("5/3w1/5/1w3/b4 b"), Limit(win_in=3)).score
    assert (score.black(), score.white(), score.relative, str(score)) == (Win(1), Loss(1), Win(1), "+M1 for black")


def test_scores_are_ordered() -> None:
    rising = [Loss(0), Loss(9), Cp(-40_000), Cp(0), Cp(40_000), Win(9), Win(1)]
    assert sorted(rising[1::2] + rising[::2]) == rising
    assert [-score for score in reversed(rising)] == sorted(-score for score in rising)
    assert [score.as_cp(win=1000) for score in (Win(3), Loss(4), Cp(5))] == [997, -996, 5]
    assert PovScore(Cp(5), Side.BLACK).pov("white") == Cp(-5)


def test_a_finished_game_has_a_score_but_no_move(engine: Engine) -> None:
    board = Board(CHAIN, moves=["a1e5"])
    assert engine.analyse(board, Limit(depth=3)).score.white() == Win(0)
    with pytest.raises(qirkat.GameOverError):
        engine.play(board, Limit(depth=3))
    blocked_but_ahead = Board("ww3/5/5/5/4b w", game="alquerque-bell", rules={"Blocked": "count"})
    assert engine.analyse(blocked_but_ahead, Limit(white_clock=-1)).score.white() == Win(0)


@pytest.mark.parametrize(
    "keywords", [{"time": -1}, {"time": float("nan")}, {"depth": 1.5}, {"depth": "1\nquit"}, {"nodes": True}]
)
def test_a_bad_limit_is_refused(keywords: dict[str, Any]) -> None:
    with pytest.raises((TypeError, ValueError), match=next(iter(keywords))):
        Limit(**keywords)


@pytest.mark.parametrize("limit", [Limit(), Limit(black_clock=1), Limit(white_inc=1)])
def test_play_refuses_a_limit_that_never_ends(engine: Engine, limit: Limit | None) -> None:
    with pytest.raises(ValueError, match="never end"):
        engine.play(Board(), limit)


def test_options_are_checked(engine: Engine) -> None:
    engine.configure({"hash": 2, "Clear Hash": None, "Ponder": True})
    assert (engine.options["Hash"].min, engine.options["Steps"].choices[:2]) == (1, ("default", "any"))
    for options in {"Hash": 0}, {"Hush": 1}, {"Clear Hash": 1}, {"Hash": None}, {"Huffing": True}, {"MultiPV": 2}:
        with pytest.raises(qirkat.OptionError):
            engine.configure(options)
    with pytest.raises(qirkat.OptionError, match="MultiPV"):
        engine.analyse(Board(), Limit(depth=1), multipv=0)
    pid = engine.pid
    assert engine.play(Board(CHAIN), Limit(depth=1)).move == "a1c3e5"
    assert engine.pid == pid


def test_contempt_changes_play_and_not_analysis() -> None:
    board = Board("1bbb1/b3b/5/w3w/1www1 w")
    seen = []
    for contempt in 0, 100:
        with Engine.open(options={"Contempt": contempt}) as engine:
            analysed = engine.analyse(board, Limit(depth=7)).nodes
            engine.new_game()
            seen.append((analysed, engine.play(board, Limit(depth=7)).info.nodes))
    assert seen[0][0] == seen[0][1] == seen[1][0] != seen[1][1]


def test_an_analysis_streams_while_boards_answer(engine: Engine) -> None:
    board = Board(game="surakarta")
    with engine.analysis(board, multipv=2) as analysis:
        board.push("a2a3")
        for info in analysis:
            assert Board(game="surakarta", moves=info.pv).moves == info.pv
            if info.depth >= 4:
                analysis.stop()
    assert [line.multipv for line in analysis.multipv] == [1, 2]
    assert analysis.wait().move == analysis.info.pv[0]
    assert analysis.info.score.turn is Side.WHITE


def test_the_next_call_ends_an_analysis_even_from_another_thread(engine: Engine) -> None:
    analysis, depths = engine.analysis(Board(game="surakarta")), []
    reader = threading.Thread(target=lambda: depths.extend(info.depth for info in analysis), daemon=True)
    reader.start()
    assert engine.play(Board(CHAIN), Limit(depth=1)).move == "a1c3e5"
    reader.join()
    assert analysis.wait().move in Board(game="surakarta").legal_moves


def test_a_quiet_analysis_outlasts_the_timeout(engine: Engine) -> None:
    analysis = engine.analysis(Board(CHAIN))
    engine._connection.timeout = 2
    threading.Timer(2.5, analysis.stop).start()
    assert analysis.wait().move == "a1c3e5"


def test_a_closed_engine_says_so(assert_gone: AssertGone) -> None:
    with Engine.open() as engine:
        board, analysis = engine.board(), engine.analysis(Board(game="surakarta"))
    engine.close()
    assert_gone(engine.pid)
    with pytest.raises(qirkat.EngineError, match="closed"):
        engine.play(board, Limit(depth=1))
    with pytest.raises(qirkat.EngineDiedError):
        analysis.wait()
    assert len(board.legal_moves) == 4


def test_a_file_that_does_not_serve_the_game_brings_a_warning(tmp_path: Path, caplog: pytest.LogCaptureFixture) -> None:
    stored = Path(__file__).parents[3] / "tests/release/stored"
    only_surakarta = tmp_path / "surakarta"
    for folder in stored.glob("tables/surakarta*"):
        shutil.copytree(folder, only_surakarta / folder.name)
    assert Board("5b/6/6/6/6/w5 w", game="surakarta", tables=only_surakarta).value() is not None
    assert caplog.text == ""
    (tmp_path / "empty").mkdir()
    options = {"TablePath": tmp_path / "empty", "EvalFile": stored / "alquerque.nn"}
    qirkat.Engine.open(game="surakarta", options=options, timeout=60).close()
    assert "no tables" in caplog.text and "for the 5 by 5 board" in caplog.text
