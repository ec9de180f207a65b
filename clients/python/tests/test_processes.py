"""No process is left behind, and none is shared by accident."""

import gc
import signal
import subprocess
import sys
import textwrap
import threading
import time
from importlib import metadata
from typing import Any

import psutil
import pytest
from conftest import AssertGone, Eventually, Mock

import qirkat


def script(source: str, *arguments: Any) -> subprocess.Popen[str]:
    command = [sys.executable, "-c", "import qirkat, sys\n" + textwrap.dedent(source), *arguments]
    # A job in the background of a shell inherits an ignored SIGINT.
    hear_interrupts = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=hear_interrupts)


@pytest.mark.parametrize(
    "source",
    [
        "qirkat.Engine.open(sys.argv[1:], timeout=60).play(qirkat.Board(), qirkat.Limit(depth=1))",
        """
        import asyncio
        async def main():
            engine = await qirkat.AsyncEngine.open(sys.argv[1:], timeout=60)
            await engine.play(engine.board(), qirkat.Limit(depth=1))
        asyncio.run(main())
        """,
    ],
    ids=["plain", "asyncio"],
)
def test_ctrl_c_ends_even_a_frozen_engine(
    source: str, mock: Mock, eventually: Eventually, assert_gone: AssertGone
) -> None:
    with script(source, *mock.command("frozen")) as python:
        eventually(lambda: mock.heard("go"))
        children = [child.pid for child in psutil.Process(python.pid).children()]
        python.send_signal(signal.SIGINT)
    assert (python.returncode, len(children)) == (-signal.SIGINT, 1)
    assert_gone(*children)


def test_an_engine_works_on_after_a_ctrl_c_is_caught() -> None:
    source = """
        with qirkat.Engine.open(game="surakarta", timeout=60) as engine:
            try:
                for _ in engine.analysis(engine.board()):
                    print("searching", flush=True)
            except KeyboardInterrupt:
                print(engine.play(qirkat.Board("5/3b1/5/1b3/w4 w"), qirkat.Limit(depth=1)).move)
    """
    with script(source) as python:
        python.stdout.readline()
        python.send_signal(signal.SIGINT)
        assert python.stdout.read().endswith("a1c3e5\n")


def test_ctrl_c_while_the_engine_starts_leaves_no_process(
    mock: Mock, monkeypatch: pytest.MonkeyPatch, eventually: Eventually
) -> None:
    start, started = subprocess.Popen, []

    def start_then_interrupt(*arguments: Any, **keywords: Any) -> subprocess.Popen[bytes]:
        started.append(start(*arguments, **keywords))
        signal.pthread_kill(threading.main_thread().ident, signal.SIGUSR1)
        return started[0]

    monkeypatch.setattr(subprocess, "Popen", start_then_interrupt)
    usual = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        mock.open("mute")
    signal.signal(signal.SIGUSR1, usual)

    def has_ended() -> bool:
        gc.collect()
        return started[0].returncode is not None

    eventually(has_ended)


def test_the_time_after_ctrl_z_is_not_the_engines(mock: Mock, eventually: Eventually) -> None:
    source = """
        engine = qirkat.Engine.open(sys.argv[1:], timeout=60)
        engine._connection.timeout = 2
        print(engine.play(qirkat.Board(), qirkat.Limit(time=0.01)).move)
    """
    with script(source, *mock.command("slow")) as python:
        eventually(lambda: mock.heard("go"))
        python.send_signal(signal.SIGSTOP)
        time.sleep(3)
        python.send_signal(signal.SIGCONT)
        assert python.stdout.read() == "c2c3\n"


def test_killing_python_ends_an_analysis(assert_gone: AssertGone) -> None:
    source = """
        analysis = qirkat.Engine.open(timeout=60).analysis(qirkat.Board(game="surakarta"))
        print(flush=True)
        analysis.wait()
    """
    with script(source) as python:
        python.stdout.readline()
        children = [child.pid for child in psutil.Process(python.pid).children()]
        python.kill()
    assert len(children) == 1
    assert_gone(*children)


def test_a_forgotten_engine_and_one_that_ignores_quit_are_ended(mock: Mock, assert_gone: AssertGone) -> None:
    assert_gone(qirkat.Engine.open().pid)
    mock.open("clinging").close()
    assert_gone(*mock.pids())


def test_forked_workers_get_processes_of_their_own() -> None:
    source = """
        import multiprocessing
        engine = qirkat.Engine.open(game="surakarta", timeout=60)
        def reply(move):
            board = engine.board()
            board.push(move)
            return engine.play(board, qirkat.Limit(depth=2)).move in board.legal_moves and engine.pid
        pid = reply("a2a3")
        with multiprocessing.get_context("fork").Pool(2) as pool:
            pids = pool.map(reply, engine.board().legal_moves)
        print(all(pids), pid in pids, reply("a2a3") == pid)
    """
    with script(source) as python:
        assert python.stdout.read() == "True False True\n"


def test_a_fork_while_another_thread_is_in_play_leaves_both_sides_working() -> None:
    source = """
        import os, signal, threading, time
        engine = qirkat.Engine.open(game="surakarta", options={"BuiltInKnowledge": False}, timeout=60)
        chain = qirkat.Board("5/3b1/5/1b3/w4 w")
        thread = threading.Thread(target=engine.play, args=[engine.board(), qirkat.Limit(time=600)], daemon=True)
        thread.start()
        while (search := engine._search) is None:
            time.sleep(0.01)
        if os.fork() == 0:
            signal.alarm(50)
            print(engine.play(chain, qirkat.Limit(depth=1)).move, flush=True)
            engine.close()
            os._exit(0)
        os.wait()
        print(thread.is_alive())
        search.stop()
        print(search.wait().move in engine.board().legal_moves)
    """
    with script(source) as python:
        assert python.stdout.read() == "a1c3e5\nTrue\nTrue\n"


def test_ctrl_c_stops_an_analysis_of_many_boards() -> None:
    source = """
        def boards():
            yield from [qirkat.Board(game="surakarta")] * 3
            print(flush=True)
        try:
            qirkat.analyse(boards(), qirkat.Limit(time=600), threads=2)
        except KeyboardInterrupt:
            print(qirkat.analyse([qirkat.Board("5/3b1/5/1b3/w4 w")], qirkat.Limit(depth=1))[0].pv[0])
    """
    with script(source) as python:
        python.stdout.readline()
        time.sleep(0.3)
        python.send_signal(signal.SIGINT)
        assert python.communicate(timeout=60)[0] == "a1c3e5\n"


def test_the_module_runs_the_program_of_its_own_version() -> None:
    printed = subprocess.check_output([sys.executable, "-m", "qirkat", "--version"], text=True)
    assert printed.split() == ["qirkat", qirkat.__version__] == ["qirkat", metadata.version("qirkat")]


def test_a_board_needs_no_process() -> None:
    with script("print(qirkat.Board().legal_moves[0], len(__import__('psutil').Process().children()))") as python:
        assert python.stdout.read() == "b2c3 0\n"
