"""What the library raises, besides a plain `CardwrightError` for a bad file or argument."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cardwright.engines.faults import Fault
from cardwright.support.errors import BadInput, CardwrightError


class MalformedActionError(BadInput, ValueError):
    """It could not be an action of this game, however the game stood."""


class IllegalActionError(BadInput, ValueError):
    """It cannot be taken now. `code` is the engine's refusal, and `rule` the rulebook's id."""

    def __init__(
        self, cause: str, fix: str = "", code: str | None = None, rule: str | None = None
    ) -> None:
        super().__init__(cause, fix)
        self.code, self.rule = code, rule


class AmbiguousActionError(BadInput, ValueError):
    """It fits several legal actions. `actions` has them, each as text that fits only one."""

    def __init__(self, cause: str, fix: str = "", actions: Sequence[str] = ()) -> None:
        super().__init__(cause, fix)
        self.actions = tuple(actions)


class EngineFaultError(CardwrightError):
    """The engine did not load, crashed, hung, or broke the harness contract."""


@contextmanager
def engine_faults() -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise EngineFaultError(f"{fault}\n{fault.output}".rstrip()) from None
