"""A program that uses the Python names in the manual of commit 61fb565."""

import asyncio
import logging
import random
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy

import qirkat
from qirkat import Board, Cp, Limit, Loss, Side, Win

STORED = Path(__file__).parents[2] / "stored"
CHAIN = "5/3b1/5/1b3/w4 w 0 1"
SHALLOW = Limit(depth=2)


@contextmanager
def raises(kind: type[Exception]) -> Iterator[None]:
    try:
        yield
    except kind:
        return
    raise AssertionError(f"no {kind.__name__}")


def program() -> None:
    for command in [qirkat.executable()], [sys.executable, "-m", "qirkat"]:
        assert subprocess.check_output([*command, "--version"], text=True).split() == ["qirkat", qirkat.__version__]


def boards() -> None:
    board = Board(CHAIN, game="alquerque", rules={"QuietLimit": 60}, tables=STORED / "tables")
    assert (board.legal_moves, board.turn, board.fen(), board.value()) == (["a1c3e5"], Side.WHITE, CHAIN, "win")
    assert (board.game, board.rules["QuietLimit"], board.start_fen, board.moves) == ("alquerque", 60, CHAIN, [])
    assert numpy.array(board.array())[1, 1] == -1 and board.state()["moves"][0]["captures"] == ["b2", "d4"]
    assert "<svg" in board.svg(size=100) and "W" in str(board)
    before = board.copy()
    board.push("a1xe5")
    assert board.is_over() and board.result() == "1-0" and board != before
    assert board.outcome() == qirkat.Outcome(winner=Side.WHITE, reason="captured")
    assert board.pop() == "a1c3e5" and board == before
    with raises(qirkat.IllegalMoveError):
        Board(moves=["c2c3\n"])
    with raises(qirkat.InvalidFenError):
        Board("5/5 w")
    with raises(qirkat.OptionError):
        Board(rules={"QuietLimit": 0})


def engines() -> None:
    options = {"Hash": 1, "UCI_ShowWDL": True}
    with qirkat.Engine.open(command=None, game="alquerque", rules={}, options=options, timeout=60) as engine:
        assert engine.id["name"] and engine.id["author"] and engine.pid
        assert isinstance(engine.options["Hash"], qirkat.Option)
        engine.configure({"Clear Hash": None})
        assert engine.new_game() is None
        random.seed(1)
        seed = engine.new_game(new_seed=True)
        random.seed(1)
        assert isinstance(seed, int) and engine.new_game(new_seed=True) == seed

        clocks = Limit(white_clock=1, black_clock=1, white_inc=0.1, black_inc=0.1, remaining_moves=9)
        for limit in clocks, Limit(time=0.1, depth=2, nodes=500, win_in=1):
            played: qirkat.PlayResult = engine.play(engine.board(fen=CHAIN), limit, root_moves=["a1c3e5"])
            assert played.move == "a1c3e5" and played.info is not None
        info: qirkat.Info = engine.analyse(engine.board(CHAIN), SHALLOW)
        assert (info.pv, info.multipv, info.wdl) == (["a1c3e5"], 1, (1000, 0, 0))
        assert None not in (info.depth, info.seldepth, info.nodes, info.nps, info.hashfull, info.tbhits, info.time)
        score: qirkat.PovScore = info.score
        best: qirkat.Score = score.relative
        assert best == score.white() == score.pov(Side.WHITE) == -score.black() == Win(plies=1)
        assert Loss(plies=1) < Cp(value=5) < best and Cp(5).as_cp() == 5
        assert len(engine.analyse(engine.board(), SHALLOW, multipv=2, root_moves=["b2c3", "d2c3"])) == 2

        analysis: qirkat.Analysis
        with engine.analysis(engine.board(), limit=None, multipv=2, root_moves=["b2c3", "d2c3"]) as analysis:
            for _ in analysis:
                analysis.stop()
        assert analysis.wait().move in ("b2c3", "d2c3") and analysis.info == analysis.multipv[0]
        with raises(qirkat.GameOverError):
            engine.play(Board(CHAIN, moves=["a1c3e5"]), SHALLOW)
    for fault in qirkat.EngineRefusedError, qirkat.EngineDiedError, qirkat.EngineTimeoutError:
        assert issubclass(fault, qirkat.EngineError) and issubclass(fault, qirkat.QirkatError)


async def engines_for_asyncio() -> None:
    async with qirkat.AsyncEngine.open(game="alquerque", timeout=60) as engine:
        assert isinstance(await engine.new_game(new_seed=True), int)
        assert (await engine.play(engine.board(CHAIN), SHALLOW)).move == "a1c3e5"
        analysis: qirkat.AsyncAnalysis = await engine.analysis(engine.board(CHAIN), SHALLOW)
        assert (await analysis.wait()).move == "a1c3e5"


