"""Other people's engines, good and bad."""

from pathlib import Path

import pytest
from conftest import AssertGone, Mock

import qirkat
from qirkat import Board, Engine, Limit, Option, Win

pytestmark = pytest.mark.usefixtures("both_pipes")


def test_an_engine_without_query_plays(mock: Mock) -> None:
    with mock.open("plain", options={"style": "TIMID", "Book File": "my book.txt", "Contempt": -3}) as engine:
        played = engine.play(engine.board(), Limit(white_clock=1.5, black_clock=0, white_inc=0.01, win_in=3))
        assert engine.options["Style"] == Option("Style", "combo", "very bold", choices=("very bold", "Timid"))
        assert (engine.id, engine.options["Book File"].default) == ({"name": "Mock"}, "")
    assert (played.move, played.info.score.white(), played.info.nodes) == ("c2c3", Win(3), 7)
    assert (played.info.pv, played.info.wdl) == (["C2-C3", "c4c2"], (990, 10, 0))
    assert [line for line in mock.heard()[1:] if line != "isready"] == [
        "uci",
        "ucinewgame",
        "setoption name Style value Timid",
        "setoption name Book File value my book.txt",
        "setoption name Contempt value -3",
        "position startpos",
        "go wtime 1500 btime 1 winc 10 binc 0 mate 2",
        "quit",
    ]


@pytest.mark.parametrize("text", ["a\nquit", "a\rquit", "a\x00", "a\u2028quit", "a\x85quit"])
def test_a_line_break_in_an_option_is_never_sent(mock: Mock, text: str) -> None:
    with mock.open("plain") as engine:
        for options in {"Contempt": 1, "Book File": text}, {text: 1}:
            with pytest.raises(qirkat.OptionError):
                engine.configure(options)
    assert mock.heard("setoption") == []


def test_rules_that_an_engine_cannot_follow_are_refused(
    mock: Mock, assert_gone: AssertGone, caplog: pytest.LogCaptureFixture
) -> None:
    with pytest.raises(qirkat.OptionError, match="Huffing"):
        mock.open("plain", rules={"Huffing": True})
    assert_gone(*mock.pids())
    with mock.open("plain", rules={"QuietLimit": 9}) as engine, pytest.raises(qirkat.OptionError, match="no Game"):
        engine.play(Board(game="surakarta"), Limit(depth=1))
    assert "QuietLimit" in caplog.text


def test_noise_is_passed_over(mock: Mock) -> None:
    with mock.open("noisy") as engine:
        assert repr(engine.play(Board(), Limit(depth=1))) == "PlayResult(move='c2c3', info=None)"
    with mock.open("scoreless") as engine, pytest.raises(qirkat.EngineError, match="no score"):
        engine.analyse(Board(), Limit(depth=1))


@pytest.mark.parametrize(
    ("habit", "error", "cause"),
    [
        ("crashing", qirkat.EngineDiedError, "exited with 1.*out of cheese"),
        ("orphaning", qirkat.EngineDiedError, "exited with 3"),
        ("illegal", qirkat.EngineError, "illegal move 'a1a5'"),
        ("refusing", qirkat.EngineRefusedError, "not today"),
        ("moveless", qirkat.EngineRefusedError, "no move"),
        ("endless-line", qirkat.EngineError, "16 MiB"),
    ],
)
def test_a_fault_has_its_type_and_cause(
    mock: Mock, assert_gone: AssertGone, habit: str, error: type[Exception], cause: str
) -> None:
    with mock.open(habit) as engine, pytest.raises(error, match=cause):
        engine.play(Board(), Limit(depth=1))
    assert_gone(*mock.pids())


