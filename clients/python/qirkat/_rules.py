"""The rules in force, as the engine reported them. Nothing here knows what they mean."""

from typing import NamedTuple

RuleValue = str | int | bool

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
