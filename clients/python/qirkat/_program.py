"""Runs one of the program's commands to its end."""

import json
import subprocess
import tempfile
from collections.abc import Mapping
from typing import Any

from ._errors import EngineError, EngineTimeoutError
from ._executable import executable
from ._fork import no_fork
from ._process import log

_WRONG_USAGE = 2


def json_rows(
    words: list[str], flags: Mapping[str, object], *, timeout: float, task: str, text: str = ""
) -> list[dict[str, Any]]:
    """The JSON lines that it prints. `text` is its input, and a flag whose value is `None` is left out."""
    command = [executable(), *words, *(f"--{flag}={value}" for flag, value in flags.items() if value is not None)]
    # The end of a pipe would never come if another thread forked a child that kept it open.
    with tempfile.TemporaryFile() as stdin:
        stdin.write(text.encode())
        stdin.seek(0)
        with no_fork:
            pipe = subprocess.PIPE
            program = subprocess.Popen(command, stdin=stdin, stdout=pipe, stderr=pipe, encoding="utf-8")
    with program:
        try:
            stdout, stderr = program.communicate(timeout=timeout)
        except subprocess.TimeoutExpired:
            raise EngineTimeoutError(f"{task} took longer than {timeout:g} s") from None
        finally:
            program.kill()
    message = stderr.partition("\n")[0].removeprefix("error: ")
    if (status := program.returncode) != 0:
        raise (ValueError if status == _WRONG_USAGE else EngineError)(message or f"exit {status}")
    if message:
        log.warning("%s", message)
    return [json.loads(line) for line in stdout.splitlines()]
