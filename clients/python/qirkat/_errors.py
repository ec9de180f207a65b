"""What can go wrong."""


class QirkatError(Exception):
    """The base of this package's errors."""


class EngineError(QirkatError):
    """The engine cannot be started, or has broken the protocol."""


class EngineDiedError(EngineError):
    """The engine's process has ended."""


class EngineTimeoutError(EngineError, TimeoutError):
    """The engine did not answer in time, and its process was ended."""


class EngineRefusedError(EngineError):
    """The engine would not carry out a command. It is still running."""


class IllegalMoveError(QirkatError, ValueError):
    """The text names no legal move."""


class InvalidFenError(QirkatError, ValueError):
    """The text is no position of this game."""


class GameOverError(QirkatError, ValueError):
    """A move was asked for where there is none."""


class OptionError(QirkatError, ValueError):
    """There is no such game, rule or option, or it does not take this value."""


class RecordError(QirkatError, ValueError):
    """A file of games or samples is damaged, or of a later version."""
