"""Games in PGN, with their tags, comments and variations. The core reads and writes the text."""

from __future__ import annotations

import contextlib
import os
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TextIO

from . import _native
from ._board import Board, not_one_string
from ._errors import RecordError
from ._process import log
from ._rules import RuleValue, resolve, rules_of

_CHUNK = 1 << 16


@dataclass
class Notes:
    """What follows one move. A glyph is a number of PGN's, such as 1 for `!` and 4 for `??`."""

    glyphs: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    variations: list[Variation] = field(default_factory=list)
    """Each replaces the move."""


@dataclass
class Variation:
    """A line that could have been played. `notes[ply]` belongs to `moves[ply]`."""

    moves: list[str] = field(default_factory=list)
    notes: dict[int, Notes] = field(default_factory=lambda: defaultdict(Notes))
    introduction: list[str] = field(default_factory=list)
    """The comments before its first move."""
    afterword: list[str] = field(default_factory=list)
    """The comments after its closing bracket."""


@dataclass
class PgnGame:
    """A game with all that PGN says of it. `notes[ply]` belongs to `board.moves[ply]`, and `str` gives the PGN."""

    board: Board
    tags: dict[str, str] = field(default_factory=dict)
    notes: dict[int, Notes] = field(default_factory=lambda: defaultdict(Notes))
    result: str = "*"
    """It is needed only where the board does not end the game, as after a resignation. `*` leaves it to the tag."""
    introduction: list[str] = field(default_factory=list)
    """The comments before the first move."""
    afterword: list[str] = field(default_factory=list)
    """The comments after the result."""

    def __str__(self) -> str:
        tags = [(name, str(value)) for name, value in self.tags.items()]
        notes = [(ply, *note) for ply, notes in self.notes.items() for note in _flatten(notes)]
        result = self.tags.get("Result", "*") if self.result == "*" else self.result
        try:
            return _native.write_pgn(self.board._game, tags, result, self.introduction, notes, self.afterword)
        except (ValueError, OverflowError) as error:
            raise RecordError(f"the game cannot be written: {error}") from None


def read_pgn(
    source: str | os.PathLike[str] | TextIO,
    *,
    game: str = "alquerque",
    rules: Mapping[str, RuleValue] | None = None,
    encoding: str = "utf-8",
    skip_bad: bool = False,
) -> Iterator[PgnGame]:
    """The games of a file, one at a time. `game` and `rules` hold where a game does not name its own.

    A bad game raises `RecordError`, or with `skip_bad` is logged and passed over.
    """
    usual = resolve(game, rules)
    with contextlib.ExitStack() as opened:
        if isinstance(source, (str, os.PathLike)):
            # Bytes that do not fit go on to the reader, which says on which line they are.
            source = opened.enter_context(open(source, encoding=encoding, errors="surrogateescape", newline=""))
        if not isinstance(source.read(0), str):
            raise TypeError("expected a path, or a file that is open as text")
        name, read = getattr(source, "name", "the PGN"), source.read
        reader = _native.PgnReader(lambda: read(_CHUNK).encode(errors="surrogateescape"), usual.game, usual.changes())
        while True:
            try:
                found = reader.next_game()
            except ValueError as error:
                cause = f"{name}, {error}".replace("--encoding latin1", 'encoding="latin1"')
                if not skip_bad or type(error) is not ValueError:
                    raise RecordError(cause) from None
                log.warning("%s", cause)
                continue
            if found is None:
                return
            (native, tags, result, introduction, afterword), notes, warnings = found
            for warning in warnings:
                log.warning("%s, %s", name, warning)
            yield PgnGame(
                Board._of(native, rules_of(native)), dict(tags), _nest(notes), result, introduction, afterword
            )


def write_pgn(target: str | os.PathLike[str] | TextIO, games: Iterable[PgnGame | Board]) -> None:
    """Writes games to a file, which is not touched until they are all ready, so they may come from that same file."""
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as draft, contextlib.ExitStack() as opened:
        for game in games:
            if not isinstance(game, (PgnGame, Board)):
                raise TypeError(f"expected a PgnGame or a Board, not {game!r:.200}")
            draft.write(str(PgnGame(game) if isinstance(game, Board) else game))
        if isinstance(target, (str, os.PathLike)):
            target = opened.enter_context(open(target, "w", encoding="utf-8", newline=""))
        draft.seek(0)
        shutil.copyfileobj(draft, target)


def _nest(flat: list[_native._Note]) -> dict[int, Notes]:
    main: dict[int, Notes] = defaultdict(Notes)
    lines: list[Variation] = []
    for ply, kind, text in flat:
        if kind == "m":
            lines[-1].moves.append(text)
        elif kind == ")":
            lines.pop()
        elif lines and not lines[-1].moves:
            lines[-1].introduction.append(f"${text}" if kind == "$" else text)
        else:
            notes = lines[-1].notes[len(lines[-1].moves) - 1] if lines else main[ply]
            if kind == "$":
                notes.glyphs.append(int(text))
            elif kind == "{":
                (notes.variations[-1].afterword if notes.variations else notes.comments).append(text)
            else:
                lines.append(Variation())
                notes.variations.append(lines[-1])
    return main


def _flatten(notes: Notes) -> Iterator[tuple[str, str]]:
    """It keeps a stack of its own, since variations may nest deeper than Python's."""
    stack = [_parts(notes)]
    while stack:
        part = next(stack[-1], None)
        if part is None:
            stack.pop()
        elif isinstance(part, Notes):
            stack.append(_parts(part))
        else:
            yield part


def _parts(notes: Notes) -> Iterator[tuple[str, str] | Notes]:
    yield from (("$", str(glyph)) for glyph in notes.glyphs)
    yield from _comments(notes.comments)
    for variation in notes.variations:
        if any(notes != Notes() for ply, notes in variation.notes.items() if not 0 <= ply < len(variation.moves)):
            raise RecordError(f"the variation {variation.moves} has notes for a ply that it lacks")
        yield "(", ""
        yield from _comments(variation.introduction)
        for ply, move in enumerate(not_one_string(variation.moves)):
            yield "m", move
            if ply in variation.notes:
                yield variation.notes[ply]
        yield ")", ""
        yield from _comments(variation.afterword)


def _comments(comments: list[str]) -> Iterator[tuple[str, str]]:
    if isinstance(comments, str):
        raise TypeError(f"expected a list of comments, like {[comments]}, not one string")
    return (("{", comment) for comment in comments)