def logger() -> None:
    heard: list[str] = []

    class Listener(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            heard.append(record.getMessage())

    log, listener = logging.getLogger("qirkat"), Listener()
    log.addHandler(listener)
    log.setLevel(logging.DEBUG)
    qirkat.Engine.open([qirkat.executable()], protocol="ugi", timeout=60).close()
    log.setLevel(logging.NOTSET)
    log.removeHandler(listener)
    assert "ugiok" in "".join(heard)


def reviews() -> None:
    board = Board("5/5/2b2/5/w4 w", moves=["a1b2", "c3a1"])
    review: qirkat.Review = qirkat.review(board, nodes=2000, tables=STORED / "tables", timeout=600)
    move: qirkat.ReviewedMove = review.moves[0]
    assert (move.ply, move.side, move.move, move.judgement, move.exact) == (0, Side.WHITE, "a1b2", "blunder", True)
    assert move.chances_lost and move.best_line[0] in ("a1a2", "a1b1")
    assert review.deciding == move and review.accuracy[Side.WHITE] < 100


def files() -> None:
    assert [len(board.moves) for board in qirkat.openings(2, game="surakarta", rules={}, seed=3, plies=6)] == [6, 6]
    games = qirkat.read_games(STORED / "match", STORED / "gauntlet")
    assert list(qirkat.iter_games(STORED / "match", STORED / "gauntlet")) == games
    assert games[0]["plies"] == len(games[0]["moves"]) and games[0]["white_points"] == 1
    sample: qirkat.Sample = next(qirkat.read_samples(STORED / "self-play"))
    assert (sample.board_size, sample.mover, sample.opponent) == (6, 8633189376, 25220)
    assert (sample.score, sample.outlook, sample.result, sample.exact) == (551, 9998, 1, False)
    assert sample.array()[0] == [0, 0, -1, 0, 0, 0]
    with raises(qirkat.RecordError):
        next(qirkat.read_samples(STORED / "surakarta.nn"))


def a_whole_game_in_the_environment() -> None:
    env = qirkat.env(game="surakarta", rules={"QuietLimit": 40}, render_mode="ansi")
    env.reset(seed=0)
    assert env.render() == str(env.board)
    for agent in env.agent_iter():
        observation, reward, is_over, is_truncated, _ = env.last()
        assert observation is not None and reward in (-1, 0, 1) and not is_truncated
        assert observation["observation"].shape == (6, 6, 19) and observation["observation"].dtype.name == "float32"
        assert observation["action_mask"].shape == (36 * 36 + 36 + 1,)
        env.step(None if is_over else env.action_space(agent).sample(observation["action_mask"]))
    assert env.board.is_over()


def actions_and_planes() -> None:
    env = qirkat.env(game="alquerque-alfonso", rules={"Huffing": True, "QuietLimit": 12})

    def planes(agent: str) -> dict[int, object]:
        """Each plane that is not empty, as its one value or as the numbers of its points."""
        flat = env.observe(agent)["observation"].reshape(25, 19).T
        return {n: row[0] if row.all() else list(row.nonzero()[0]) for n, row in enumerate(flat) if row.any()}

    def legal() -> list[int]:
        return list(env.observe(env.agent_selection)["action_mask"].nonzero()[0])

    env.reset(options={"fen": "b4/3b1/5/1b3/w3w w 3 9 a5b5,e1e2"})
    assert planes("player_0") == {0: [0, 4], 1: [6, 18, 20], 3: 1, 4: 0.25, 11: [4], 13: [20]}
    env.step(25 * 0 + 12)
    assert (env.agent_selection, legal()) == ("player_0", [25 * 12 + 24, 25 * 25 + 25])
    assert planes("player_1") == {0: [18, 20], 1: [4, 12], 2: 1, 4: 0.25, 8: [0], 9: [12], 10: [6], 11: [4], 13: [20]}
    env.step(25 * 25 + 25)
    assert (env.agent_selection, env.board.moves, planes("player_1")[6]) == ("player_1", ["a1c3"], [12])
    env.step(25 * 25 + 12)
    assert planes("player_1") == {0: [18, 20], 1: [4], 2: 1, 3: 1, 6: [12], 7: [12], 13: [20]}
    with raises(qirkat.IllegalMoveError):
        env.step(0)


program()
boards()
engines()
asyncio.run(engines_for_asyncio())
logger()
reviews()
files()
a_whole_game_in_the_environment()
actions_and_planes()
