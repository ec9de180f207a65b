"""The arena from Python, and the examples that meet it."""

import json
import os
import re
import shutil
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pandas
import pytest

import qirkat
from qirkat import Board

EXAMPLES = Path(__file__).parents[1] / "examples"
LINE = json.dumps({"version": 1, "moves": ["c2c3"], "result": "0-1"})


def run(*command: str | Path) -> str:
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.check_output([sys.executable, *command], text=True, env={**os.environ, "PATH": path})


@pytest.fixture(scope="module")
def tournament(tmp_path_factory: pytest.TempPathFactory) -> Path:
    out = tmp_path_factory.mktemp("some results") / "greedy"
    run("-m", "qirkat", "arena", "run", EXAMPLES / "greedy.toml", "--out", out)
    return out


@pytest.mark.parametrize("game", ["alquerque", "surakarta"])
def test_the_example_engine_passes_the_check(game: str) -> None:
    report = run("-m", "qirkat", "arena", "check", "--game", game, "--", sys.executable, EXAMPLES / "greedy_engine.py")
    assert "FAIL" not in report and "ok" in report


def test_the_sample_tournament_reads_into_pandas_and_replays(tournament: Path) -> None:
    games = pandas.DataFrame(qirkat.read_games(tournament))
    assert (len(games), set(games.white)) == (10, {"greedy", "qirkat"})
    for row in games.itertuples():
        board = Board(row.start_fen, game=row.game, rules=row.rules, moves=row.moves)
        assert (board.result(), board.outcome().reason, len(board.moves)) == (row.result, row.reason, row.plies)


def test_openings_are_those_of_the_tournament(tournament: Path) -> None:
    rounds = {row["round"]: row["moves"][: row["opening_plies"]] for row in qirkat.read_games(tournament)}
    assert [board.moves for board in qirkat.openings(5)] == [rounds[number] for number in range(1, 6)]


def test_openings_follow_their_seed_and_rules() -> None:
    first, second = (qirkat.openings(4, game="surakarta", rules={"QuietLimit": 50}, seed=n, plies=4) for n in (1, 2))
    assert first != second
    assert {(len(board.moves), board.rules["QuietLimit"]) for board in first} == {(4, 50)}
    with pytest.raises(ValueError, match="seed"):
        qirkat.openings(1, seed=-1)


@pytest.mark.parametrize("text", [f"\ufeff{LINE}\r\n\r\n{LINE}", f"{LINE}\r{LINE}", f"{LINE}\n{LINE}\n{LINE[:20]}"])
def test_a_resaved_or_torn_file_of_games_is_read(tmp_path: Path, text: str) -> None:
    (tmp_path / "games.jsonl").write_bytes(text.encode())
    assert [(row["plies"], row["white_points"]) for row in qirkat.read_games(tmp_path)] == [(1, 0.0)] * 2


@pytest.mark.parametrize("damage", [LINE[:20] + "\n", "[]", "nonsense", LINE.replace("1,", "2,"), '{"version": 1}'])
def test_damage_is_named_with_its_line(tmp_path: Path, damage: str) -> None:
    (tmp_path / "copy.jsonl").write_text(f"{LINE}\n{damage}")
    with pytest.raises(qirkat.RecordError, match=r"copy\.jsonl, line 2"):
        qirkat.read_games(tmp_path / "copy.jsonl")


def test_a_stream_gives_the_games_before_the_damage(tmp_path: Path) -> None:
    (tmp_path / "games.jsonl").write_text(f"{LINE}\nnonsense\n")
    games = qirkat.iter_games(tmp_path)
    assert next(games)["plies"] == 1
    with pytest.raises(qirkat.RecordError, match="line 2"):
        next(games)


def test_training_rows_are_varied_legal_and_repeatable() -> None:
    first, again, other = (run(EXAMPLES / "training_rows.py", "--games=8", "--nodes=200", f"--seed={n}") for n in "112")
    assert first == again != other
    rows = pandas.read_csv(StringIO(first))
    assert len(rows) > 80 and rows.position.is_unique
    assert all(row.move in Board(row.position).legal_moves for row in rows.itertuples())
    assert rows.score.corr(rows.result) > 0


def test_a_line_is_torn_only_if_it_breaks_off(tmp_path: Path) -> None:
    line = json.dumps({"version": 1, "rules": {"Huffing": True}, "white": "{a}", "moves": [], "result": "0-1"})
    for cut in range(len(line)):
        (tmp_path / "games.jsonl").write_text(f"{line}\n{line[:cut]}\0\0")
        assert len(qirkat.read_games(tmp_path)) == 1
    (tmp_path / "games.jsonl").write_text(f"{line}\n{line.replace(':', '', 1)}")
    with pytest.raises(qirkat.RecordError, match="line 2"):
        qirkat.read_games(tmp_path)


def test_a_name_that_is_not_in_the_manifest_is_damage(tournament: Path, tmp_path: Path) -> None:
    (tmp_path / "manifest.json").write_bytes((tournament / "manifest.json").read_bytes())
    (tmp_path / "games.jsonl").write_text((tournament / "games.jsonl").read_text().replace('"greedy"', '"needy"'))
    with pytest.raises(qirkat.RecordError, match=r"line 1: .* no engine 'needy'"):
        qirkat.read_games(tmp_path)


def test_the_example_agent_learns_and_is_rated_against_the_levels(tmp_path: Path) -> None:
    examples = Path(shutil.copytree(EXAMPLES, tmp_path / "examples"))
    printed = run(examples / "learning_agent.py", "--updates=20", "--out", examples / "learned.npz")
    early, late = map(float, re.findall(r"([\d.]+)%", printed))
    assert late > early + 15
    run("-m", "qirkat", "arena", "run", examples / "learned.toml", "--rounds=3", "--out", tmp_path / "results")
    games = qirkat.read_games(tmp_path / "results")
    assert len(games) == 24 and {game["reason"] for game in games} <= {
        "captured",
        "blocked",
        "repetition",
        "quiet-limit",
    }
