"""The ways a command can stop short, each with the exit code that scripts rely on."""

from enum import IntEnum


class ExitCode(IntEnum):
    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    CANNOT_VERIFY = 3


class CardwrightError(Exception):
    """A problem to show the user as a message, never as a traceback."""

    exit_code = ExitCode.BAD_INPUT

    def __init__(self, cause: str, fix: str = "") -> None:
        super().__init__(f"{cause}\n{fix}" if fix else cause)
        self.cause = cause
        self.fix = fix


class BadInput(CardwrightError):
    """Bad usage, or a file that cannot be read as what it should be."""


class CannotVerify(CardwrightError):
    """The evidence for a verdict is missing, so there is neither a pass nor a failure."""

    exit_code = ExitCode.CANNOT_VERIFY
