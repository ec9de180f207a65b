"""The labelled positions that `qirkat train play` writes."""

import os
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ._errors import RecordError
from ._process import log

_MAGIC = b"QIRKATSP"
_HEADER = struct.Struct("<8sII")
# By format version. The marks and rules that version 2 adds are passed over.
_RECORDS = {1: struct.Struct("<QQhhb?2x"), 2: struct.Struct("<QQhhb?18x")}
_CHECKSUM_BYTES = 4
_BITS_IN_RANK = 6


class Sample(NamedTuple):
    """A labelled position. Every value is for the side to move."""

    board_size: int
    mover: int
    """The men, as a set of bits: `6 * rank + file` on either board."""
    opponent: int
    score: int
    """The search's score, in hundredths of a man."""
    outlook: int
    """The expected result, from -10,000 to 10,000."""
    result: int
    """1, 0 or -1."""
    exact: bool
    """Whether the result and outlook come from tables."""

    def array(self) -> list[list[int]]:
        """The men as `[rank][file]`: 1 for the mover, -1 for the opponent and 0 for none."""
        ranks = (range(rank * _BITS_IN_RANK, rank * _BITS_IN_RANK + self.board_size) for rank in range(self.board_size))
        return [[(self.mover >> bit & 1) - (self.opponent >> bit & 1) for bit in rank] for rank in ranks]


def read_samples(*paths: str | os.PathLike[str]) -> Iterator[Sample]:
    """The samples of these files, and of the `.samples` files in these directories. One file is held at a time."""
    for path in map(Path, paths):
        files = sorted(path.glob("*.samples")) if path.is_dir() else [path]
        if not files:
            log.warning("%s holds no .samples files", path)
        for file in files:
            yield from _read(file)


def _read(file: Path) -> Iterator[Sample]:
    with file.open("rb") as stream:
        header = stream.read(_HEADER.size)
        if len(header) < _HEADER.size or not header.startswith(_MAGIC):
            raise RecordError(f"{file} is not a file of training samples")
        _, version, board_size = _HEADER.unpack(header)
        if version not in _RECORDS:
            raise RecordError(f"{file} has version {version}, but this package reads only 1 and 2")
        rest = memoryview(stream.read())
    record, records, checksum = _RECORDS[version], rest[:-_CHECKSUM_BYTES], rest[-_CHECKSUM_BYTES:]
    if len(records) % record.size or zlib.crc32(records, zlib.crc32(header)) != int.from_bytes(checksum, "little"):
        raise RecordError(f"{file} is damaged or cut short")
    return (Sample(board_size, *fields) for fields in record.iter_unpack(records))
