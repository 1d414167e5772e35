"""A scenario's steps: their names, and holding each to whether it should be refused."""

from collections.abc import Callable

from cardwright.play.mismatch import Mismatch, require_same_log, require_same_view
from cardwright.play.scenarios.own_game_steps import sent_and_legal
from cardwright.play.scenarios.table import Table
from cardwright.support.json_values import Json


def is_action(step: Json) -> bool:
    return bool(step["op"] != "expect")


def describe_step(number: int, step: Json) -> str:
    named = [str(step[key]) for key in ("card", "blocker", "attacker", "to") if key in step]
    listed = [*step.get("cards", ()), *map(str, step.get("numbers", ()))]
    subject = named[0] if named else ", ".join(listed)
    aims = [step["target"]] if "target" in step else step.get("targets", ())
    words = [step["op"], subject, *(("at", " and ".join(aims)) if aims else ())]
    return f"step {number} ({' '.join(word for word in words if word)})"


def take(table: Table, step: Json, attempt: Callable[[Table, Json], str | None]) -> None:
    """Take a step, and hold it to its `refused` key or to the lack of one."""
    if not (wanted := step.get("refused")):
        if code := attempt(table, step):
            raise Mismatch(f"it was refused with {code}.{sent_and_legal(table)}", "accepted", code)
        return
    view, log = table.view(), table.log()
    code = attempt(table, step)
    expected = "refused" if wanted is True else wanted
    if code is None:
        with_code = "" if wanted is True else f" with {wanted}"
        raise Mismatch(f"it should be refused{with_code}, but was accepted.", expected, "accepted")
    if wanted is not True and code != wanted:
        message = f"it should be refused with {wanted}, not {code}.{sent_and_legal(table)}"
        raise Mismatch(message, expected, code)
    require_same_view(view, table.view(), "a refused step changed the game")
    require_same_log(log, table.log(), view, "a refused step changed the log")
