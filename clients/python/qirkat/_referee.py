"""The `qirkat` process that boards ask about the rules. It never searches, so it always answers at once."""

import json
import os
import sys
import threading
from collections.abc import Mapping, Sequence
from functools import lru_cache

from ._errors import EngineRefusedError
from ._executable import executable
from ._options import Option, find_option, format_value
from ._rules import UNREPORTED_VALUES, Rules, RuleValue
from ._session import Session

_TIMEOUT = 30.0


class Referee:
    def __init__(self, tables: str | None):
        self._tables = tables
        self._lock = threading.Lock()
        self._session: Session | None = None

    def ask(self, rules: Rules, position: str, subjects: Sequence[str]) -> list[str]:
        with self._lock, self._running(rules) as session:
            session.set_rules(rules)
            return session.query(position, subjects)

    def lists_all(self, rules: Rules, position: str, moves: Sequence[str]) -> bool:
        """Whether each move of a line is legal, and spelled as the engine lists it."""
        with self._lock, self._running() as session:
            session.set_rules(rules)
            try:
                choices = session.legal_moves_along(position, moves)
            except EngineRefusedError:
                return False
        return all(move in legal.split() for move, legal in zip(moves, choices, strict=True))

    def diagram(self, rules: Rules, position: str) -> str:
        with self._lock, self._running() as session:
            session.set_rules(rules)
            return "\n".join(line for line in session.text(position, "d") if not line.startswith("Fen:"))

    def rule_options(self) -> tuple[Option, list[Option]]:
        """The option `Game`, and those of the single rules, which the default game has all of."""
        with self._lock, self._running() as session:
            session.set_option("Game", session.options["Game"].default)
            state = json.loads(session.query("position startpos", ["state"])[0])
            names = {*state["rules"], *UNREPORTED_VALUES}
            return session.options["Game"], [option for option in session.options.values() if option.name in names]

    def start(self, settings: Mapping[str, str]) -> tuple[dict[str, RuleValue], str]:
        """The rules that these options put in force, and their start position."""
        with self._lock, self._running() as session:
            for name, text in settings.items():
                session.set_option(name, text)
            state = json.loads(session.query("position startpos", ["state"])[0])
            return state["rules"], state["fen"]

    def _running(self, rules: Rules | None = None) -> Session:
        if self._session is None or not self._session.is_alive:
            # With UCI a refused position is refused in every query, which UGI cannot promise.
            session = Session([executable()], "uci", _TIMEOUT)
            if self._tables is not None and rules is not None:
                with session:
                    # The rules come first, or the engine would warn that it has no tables for its default game.
                    session.set_rules(rules)
                    option = find_option(session.options.values(), "TablePath")
                    session.set_option(option.name, format_value(option, self._tables))
            self._session = session
        return self._session


@lru_cache(maxsize=8)
def referee(tables: str | None) -> Referee:
    return Referee(tables)


@lru_cache(maxsize=1)
def rule_options() -> tuple[Option, list[Option]]:
    return referee(None).rule_options()


def resolve(game: str, changes: Mapping[str, RuleValue] | None) -> Rules:
    """Checks a game and changes to its rules."""
    games, options = rule_options()
    chosen = ((find_option(options, name, "rule"), value) for name, value in (changes or {}).items())
    settings = tuple((option.name, format_value(option, value)) for option, value in chosen)
    return _resolve(format_value(games, game), settings)


@lru_cache(maxsize=256)
def _resolve(game: str, changes: tuple[tuple[str, str], ...]) -> Rules:
    defaults = {option.name: option.default for option in rule_options()[1]}
    values, start_fen = referee(None).start({"Game": game, **defaults, **dict(changes)})
    own = dict(_resolve(game, ()).values) if changes else values
    changed = frozenset(name for name, value in values.items() if value != own.get(name))
    return Rules(game, tuple(values.items()), changed, start_fen)


if sys.platform != "win32":
    # Another thread may have held a referee's lock at the fork.
    os.register_at_fork(after_in_child=referee.cache_clear)
