"""The engine's own action log, for a game that has one."""

from collections.abc import Iterable, Sequence

from cardwright.engines.reply_shapes import TEXT, Part
from cardwright.support.json_values import Json

_SILENT = ("StepStarted", "Passed", "ChoiceOpened", "ChoiceMade")


def narrated(
    events: Sequence[Json], whole_log: Sequence[Json], action_log: Part, names: Iterable[str]
) -> list[Json]:
    """Gives each of these latest events its `line`, and none if the two logs do not pair off.

    The line of an event that hides its card is left out if it has any of the cards' `names` in it.
    """
    lines = action_log.items()
    if len(lines) != sum(event["event"] not in _SILENT for event in whole_log):
        return list(events)
    told = []
    for event in reversed(events):
        line = None if event["event"] in _SILENT else lines.pop().key("text").checked(TEXT)
        tells = line and event.get("id", 0) is None and any(name in line for name in names)
        told.append(event | {"line": line} if line and not tells else event)
    return told[::-1]
