"""What a forked child must put right, since the threads that held locks and processes do not come with it."""

import os
import sys
import threading
import weakref
from typing import Protocol


class _Inherited(Protocol):
    def _after_fork(self) -> None: ...


_watched: weakref.WeakSet[_Inherited] = weakref.WeakSet()

no_fork = threading.RLock()
"""Held while a process starts. A child forked then would keep its pipes open, and the start would wait for ever."""


def watch_for_fork(inherited: _Inherited) -> None:
    with no_fork:
        _watched.add(inherited)


def _in_child() -> None:
    no_fork.release()
    for inherited in list(_watched):
        inherited._after_fork()


if sys.platform != "win32":
    os.register_at_fork(before=no_fork.acquire, after_in_parent=no_fork.release, after_in_child=_in_child)