@pytest.mark.parametrize(
    ("habit", "limit"),
    [
        ("silent", Limit(depth=1)),
        ("frozen", Limit(time=0.01)),
        ("chattering", Limit(white_clock=0.01)),
        ("frozen", None),
    ],
)
def test_an_engine_that_never_moves_times_out(
    mock: Mock, assert_gone: AssertGone, habit: str, limit: Limit | None
) -> None:
    with mock.impatient(habit) as engine:
        with pytest.raises(qirkat.EngineTimeoutError):
            engine.analysis(Board(), limit).wait()
        assert_gone(engine.pid)


def test_an_engine_that_ignores_stop_times_out(mock: Mock) -> None:
    with mock.impatient("chattering") as engine, pytest.raises(qirkat.EngineTimeoutError), engine.analysis(Board()):
        pass


def test_an_engine_that_stops_reading_times_out(mock: Mock) -> None:
    with mock.open("deaf", options={"Contempt": 1}) as engine:
        engine._connection.timeout = 0.3
        with pytest.raises(qirkat.EngineTimeoutError):
            engine.configure({"Book File": "x" * 1_000_000})


def test_an_engine_that_never_starts_is_an_error(mock: Mock, tmp_path: Path, assert_gone: AssertGone) -> None:
    with pytest.raises(qirkat.EngineTimeoutError, match="uciok"):
        mock.open("mute", timeout=0.3)
    assert_gone(*mock.pids())
    with pytest.raises(qirkat.EngineError, match="cannot start"):
        Engine.open(tmp_path / "absent")


def test_a_refused_option_leaves_the_engine_working(mock: Mock) -> None:
    with mock.open("plain") as engine:
        with pytest.raises(qirkat.EngineRefusedError, match="I will not"):
            engine.configure({"Mute": True})
        assert engine.play(Board(), Limit(depth=1)).move == "c2c3"
    assert len(mock.pids()) == 1


def test_the_call_after_a_crash_starts_the_engine_again_with_its_options(mock: Mock) -> None:
    with mock.open("crashing", options={"Contempt": 5}) as engine:
        with pytest.raises(qirkat.EngineDiedError):
            engine.play(Board(), Limit(depth=1))
        engine.new_game()
    assert mock.heard("setoption") == ["setoption name Contempt value 5"] * 2


@pytest.mark.parametrize("habit", ["bounded", "wordy", "sloppy"])
def test_only_an_exact_score_is_a_score(mock: Mock, habit: str) -> None:
    with mock.open(habit) as engine:
        played = engine.play(Board(), Limit(depth=1))
        streamed = [info.score.relative for info in engine.analysis(Board(), Limit(depth=1))]
    assert (played.move, played.info.score.relative, streamed) == ("c2c3", qirkat.Cp(12), [qirkat.Cp(12)])


def test_an_option_may_hold_the_protocols_own_words(mock: Mock) -> None:
    with mock.open("plain", options={"Pace": "default", "Book type": "min", "Motto": "c"}) as engine:
        assert [engine.options[name] for name in ("Pace", "Book type", "Motto", "Contempt")] == [
            Option("Pace", "combo", "default", choices=("default", "any")),
            Option("Book type", "combo", "min", choices=("min", "very bold")),
            Option("Motto", "string", "a var b min 3"),
            Option("Contempt", "spin", "0", -50, 50),
        ]


def test_a_restart_sends_the_options_in_the_order_in_which_they_were_set(mock: Mock) -> None:
    with mock.open("crashing", options={"Style": "Timid", "Contempt": 5}) as engine:
        engine.configure({"Style": "very bold"})
        with pytest.raises(qirkat.EngineDiedError):
            engine.play(Board(), Limit(depth=1))
        engine.new_game()
    assert [line.split()[2] for line in mock.heard("setoption")] == ["Style", "Contempt", "Style", "Contempt", "Style"]


def test_a_warning_is_logged(mock: Mock, caplog: pytest.LogCaptureFixture) -> None:
    with mock.open("warning") as engine:
        engine.play(Board(), Limit(depth=1))
    assert [(record.levelname, "my book is torn" in record.message) for record in caplog.records] == [("WARNING", True)]
