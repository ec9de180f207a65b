import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import psutil
import pytest

import qirkat
from qirkat import _pipes

Eventually = Callable[[Callable[[], object]], None]
AssertGone = Callable[..., None]


@pytest.fixture
def engine() -> Iterator[qirkat.Engine]:
    with qirkat.Engine.open(timeout=60) as engine:
        yield engine


@pytest.fixture(params=["native", "threaded"])
def both_pipes(request: pytest.FixtureRequest, monkeypatch: pytest.MonkeyPatch) -> None:
    """Runs a test again on the pipes that Windows uses."""
    if request.param == "threaded":
        monkeypatch.setattr(_pipes, "open_pipes", _pipes.ThreadedPipes)


class Mock:
    def __init__(self, log: Path) -> None:
        self.log = log

    def command(self, habit: str) -> list[str | Path]:
        return [sys.executable, "-IS", Path(__file__).with_name("mock_engine.py"), habit, self.log]

    def open(self, habit: str, **keywords: Any) -> qirkat.Engine:
        return qirkat.Engine.open(self.command(habit), **{"timeout": 60, **keywords})

    def impatient(self, habit: str) -> qirkat.Engine:
        """The short timeout begins after the handshake, which a loaded machine may make slow."""
        engine = self.open(habit)
        engine._connection.timeout = 0.3
        return engine

    def heard(self, prefix: str = "") -> list[str]:
        lines = self.log.read_text().splitlines() if self.log.exists() else []
        return [line for line in lines if line.startswith(prefix)]

    def pids(self) -> list[int]:
        return [int(line.split()[1]) for line in self.heard(("pid", "child"))]


@pytest.fixture
def mock(tmp_path: Path) -> Mock:
    return Mock(tmp_path / "heard.txt")


@pytest.fixture
def eventually() -> Eventually:
    def wait(condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    return wait


@pytest.fixture
def assert_gone(eventually: Eventually) -> AssertGone:
    def is_gone(pid: int) -> bool:
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return lambda *pids: eventually(lambda: all(map(is_gone, pids)))
