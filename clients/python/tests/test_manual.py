import re
from pathlib import Path

import qirkat

MANUAL = (Path(__file__).parents[3] / "docs/python.md").read_text(encoding="utf-8")


def test_the_manuals_python_runs() -> None:
    blocks = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


def test_the_manual_names_everything_public() -> None:
    classes = qirkat.Board, qirkat.Engine, qirkat.Analysis
    members = [name for kind in classes for name in vars(kind) if not name.startswith("_")]
    assert [name for name in qirkat.__all__ + members if not re.search(rf"\b{name}\b", MANUAL)] == []


def test_the_asyncio_forms_have_the_same_members() -> None:
    for plain, awaited in (qirkat.Engine, qirkat.AsyncEngine), (qirkat.Analysis, qirkat.AsyncAnalysis):
        assert {name for name in vars(plain).keys() ^ vars(awaited).keys() if not name.startswith("_")} == set()
