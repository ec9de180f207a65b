"""The options that an engine declares, and the check of a value against one."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass

from ._errors import OptionError

Value = str | int | bool | os.PathLike[str] | None

_UNSENDABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_DECLARATION = re.compile(r"option name (.+?) type (\w+)(?: default(?: (.*?))??(?= min | max | var |$))?(.*)")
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
    found = _DECLARATION.fullmatch(" ".join(words))
    if found is None:
        return None
    name, kind, default, rest = found.groups("")
    least, most = (re.search(f" {key} ({_NUMBER})", rest) for key in ("min", "max"))
    return Option(
        name,
        kind,
        "" if default == "<empty>" else default,
        int(least[1]) if least else None,
        int(most[1]) if most else None,
        tuple(rest.split(" var ")[1:]),
    )


def find_option(options: Iterable[Option], name: str, what: str = "option") -> Option:
    by_name = {option.name.lower(): option for option in options}
    found = by_name.get(str(name).lower())
    if found is None:
        known = ", ".join(option.name for option in by_name.values()) or "none"
        raise OptionError(f"unknown {what} {name!r}; the engine has {known}")
    return found


def spell(option: Option, value: Value) -> str:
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
