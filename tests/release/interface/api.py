"""A program that uses every public item of version 0.1.0, with the name of every argument."""

import asyncio
import copy
import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import qirkat
from qirkat import Board, Cp, Limit, Loss, Side, Win

STORED = Path(__file__).parent.parent / "stored"
CHAIN = "5/3b1/5/1b3/w4 w 0 1"
SHALLOW = Limit(depth=2)


@contextmanager
def raises(kind: type[qirkat.QirkatError]) -> Iterator[None]:
    try:
        yield
    except kind:
        return
    raise AssertionError(f"no {kind.__name__}")


def program() -> None:
    for command in [qirkat.executable()], [sys.executable, "-m", "qirkat"]:
        assert subprocess.check_output([*command, "--version"], text=True).startswith("qirkat ")


def scores() -> None:
    ranked: list[qirkat.Score] = [Loss(plies=2), Loss(4), Cp(value=-5), Cp(120), Win(5), Win(plies=3)]
    assert sorted(ranked, reverse=True) == ranked[::-1] and len(set(ranked)) == 6
    assert Cp(1) <= Cp(1) < Win(1) and Cp(1) >= Cp(1) > Loss(1)
    assert [str(score) for score in (Cp(120), Win(3), Loss(2))] == ["+1.20", "+M3", "-M2"]
    assert (-Cp(5), -Win(3), -Loss(2)) == (Cp(-5), Loss(3), Win(2))
    assert (Cp(5).value, Win(3).plies, Loss(2).plies) == (5, 3, 2)
    assert (Cp(5).as_cp(win=1000), Win(3).as_cp(), Loss(2).as_cp(win=1000)) == (5, 31_997, -998)
    score = qirkat.PovScore(relative=Cp(50), turn=Side.BLACK)
    assert (score.relative, score.turn, str(score)) == (Cp(50), Side.BLACK, "+0.50 for black")
    assert (score.white(), score.black(), score.pov(side=Side.WHITE)) == (Cp(-50), Cp(50), Cp(-50))
    assert Side("white").other is Side.BLACK and str(Side.WHITE) == "white" and isinstance(Side.WHITE, str)


def boards() -> None:
    board = Board(fen=CHAIN, game="alquerque", rules={"QuietLimit": 60}, moves=[], tables=STORED / "tables")
    assert (board.game, board.rules["QuietLimit"], board.start_fen) == ("alquerque", 60, CHAIN)
    assert (board.turn, board.legal_moves, board.fen(), board.value()) == (Side.WHITE, ["a1c3e5"], CHAIN, "win")
    assert board.array()[0] == [1, 0, 0, 0, 0] and board.array()[1] == [0, -1, 0, 0, 0]
    assert board.state()["fen"] == CHAIN and "W" in str(board)
    assert "<svg" in board.svg(size=100) and "<svg" in board._repr_svg_()
    before = board.copy()
    assert copy.copy(board) == before
    board.push(move="a1xe5")
    assert board != before and list(board.moves) == ["a1c3e5"] and board.is_over() and board.result() == "1-0"
    outcome = board.outcome()
    assert outcome == qirkat.Outcome(winner=Side.WHITE, reason="captured")
    assert outcome.winner is Side.WHITE and outcome.reason == "captured"
    assert board.pop() == "a1c3e5" and board == before and board.result() == "*"
    assert Board(moves=["c2c3"]).turn is Side.BLACK


def limits() -> list[Limit]:
    clocks = Limit(white_clock=0.2, black_clock=0.3, white_inc=0.01, black_inc=0.02, remaining_moves=20)
    assert (clocks.white_clock, clocks.black_clock, clocks.remaining_moves) == (0.2, 0.3, 20)
    assert (clocks.white_inc, clocks.black_inc) == (0.01, 0.02)
    others = Limit(time=0.1, depth=2, nodes=500, win_in=1)
    assert (others.time, others.depth, others.nodes, others.win_in) == (0.1, 2, 500, 1)
    return [clocks, others]


def check_info(info: qirkat.Info | None) -> None:
    assert info is not None and (info.score.white(), info.pv, info.multipv) == (Win(1), ["a1c3e5"], 1)
    assert None not in (info.depth, info.seldepth, info.nodes, info.nps, info.hashfull, info.tbhits, info.time)
    assert info.wdl == (1000, 0, 0)
    assert info == qirkat.Info(
        score=info.score,
        pv=info.pv,
        multipv=1,
        depth=info.depth,
        seldepth=info.seldepth,
        nodes=info.nodes,
        nps=info.nps,
        hashfull=info.hashfull,
        tbhits=info.tbhits,
        time=info.time,
        wdl=info.wdl,
    )


def check_identity(engine: qirkat.Engine | qirkat.AsyncEngine) -> None:
    assert engine.id["name"].startswith("Qirkat") and engine.id["author"] and engine.pid
    level, game = engine.options["Skill Level"], engine.options["Game"]
    assert level == qirkat.Option(name="Skill Level", type="spin", default="20", min=0, max=20, choices=())
    assert (level.name, level.type, level.default, level.min, level.max) == ("Skill Level", "spin", "20", 0, 20)
    assert "surakarta" in game.choices


