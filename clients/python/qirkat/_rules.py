"""The rules in force, as the engine reports them. Nothing here knows what they mean."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from . import _native
from ._options import find_option, format_value, read_option

RuleValue = str | int | bool

GAME_OPTION, *RULE_OPTIONS = filter(None, (read_option(line.split()) for line in _native.rule_option_lines()))

GAME_END_RULES = ("Blocked", "Stalled", "QuietLimit", "WalledIn")
"""An engine that cannot be told these still plays legal moves."""

UNREPORTED_VALUES: dict[str, RuleValue] = {"WalledIn": False}
"""The engine leaves a rule out of its reports while it has this value."""


class Rules(NamedTuple):
    game: str
    values: tuple[tuple[str, RuleValue], ...]
    changed: frozenset[str]
    """The names of those that differ from the game's own."""
    start_fen: str

    def new_game(self, fen: str | None) -> _native.Game:
        return _native.Game(self.game, [(name, str(value)) for name, value in self.values if name in self.changed], fen)


def resolve(game: str, changes: Mapping[str, RuleValue] | None) -> Rules:
    """Checks a game and changes to its rules."""
    chosen = ((find_option(RULE_OPTIONS, name, "rule"), value) for name, value in (changes or {}).items())
    settings = tuple((option.name, format_value(option, value)) for option, value in chosen)
    return _resolve(format_value(GAME_OPTION, game), settings)


@lru_cache(maxsize=256)
def _resolve(game: str, changes: tuple[tuple[str, str], ...]) -> Rules:
    state = json.loads(_native.Game(game, changes, None).state_json())
    values = state["rules"]
    own = dict(_resolve(game, ()).values) if changes else values
    changed = frozenset(name for name, value in values.items() if value != own.get(name))
    return Rules(game, tuple(values.items()), changed, state["fen"])
