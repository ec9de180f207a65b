"""Training samples and tables, as the program writes them."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import pandas
import pytest

import qirkat
from qirkat import Board


def run(words: str, directory: Path) -> Path:
    subprocess.run([qirkat.executable(), *words.split(), directory], check=True, capture_output=True)
    return directory


@pytest.fixture(scope="module")
def samples(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return run("train play --game alquerque --seeds 1-2 --samples 200 --nodes 100 --out", tmp_path_factory.mktemp("s"))


def test_samples_read_into_pandas(samples: Path) -> None:
    rows = pandas.DataFrame(qirkat.read_samples(samples))
    assert (len(rows), set(rows.board_size), set(rows.exact)) == (400, {5}, {False})
    assert set(rows.result) <= {-1, 0, 1}
    leads = [sum(map(sum, sample.array())) for sample in qirkat.read_samples(*sorted(samples.iterdir()))]
    assert leads == [row.mover.bit_count() - row.opponent.bit_count() for row in rows.itertuples()]
    assert rows.outlook.abs().max() <= 10_000 and rows.outlook.corr(rows.score) > 0


def test_samples_with_marks_are_read_too(tmp_path: Path) -> None:
    run("train play --game alquerque-bell --seeds 1 --samples 50 --nodes 100 --out", tmp_path)
    samples = list(qirkat.read_samples(tmp_path))
    assert len(samples) == 50
    assert all(sample.mover and not sample.mover & sample.opponent for sample in samples)


def test_a_samples_array_is_laid_out_like_a_boards() -> None:
    assert qirkat.Sample(5, 1 << 1, 1 << 6 * 3 + 4, 0, 0, 0, False).array() == Board("5/4b/5/5/1w3 w").array()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a file"),
        (lambda data: data[:8] + b"\3" + data[9:], "version 3"),
        (lambda data: data[:16], "cut short"),
        (lambda data: data[:-24], "cut short"),
        (lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:], "damaged"),
    ],
)
def test_a_damaged_file_of_samples_gives_none(
    samples: Path, tmp_path: Path, spoil: Callable[[bytes], bytes], cause: str
) -> None:
    (tmp_path / "bad.samples").write_bytes(spoil((samples / "alquerque-1.samples").read_bytes()))
    with pytest.raises(qirkat.RecordError, match=cause):
        next(qirkat.read_samples(tmp_path))


def test_a_board_has_the_value_in_its_tables(tmp_path: Path, caplog: pytest.LogCaptureFixture) -> None:
    tables = run("tables build --game alquerque --men 3 --dir", tmp_path / "my tables")
    with qirkat.Engine.open(options={"TablePath": tables}, timeout=60) as engine:
        board = engine.board("1w1w1/2b2/5/5/5 w")
        assert (board.value(), engine.board().value()) == ("win", None)
        board.push(engine.play(board, qirkat.Limit(depth=1)).move)
        assert board.copy().value() == "loss"
    assert Board("b5/6/6/6/6/w5 w", game="surakarta", tables=tables).value() is None
    assert "no tables" in caplog.text
    with pytest.raises(qirkat.OptionError, match="absent"):
        Board(tables=tmp_path / "absent").value()


def test_the_built_in_tables_answer_without_a_folder() -> None:
    assert [Board(fen).value() for fen in ("1w1w1/2b2/5/5/5 w", "5/5/2b2/5/w4 w", None)] == ["win", "draw", None]


def test_tables_are_found_when_they_are_built_after_the_first_look(tmp_path: Path) -> None:
    two, three = (Board(fen, game="surakarta", tables=tmp_path) for fen in ("b5/6/6/6/6/w5 w", "b5/6/6/6/6/ww4 w"))
    assert (two.value(), three.value()) == (None, None)
    run("tables build --game surakarta --men 2 --dir", tmp_path)
    assert two.value() is not None and three.value() is None
    run("tables build --game surakarta --men 3 --dir", tmp_path)
    assert three.value() is not None


def test_a_directory_without_samples_brings_a_warning(tmp_path: Path, caplog: pytest.LogCaptureFixture) -> None:
    assert list(qirkat.read_samples(tmp_path)) == []
    assert "holds no .samples files" in caplog.text
