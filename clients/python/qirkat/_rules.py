"""The rules in force, as the engine reports them. Nothing here knows what they mean."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from . import _native
from ._errors import OptionError

RuleValue = str | int | bool

RULE_NAMES = tuple(name for name, _ in _native.Game("alquerque", (), None).rules()[1])


class Rules(NamedTuple):
    game: str
    values: tuple[tuple[str, RuleValue], ...]
    changed: frozenset[str]
    """The names of those that differ from the game's own."""
    start_fen: str

    def changes(self) -> list[tuple[str, str]]:
        return [(name, str(value)) for name, value in self.values if name in self.changed] if self.changed else []


def resolve(game: str, changes: Mapping[str, RuleValue] | None) -> Rules:
    """Checks a game and changes to its rules."""
    return _resolve(str(game), tuple((str(name), str(value)) for name, value in changes.items()) if changes else ())


def rules_of(game: _native.Game) -> Rules:
    name, values = game.rules()
    return _resolve(name, tuple(values))


@lru_cache(maxsize=256)
def _resolve(game: str, changes: tuple[tuple[str, str], ...]) -> Rules:
    for name, _ in changes:
        if name.lower() not in map(str.lower, RULE_NAMES):
            raise OptionError(f"unknown rule {name!r}; the rules are {', '.join(RULE_NAMES)}")
    try:
        state = json.loads(_native.Game(game, changes, None).state_json())
    except ValueError as error:
        raise OptionError(str(error)) from None
    values = state["rules"]
    own = dict(_resolve(game, ()).values) if changes else values
    changed = frozenset(name for name, value in values.items() if value != own[name])
    return Rules(state["game"], tuple(values.items()), changed, state["fen"])
