"""Where the `qirkat` program is."""

import os
import shutil
from functools import cache
from importlib import metadata
from pathlib import Path

from ._errors import EngineError


def executable() -> str:
    """The path of the `qirkat` program: `$QIRKAT`, or else the one installed with this package, or on the PATH."""
    found = os.environ.get("QIRKAT") or _installed() or shutil.which("qirkat")
    if found is None:
        raise EngineError("the qirkat program is not installed; put it on the PATH, or its path in QIRKAT")
    return found


@cache
def _installed() -> str | None:
    site = Path(__file__).parent.parent
    # `pip install --target` moves the program to `bin` without recording it.
    places = [site / "bin" / "qirkat", site / "bin" / "qirkat.exe"]
    for wheel in metadata.distributions(name="qirkat", path=[str(site)]):
        places += [site / file for file in wheel.files or () if file.name in ("qirkat", "qirkat.exe")]
    return next((str(place.resolve()) for place in places if place.is_file()), None)
