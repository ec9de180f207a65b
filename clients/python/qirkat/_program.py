"""Runs one of the program's commands to its end."""

import json
import subprocess
from collections.abc import Mapping
from typing import Any

from ._errors import EngineError, EngineTimeoutError
from ._executable import executable
from ._process import log

_WRONG_USAGE = 2


def json_rows(
    words: list[str], flags: Mapping[str, object], *, timeout: float, task: str, text: str = ""
) -> list[dict[str, Any]]:
    """The JSON lines that it prints. `text` is its input, and a flag whose value is `None` is left out."""
    command = [executable(), *words, *(f"--{flag}={value}" for flag, value in flags.items() if value is not None)]
    try:
        done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", timeout=timeout, check=False)
    except subprocess.TimeoutExpired:
        raise EngineTimeoutError(f"{task} took longer than {timeout:g} s") from None
    message = done.stderr.partition("\n")[0].removeprefix("error: ")
    if done.returncode != 0:
        raise (ValueError if done.returncode == _WRONG_USAGE else EngineError)(message or f"exit {done.returncode}")
    if message:
        log.warning("%s", message)
    return [json.loads(line) for line in done.stdout.splitlines()]
