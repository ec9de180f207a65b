"""The options that an engine declares, and the check of a value against one."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass

from ._errors import OptionError

Value = str | int | bool | os.PathLike[str] | None

_UNSENDABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
# A name may hold the word "type", so a type that the protocol knows is looked for first.
_DECLARATIONS = [
    re.compile(rf"option name (.+?) type ({kinds})( .*|)") for kinds in ("check|spin|combo|button|string", r"\w+")
]
_NUMBER = r"[-+]?[0-9]{1,20}"


@dataclass(frozen=True)
class Option:
    """An option as the engine declares it. `type` is `check`, `spin`, `combo`, `string` or `button`."""

    name: str
    type: str
    default: str = ""
    min: int | None = None
    max: int | None = None
    choices: tuple[str, ...] = ()


def read_option(words: list[str]) -> Option | None:
    """A default or a choice may hold the protocol's own words, as in `default min var min var max`."""
    line = " ".join(words)
    found = next(filter(None, (declaration.fullmatch(line) for declaration in _DECLARATIONS)), None)
    if found is None:
        return None
    name, kind, fields = found.groups()
    choices: list[str] = []
    if kind == "combo":
        fields, *choices = fields.split(" var ")
        if choices and not fields:
            # The default may come last.
            choices[-1], key, value = choices[-1].partition(" default ")
            fields = key + value
    default = fields.partition(" default ")[2]
    if kind != "spin":
        return Option(name, kind, "" if default == "<empty>" else default, choices=tuple(choices))
    least, most = (re.search(f" {key} ({_NUMBER})", fields) for key in ("min", "max"))
    return Option(
        name, kind, default.partition(" ")[0], int(least[1]) if least else None, int(most[1]) if most else None
    )


def find_option(options: Iterable[Option], name: str, what: str = "option") -> Option:
    by_name = {option.name.lower(): option for option in options}
    found = by_name.get(str(name).lower())
    if found is None:
        known = ", ".join(option.name for option in by_name.values()) or "none"
        raise OptionError(f"unknown {what} {name!r}; the engine has {known}")
    return found


def format_value(option: Option, value: Value) -> str:
    """The value as the engine spells it, which is always a part of one line."""

    def refusal(expected: str) -> OptionError:
        return OptionError(f"{option.name} cannot be {value!r}: expected {expected}")

    if option.type == "button":
        if value is not None:
            raise refusal("None, since it is a button")
        return ""
    if value is None:
        raise refusal("a value")
    text = os.fspath(value) if isinstance(value, os.PathLike) else str(value)
    if _UNSENDABLE.search(text):
        raise refusal("text on one line, without control characters")
    if option.type == "spin":
        number = int(text) if re.fullmatch(_NUMBER, text) else None
        if number is None or not _is_within(number, option):
            bounds = (("from", option.min), ("up to", option.max))
            raise refusal("a whole number" + "".join(f" {word} {bound}" for word, bound in bounds if bound is not None))
        return str(number)
    choices = ("true", "false") if option.type == "check" else option.choices
    spellings = {choice.lower(): choice for choice in choices}
    if spellings and text.lower() not in spellings:
        raise refusal("one of " + ", ".join(choices))
    return spellings.get(text.lower(), text)


def _is_within(number: int, option: Option) -> bool:
    return (option.min is None or option.min <= number) and (option.max is None or number <= option.max)
