"""The arena's openings and its finished games."""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ._board import Board
from ._errors import RecordError
from ._program import json_rows
from ._rules import RuleValue

_WHITE_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


def openings(
    count: int,
    *,
    game: str = "alquerque",
    rules: Mapping[str, RuleValue] | None = None,
    seed: int = 0,
    plies: int | None = None,
    timeout: float = 600.0,
) -> list[Board]:
    """The openings of a tournament with this seed, in the order of its rounds; fewer if there are not that many."""
    start = Board(game=game, rules=rules)
    flags = {"game": start.game, "seed": seed, "count": count, "plies": plies}
    words = ["arena", "openings", "--json", *(f"--rule={name}={value}" for name, value in start.rules.items())]
    found = json_rows(words, flags, timeout=timeout, task=f"{count} openings")
    return [Board(opening["start_fen"], game=game, rules=rules, moves=opening["moves"]) for opening in found]


def read_games(*paths: str | os.PathLike[str]) -> list[dict[str, Any]]:
    """One row for each game in these tournament directories or `games.jsonl` files, for `pandas.DataFrame`.

    A row has the keys of its line, and `plies` and `white_points`. The tournament may still be running.
    """
    return list(iter_games(*paths))


def iter_games(*paths: str | os.PathLike[str]) -> Iterator[dict[str, Any]]:
    """The rows of `read_games` one at a time, so that any number of games fits in memory."""
    for path in map(Path, paths):
        file = path / "games.jsonl" if path.is_dir() else path
        names = _entrants(path / "manifest.json") if path.is_dir() else None
        with file.open(encoding="utf-8-sig", errors="replace") as lines:
            for number, line in enumerate(lines, 1):
                # After a loss of power, zeros may stand for what was never written.
                line = line.rstrip("\0")
                if not line.strip():
                    continue
                try:
                    row = _row(json.loads(line), names)
                except (ValueError, RecursionError) as error:
                    if not _is_torn(line, error):
                        raise RecordError(f"{file}, line {number}: this is not a game: {error}") from None
                else:
                    yield row


def _entrants(manifest: Path) -> list[str] | None:
    try:
        return [engine["name"] for engine in json.loads(manifest.read_bytes())["engines"]]
    except FileNotFoundError:
        return None
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise RecordError(f"{manifest} is not a manifest: {error}") from None


def _is_torn(line: str, error: Exception) -> bool:
    """Whether the line breaks off before its end, as the last one does while it is being written."""
    if not isinstance(error, json.JSONDecodeError) or line.endswith("\n") or not line.startswith("{"):
        return False
    return not line.endswith("}") or error.pos == len(line) or error.msg.startswith("Unterminated string")


def _row(record: object, names: list[str] | None) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise RecordError("it is no JSON object")
    if record.get("version") != 1:
        raise RecordError(f"its version is {record.get('version')}, but this package reads only 1")
    if not isinstance(record.get("moves"), list) or str(record.get("result")) not in _WHITE_POINTS:
        raise RecordError("it lacks its moves or its result")
    for name in record.get("white"), record.get("black"):
        if names is not None and name not in names:
            raise RecordError(f"the manifest has no engine {name!r}")
    return {**record, "plies": len(record["moves"]), "white_points": _WHITE_POINTS[record["result"]]}
