"""One run of an engine: its process, and the core's conversation with it."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from . import _native
from ._board import Board
from ._errors import EngineRefusedError, EngineTimeoutError, GameOverError, OptionError
from ._process import POLL_INTERVAL, log, start_process
from ._rules import Rules

Protocol = Literal["uci", "ugi"]
Value = str | int | bool | os.PathLike[str] | None

_LONGEST_WAIT = 4 * POLL_INTERVAL
"""A longer wait for one line means that Python itself was suspended, as by Ctrl-Z."""


@dataclass(frozen=True)
class Option:
    """An option as the engine declares it. `type` is `check`, `spin`, `combo`, `string` or `button`."""

    name: str
    type: str
    default: str = ""
    min: int | None = None
    max: int | None = None
    choices: tuple[str, ...] = ()


class Connection:
    """Talk to the engine inside `with connection:`, which ends its process if an exchange is left half done."""

    def __init__(self, command: Sequence[str], protocol: Protocol, timeout: float):
        self.timeout = timeout
        self.talk = _native.Conversation(protocol == "ugi")
        self.sending = threading.RLock()
        """Keeps commands in order, since any thread may send `stop`."""
        self.last_wait = 0.0
        """The seconds of the latest `listen` that count against the engine."""
        self._rules: Rules | None = None
        self.process = start_process(command)
        with self:
            _, complaint, _, _ = self._wait_for(self.talk.handshake(), f"{protocol}ok")
        if complaint is not None:
            self.warn(complaint)
        self.options = {
            name: Option(name, kind, default, least, most, tuple(choices))
            for name, kind, default, least, most, choices in self.talk.options()
        }

    def __enter__(self) -> Connection:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is not None and not isinstance(error, (EngineRefusedError, GameOverError, OptionError)):
            self.process.kill()

    @property
    def is_alive(self) -> bool:
        return self.process.kill.alive

    def flush(self) -> None:
        with self.sending:
            self.process.send(self.talk.take_output())

    def listen(self) -> tuple[_native._Report | None, _native._Answer | None] | None:
        """What the next line brings; `None` after a polling interval without a line."""
        began = time.monotonic()
        line = self.process.read_line()
        self.last_wait = min(time.monotonic() - began, _LONGEST_WAIT)
        if line is None:
            return None
        report, answer, warning = self.talk.receive(line)
        if warning is not None:
            self.warn(warning)
        return report, answer

    def warn(self, warning: str) -> None:
        log.warning("%s: %s", self.process.name, warning)

    def setting(self, name: str, value: Value) -> tuple[Option, str]:
        """The option, and the value as the engine spells it."""
        try:
            declared, text = self.talk.setting(str(name), "" if value is None else option_text(value))
        except ValueError as error:
            raise OptionError(f"{self.process.name} {error}") from None
        option = self.options[declared]
        if (value is None) != (option.type == "button"):
            raise OptionError(f"{declared} cannot be {value!r}: None presses a button, and other options take a value")
        return option, text

    def set_option(self, name: str, text: str) -> None:
        """`text` is from `setting`."""
        self.talk.set_option(name, text)
        self._catch_up()

    def new_game(self) -> None:
        self.talk.new_game()
        self._catch_up()

    def set_rules(self, board: Board) -> None:
        """Puts the board's rules in force. An engine without the option `Game` plays only its first game."""
        if board._rules == self._rules:
            return
        if self._rules and self._rules.game != board.game and "game" not in map(str.lower, self.options):
            raise OptionError(f"the engine has no Game option and plays {self._rules.game}, not {board.game}")
        try:
            lacks = self.talk.set_rules(board._game)
        except ValueError as error:
            raise OptionError(f"{self.process.name} cannot play by these rules: it {error}") from None
        for lack in lacks:
            self.warn(f"it {lack}, so it does not know that ending")
        self._rules = None
        self.new_game()
        self._rules = board._rules

    def ask(self, ticket: int, awaited: str) -> str:
        """The text of a request's answer, unless the engine refuses it."""
        _, refusal, text, _ = self._wait_for(ticket, awaited)
        if refusal is not None:
            raise EngineRefusedError(refusal)
        return text or ""

    def _catch_up(self) -> None:
        self.ask(self.talk.ping(), "readyok")

    def _wait_for(self, ticket: int, awaited: str) -> _native._Answer:
        self.flush()
        time_left = self.timeout
        while time_left > 0:
            _, answer = self.listen() or (None, None)
            if answer is not None and answer[0] == ticket:
                return answer
            time_left -= self.last_wait
        raise EngineTimeoutError(f"{self.process.name} sent no {awaited} within {self.timeout:g} s")


def option_text(value: Value) -> str:
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)