def engines() -> None:
    with qirkat.Engine.open(
        command=[qirkat.executable()],
        game="alquerque",
        rules={"QuietLimit": 60},
        options={"Hash": 1},
        protocol="ugi",
        timeout=60,
    ) as engine:
        check_identity(engine)
        engine.configure(options={"UCI_ShowWDL": True, "Clear Hash": None})
        engine.new_game()
        chain, start = engine.board(fen=CHAIN), engine.board()
        for limit in limits():
            played: qirkat.PlayResult = engine.play(board=chain, limit=limit, root_moves=["a1c3e5"])
            assert played.move == "a1c3e5"
            check_info(played.info)
        check_info(engine.analyse(chain, SHALLOW))
        lines = engine.analyse(board=start, limit=SHALLOW, multipv=2, root_moves=["b2c3", "d2c3"])
        assert {line.pv[0] for line in lines} == {"b2c3", "d2c3"}
        analysis: qirkat.Analysis
        with engine.analysis(board=start, limit=None, multipv=2, root_moves=["b2c3", "d2c3"]) as analysis:
            assert next(analysis).pv
            analysis.stop()
            assert all(info.pv for info in analysis) and analysis.wait().move in ("b2c3", "d2c3")
            assert analysis.info == analysis.multipv[0]
        with raises(qirkat.OptionError):
            engine.configure({"Colour": "red"})
        with raises(qirkat.GameOverError):
            engine.play(Board(CHAIN, moves=["a1c3e5"]), SHALLOW)
    qirkat.Engine.open().close()


async def engines_for_asyncio() -> None:
    async with qirkat.AsyncEngine.open(
        command=None, game="alquerque", rules={"QuietLimit": 60}, options={"Hash": 1}, protocol="uci", timeout=60
    ) as engine:
        check_identity(engine)
        await engine.configure(options={"UCI_ShowWDL": True})
        await engine.new_game()
        chain, start = engine.board(fen=CHAIN), engine.board()
        assert (await engine.play(board=chain, limit=SHALLOW, root_moves=["a1c3e5"])).move == "a1c3e5"
        check_info(await engine.analyse(chain, SHALLOW))
        assert len(await engine.analyse(board=start, limit=SHALLOW, multipv=2, root_moves=["b2c3", "d2c3"])) == 2
        analysis: qirkat.AsyncAnalysis
        async with engine.analysis(board=start, limit=None, multipv=2, root_moves=["b2c3", "d2c3"]) as analysis:
            assert (await anext(analysis)).pv
            analysis.stop()
            assert all([info.pv async for info in analysis]) and (await analysis.wait()).move in ("b2c3", "d2c3")
            assert analysis.info == analysis.multipv[0]
    await (await qirkat.AsyncEngine.open()).close()


def errors() -> None:
    bad_input = qirkat.IllegalMoveError, qirkat.InvalidFenError, qirkat.OptionError, qirkat.RecordError
    for kind in (*bad_input, qirkat.GameOverError):
        assert issubclass(kind, qirkat.QirkatError) and issubclass(kind, ValueError)
    for fault in qirkat.EngineDiedError, qirkat.EngineRefusedError, qirkat.EngineTimeoutError:
        assert issubclass(fault, qirkat.EngineError) and issubclass(fault, qirkat.QirkatError)
    assert issubclass(qirkat.EngineTimeoutError, TimeoutError)
    with raises(qirkat.IllegalMoveError):
        Board(CHAIN).push("a1a2")
    with raises(qirkat.InvalidFenError):
        Board("5/5 w")
    with raises(qirkat.RecordError):
        list(qirkat.read_samples(STORED / "surakarta.nn"))
    with raises(qirkat.EngineError):
        qirkat.Engine.open([sys.executable, "-c", ""])


def json_lines(path: Path) -> list[dict[str, object]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def openings_and_games() -> None:
    openings = qirkat.openings(count=6, game="surakarta", rules={"QuietLimit": 100}, seed=3, plies=6, timeout=60)
    released = json_lines(STORED / "generated-surakarta.jsonl")
    assert [list(board.moves) for board in openings] == [opening["moves"] for opening in released]
    games = qirkat.read_games(STORED / "match", str(STORED / "gauntlet"))
    lines = json_lines(STORED / "match/games.jsonl") + json_lines(STORED / "gauntlet/games.jsonl")
    for game, line in zip(games, lines, strict=True):
        assert line.items() <= game.items() and game["plies"] == len(game["moves"])
    assert [game["white_points"] for game in games[:5]] == [1, 0, 1, 0.5, 1]


def samples() -> None:
    read = list(qirkat.read_samples(STORED / "self-play", STORED / "labelled/alquerque-1.samples"))
    assert [(sample.board_size, sample.exact) for sample in read] == [(6, False)] * 400 + [(5, True)] * 200
    first = qirkat.Sample(
        board_size=6, mover=8633189376, opponent=25220, score=551, outlook=9998, result=1, exact=False
    )
    assert read[0] == first and tuple(first) == (
        6,
        first.mover,
        first.opponent,
        first.score,
        first.outlook,
        first.result,
        False,
    )
    assert first.array()[0] == [0, 0, -1, 0, 0, 0]
    assert [sum(column) for column in zip(*read, strict=True)] == [
        3400,
        8618528615021,
        8162569991690,
        -75008,
        -283812,
        -24,
        200,
    ]


program()
scores()
boards()
engines()
asyncio.run(engines_for_asyncio())
errors()
openings_and_games()
samples()
