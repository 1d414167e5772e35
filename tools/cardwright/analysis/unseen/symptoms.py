"""How a wrong result differs from the right one, less all that varies from case to case."""

import re
from dataclasses import dataclass

from cardwright.play.differences import first_differing
from cardwright.play.mismatch import Mismatch
from cardwright.support.json_values import Json

ORDER = "order"


@dataclass(frozen=True)
class Symptom:
    # The call, the key of a view, or the field of an event that differs. Or else ORDER, or "".
    aspect: str
    # The kinds of event that should come, that did, and that went just before. "" for none.
    expected: str = ""
    actual: str = ""
    previous: str = ""

    @property
    def hint_keys(self) -> list[str]:
        """Under which a game's guide may have rules for it, the likeliest first."""
        kinds = [kind for kind in (self.expected, self.actual) if kind]
        exact = (f"event.{kind}.{self.aspect}" for kind in kinds)
        return [*(f"event.{kind}" for kind in kinds), *exact, f"after.{self.previous}", self.aspect]

    def is_like(self, other: "Symptom") -> bool:
        if self.aspect == other.aspect == ORDER:
            return self.expected == other.expected or self.actual == other.actual
        mine, theirs = ((each.aspect, each.expected, each.actual) for each in (self, other))
        return mine == theirs

    def __str__(self) -> str:
        if not (self.expected or self.actual):
            return f"`{self.aspect}`"
        if not (self.expected and self.actual):
            how = "a missing" if self.expected else "an extra"
            return f"{how} `{self.expected or self.actual}` event"
        if self.expected != self.actual:
            return f"`{self.actual}` where `{self.expected}` is due"
        if self.aspect == ORDER:
            return f"the order of `{self.expected}` events"
        return f"the `{self.aspect}` of the event `{self.expected}`"


def symptom_of(mismatch: Mismatch) -> Symptom:
    call = re.search(r"`(\w+)`", mismatch.message)
    if call or not mismatch.is_log:
        found = call or re.search(r"refused with (\w+)|(\w+) should be [^ar]", mismatch.message)
        return Symptom(found[found.lastindex or 0] if found else "")
    at = first_differing(mismatch.expected, mismatch.actual) or 0
    should, was = (
        log[at] if at < len(log) else Json() for log in (mismatch.expected, mismatch.actual)
    )
    kinds = should.get("event", ""), was.get("event", "")
    previous = mismatch.expected[at - 1]["event"] if at else ""
    is_late = should in mismatch.actual[at:] and was in mismatch.expected[at:]
    return Symptom(ORDER if is_late else _first_odd_field(should, was), *kinds, previous)


def _first_odd_field(should: Json, was: Json) -> str:
    odd = next((key for key in should if should[key] != was.get(key)), "")
    return "" if odd == "event" else odd
