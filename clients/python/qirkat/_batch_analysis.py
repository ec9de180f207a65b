"""Many positions, searched side by side in this process."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import overload

from . import _native
from ._board import Board
from ._connection import Value, option_text
from ._errors import OptionError
from ._info import Info, info_of
from ._limit import Limit, check_limit
from ._process import log

_BOARDS_AT_ONCE = 4096


@overload
def analyse(
    boards: Iterable[Board],
    limit: Limit,
    *,
    multipv: None = None,
    options: Mapping[str, Value] | None = None,
    threads: int | None = None,
) -> list[Info]: ...


@overload
def analyse(
    boards: Iterable[Board],
    limit: Limit,
    *,
    multipv: int,
    options: Mapping[str, Value] | None = None,
    threads: int | None = None,
) -> list[list[Info]]: ...


def analyse(
    boards: Iterable[Board],
    limit: Limit,
    *,
    multipv: int | None = None,
    options: Mapping[str, Value] | None = None,
    threads: int | None = None,
) -> list[Info] | list[list[Info]]:
    """The best line of each board, as `qirkat analyse` finds it; with `multipv`, a list of lines for each.

    It uses every core unless `threads` says otherwise, and Ctrl-C stops it. `options` are the engine's.
    """
    check_limit(limit, None)
    if threads is not None and not 1 <= threads <= 1024:
        raise ValueError(f"threads must be from 1 to 1024, not {threads!r}")
    settings = [(str(name), option_text(value)) for name, value in (options or {}).items()]
    if any(name.lower() == "multipv" for name, _ in settings):
        raise OptionError("MultiPV is not set among the options: pass it as multipv=")
    try:
        analyser = _native.Analyser(
            limit._amounts, [*settings, ("MultiPV", str(1 if multipv is None else multipv))], threads
        )
    except ValueError as error:
        raise OptionError(str(error)) from None

    found: list[list[Info]] = []
    # A generator may give the same board each time, with another move played on it.
    games = (_game_of(board, limit) for board in boards)
    while some := list(islice(games, _BOARDS_AT_ONCE)):
        for game, reports in zip(some, analyser.analyse(some), strict=True):
            found.append([info_of(report, game) for report in reports])
    for warning in analyser.take_warnings():
        log.warning("%s", warning)
    return [lines[0] for lines in found] if multipv is None else found


def _game_of(board: Board, limit: Limit) -> _native.Game:
    if not isinstance(board, Board):
        raise TypeError(f"expected boards, like Board(fen), not {board!r:.200}")
    check_limit(limit, board.turn)
    return board._game.copy()
