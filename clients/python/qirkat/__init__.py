"""Play and analyse alquerque and Surakarta with the Qirkat engine, or with any that speaks UCI or UGI.

>>> import qirkat
>>> with qirkat.Engine.open(game="alquerque") as engine:
...     engine.play(engine.board("5/3b1/5/1b3/w4 w"), qirkat.Limit(depth=4)).move
'a1c3e5'
"""

from . import _native
from ._analysis import Analysis, PlayResult
from ._arena import iter_games, openings, read_games
from ._asyncio import AsyncAnalysis, AsyncEngine
from ._batch_analysis import analyse
from ._board import Board, Outcome
from ._connection import Option
from ._engine import Engine
from ._env import env, vector_env
from ._errors import (
    EngineDiedError,
    EngineError,
    EngineRefusedError,
    EngineTimeoutError,
    GameOverError,
    IllegalMoveError,
    InvalidFenError,
    OptionError,
    QirkatError,
    RecordError,
)
from ._executable import executable
from ._info import Info
from ._limit import Limit
from ._pgn import Notes, PgnGame, Variation, read_pgn, write_pgn
from ._review import Review, ReviewedMove, review
from ._samples import Sample, read_samples
from ._score import Cp, Loss, PovScore, Score, Side, Win
from ._symmetry import Symmetry

__version__: str = _native.VERSION

__all__ = [
    "Analysis",
    "AsyncAnalysis",
    "AsyncEngine",
    "Board",
    "Cp",
    "Engine",
    "EngineDiedError",
    "EngineError",
    "EngineRefusedError",
    "EngineTimeoutError",
    "GameOverError",
    "IllegalMoveError",
    "Info",
    "InvalidFenError",
    "Limit",
    "Loss",
    "Notes",
    "Option",
    "OptionError",
    "Outcome",
    "PgnGame",
    "PlayResult",
    "PovScore",
    "QirkatError",
    "RecordError",
    "Review",
    "ReviewedMove",
    "Sample",
    "Score",
    "Side",
    "Symmetry",
    "Variation",
    "Win",
    "analyse",
    "env",
    "executable",
    "iter_games",
    "openings",
    "read_games",
    "read_pgn",
    "read_samples",
    "review",
    "vector_env",
    "write_pgn",
]
