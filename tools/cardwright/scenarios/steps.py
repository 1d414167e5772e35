"""Turning a scenario's steps into actions."""

from collections.abc import Mapping
from typing import NamedTuple

from cardwright.course.contract import ID_FIELDS
from cardwright.scenarios.differences import require_same_log, require_same_view
from cardwright.scenarios.results import Json, Mismatch, require
from cardwright.scenarios.table import Table


class Op(NamedTuple):
    """A step that becomes the action of the same name, and the modules that add it and its keys."""

    since: int
    keys: Mapping[str, int]


OPS = {
    "play": Op(3, {"card": 3, "position": 3, "target": 5}),
    "end_turn": Op(3, {}),
    "attack": Op(12, {"attacker": 12, "target": 12}),
}


def is_action(step: Json) -> bool:
    return bool(step["op"] != "expect")


def describe_step(number: int, step: Json) -> str:
    subject = step.get("card") or step.get("attacker")
    words = [step["op"], subject, *(("at", step["target"]) if "target" in step else ())]
    return f"step {number} ({' '.join(word for word in words if word)})"


def attempt(table: Table, step: Json) -> str | None:
    """Take a step as the current player. Gives the refusal's code, if it was refused."""
    op = OPS.get(step["op"])
    require(f'the "{step["op"]}" step', op.since if op else None, table.module)
    assert op is not None
    keys = [key for key in step if key not in ("op", "refused")]
    for key in keys:
        require(f'"{key}" in a "{step["op"]}" step', op.keys.get(key), table.module)
    action = {key: table.resolve(step[key]) if key in ID_FIELDS else step[key] for key in keys}
    return table.game.act({"action": step["op"], "player": table.view()["current"], **action})


def take(table: Table, step: Json) -> None:
    """Take a step, and hold it to its `refused` key or to the lack of one."""
    if not (wanted := step.get("refused")):
        if code := attempt(table, step):
            raise Mismatch(f"it was refused with {code}.", "accepted", code)
        return
    view, log = table.view(), table.log()
    code = attempt(table, step)
    expected = "refused" if wanted is True else wanted
    if code is None:
        with_code = "" if wanted is True else f" with {wanted}"
        raise Mismatch(f"it should be refused{with_code}, but was accepted.", expected, "accepted")
    if wanted is not True and code != wanted:
        raise Mismatch(f"it should be refused with {wanted}, not {code}.", expected, code)
    require_same_view(view, table.view(), "a refused step changed the game")
    require_same_log(log, table.log(), view, "a refused step changed the log")
