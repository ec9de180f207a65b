"""One run of an engine: the handshake, and what it has been told since."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from itertools import dropwhile

from ._errors import EngineRefusedError, EngineTimeoutError, GameOverError, OptionError
from ._limit import Protocol
from ._options import Option, find_option, format_value, read_option
from ._process import POLL_INTERVAL, log, start_process
from ._rules import GAME_END_RULES, UNREPORTED_VALUES, Rules

_COMMANDS = frozenset(["id", "option", "uciok", "ugiok", "readyok", "info", "bestmove", "response"])
_LONGEST_WAIT = 4 * POLL_INTERVAL
"""A longer wait for one line means that Python itself was suspended, as by Ctrl-Z."""


class Session:
    """Talk to the engine inside `with session:`, which ends its process if an exchange is left half done."""

    def __init__(self, command: Sequence[str], protocol: Protocol, timeout: float):
        self.protocol: Protocol = protocol
        self.timeout = timeout
        self.id: dict[str, str] = {}
        self.options: dict[str, Option] = {}
        self.pending_pings = 0
        self.last_wait = 0.0
        """The seconds of the latest `read_words` that count against the engine."""
        self._rules: Rules | None = None
        self._rule_options: set[str] = set()
        self._position = ""
        self._error: str | None = None
        self.process = start_process(command)
        with self:
            self._handshake()
        self.is_qirkat = self.id.get("name", "").startswith("Qirkat ")

    def __enter__(self) -> Session:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is not None and not isinstance(error, (EngineRefusedError, GameOverError, OptionError)):
            self.process.kill()

    @property
    def is_alive(self) -> bool:
        return self.process.kill.alive

    def read_words(self) -> list[str] | None:
        """The words of the next line, without any free text; `None` after a polling interval without a line."""
        began = time.monotonic()
        line = self.process.read_line()
        self.last_wait = min(time.monotonic() - began, _LONGEST_WAIT)
        if line is None:
            return None
        words = line.split()
        if words and words[0] not in _COMMANDS:
            words = _skip_unknown_words(words)
        if words[:1] == ["readyok"]:
            self.pending_pings = max(self.pending_pings - 1, 0)
        elif words[:1] == ["info"] and "string" in words:
            at = words.index("string")
            self._handle_info_string(words[at + 1 :])
            return words[:at] if at > 1 else []
        return words

    def take_error(self) -> str | None:
        """The first error that the engine has reported since this was last asked."""
        refusal, self._error = self._error, None
        return refusal

    def ping(self) -> None:
        self.pending_pings += 1
        self.process.send("isready")

    def send_and_wait(self, commands: str) -> None:
        self._position = ""
        self.process.send(commands)
        self.ping()
        for _ in self._lines_before("readyok"):
            if not self.pending_pings:
                break
        self._raise_error()

    def set_option(self, name: str, text: str) -> None:
        """`text` is from `format_value`."""
        if name in self._rule_options:
            self._rules = None
        self.send_and_wait(self._setoption(name, text))

    def new_game(self) -> None:
        self.send_and_wait(f"{self.protocol}newgame")

    def set_rules(self, rules: Rules) -> None:
        """Puts the rules in force. An engine is taken to know its game's own, with or without an option."""
        if rules == self._rules:
            return
        if any(name.lower() == "game" for name in self.options):
            commands = [self._checked_setoption("Game", rules.game)]
        elif self._rules is None or self._rules.game == rules.game:
            commands = []
        else:
            raise OptionError(f"the engine has no Game option and plays {self._rules.game}, not {rules.game}")
        values = {**UNREPORTED_VALUES, **dict(rules.values)}
        for name, value in values.items():
            try:
                commands.append(self._checked_setoption(name, value))
            except OptionError as error:
                if name in rules.changed and name not in GAME_END_RULES:
                    raise OptionError(f"the engine cannot play with {name}={value}: {error}") from None
                if name in rules.changed:
                    log.warning("%s cannot be told that %s is %s", self.process.name, name, value)
        self._rules = None
        self.send_and_wait("\n".join([*commands, f"{self.protocol}newgame"]))
        self._rules, self._rule_options = rules, {"Game", *values}

    def send_with_position(self, position: str, commands: str) -> None:
        """Sends a `position` command, or as little of it as will do, and then the others."""
        known, self._position = self._position, position
        if not (self.is_qirkat and known and position.startswith(known)):
            commands = f"{position}\n{commands}"
        elif added := position[len(known) :]:
            setup = f"moves{added}" if added[0] == " " and " moves " in known else position
            commands = f"{setup}\n{commands}"
        self.process.send(commands)

    def _handshake(self) -> None:
        self.process.send(self.protocol)
        for words in self._lines_before(f"{self.protocol}ok"):
            if words[:1] == [f"{self.protocol}ok"]:
                break
            if words[:2] in (["id", "name"], ["id", "author"]):
                self.id[words[1]] = " ".join(words[2:])
            elif option := read_option(words):
                self.options[option.name] = option
        if (complaint := self.take_error()) is not None:
            log.warning("%s: %s", self.process.name, complaint)

    def _lines_before(self, awaited: str) -> Iterator[list[str]]:
        time_left = self.timeout
        while time_left > 0:
            yield self.read_words() or []
            time_left -= self.last_wait
        raise EngineTimeoutError(f"{self.process.name} sent no {awaited} within {self.timeout:g} s")

    def _handle_info_string(self, words: list[str]) -> None:
        kind, text = "".join(words[:1]).lower(), " ".join(words[1:])
        if kind == "error:":
            self._position = ""
            self._error = self._error or text
        elif kind == "warning:":
            log.warning("%s: %s", self.process.name, text)

    def _raise_error(self) -> None:
        if (refusal := self.take_error()) is not None:
            raise EngineRefusedError(refusal)

    def _checked_setoption(self, name: str, value: str | int) -> str:
        option = find_option(self.options.values(), name)
        return self._setoption(option.name, format_value(option, value))

    def _setoption(self, name: str, text: str) -> str:
        return f"setoption name {name}" + ("" if self.options[name].type == "button" else f" value {text}")


def _skip_unknown_words(words: list[str]) -> list[str]:
    """The line from its first command on, as UCI asks. A line without one stays whole."""
    known = list(dropwhile(lambda word: word not in _COMMANDS, words))
    # A debugging line may speak of its bestmove. Every move, `0000` too, has a digit.
    is_chatter = known[:1] == ["bestmove"] and not any(map(str.isdigit, "".join(known[1:2])))
    return known if known and not is_chatter else words
