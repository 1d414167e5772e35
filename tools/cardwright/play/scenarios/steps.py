"""Turning a scenario's steps into actions."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, cast

from cardwright.course.contract import ID_FIELDS
from cardwright.play.driver.tavern.game import TavernGame
from cardwright.play.driver.views import everything_in, open_choice
from cardwright.play.scenarios.differences import require_same_log, require_same_view
from cardwright.play.scenarios.results import Json, Mismatch, require
from cardwright.play.scenarios.table import Table

# Takes a step, and gives the refusal's code if it was refused.
Attempt = Callable[[Table, Json], str | None]


class Op(NamedTuple):
    """The modules that add a step and its keys."""

    since: int
    keys: Mapping[str, int]


OPS = {
    "play": Op(3, {"card": 3, "position": 3, "target": 5, "modes": 17}),
    "end_turn": Op(3, {}),
    "attack": Op(12, {"attacker": 12, "target": 12}),
    "power": Op(14, {"target": 14}),
    "activate": Op(14, {"card": 14, "target": 14}),
    "choose": Op(17, {"cards": 17}),
}


def is_action(step: Json) -> bool:
    return bool(step["op"] != "expect")


def describe_step(number: int, step: Json) -> str:
    named = [step[key] for key in ("card", "blocker", "attacker", "to") if key in step]
    listed = [*step.get("cards", ()), *map(str, step.get("numbers", ()))]
    subject = named[0] if named else ", ".join(listed)
    aims = [step["target"]] if "target" in step else step.get("targets", ())
    words = [step["op"], subject, *(("at", " and ".join(aims)) if aims else ())]
    return f"step {number} ({' '.join(word for word in words if word)})"


def attempt(table: Table, step: Json) -> str | None:
    """Take a step as the player whose move it is. Gives the refusal's code, if it was refused."""
    op = OPS.get(step["op"])
    require(f'the "{step["op"]}" step', op.since if op else None, table.module)
    assert op is not None
    keys = [key for key in step if key not in ("op", "refused")]
    for key in keys:
        require(f'"{key}" in a "{step["op"]}" step', op.keys.get(key), table.module)
    game = cast(TavernGame, table.game)
    if step["op"] == "choose":
        return game.try_choose(*_picked(table.view(), step["cards"]))
    action = {key: table.resolve(step[key]) if key in ID_FIELDS else step[key] for key in keys}
    if step["op"] != "power":
        return game.act({"action": step["op"], "player": game.to_act, **action})
    if game.power(game.to_act) is None:
        raise Mismatch("the view shows no Hero Power for that player.", "a Hero Power", None)
    return game.try_use_power(action.get("target"))


def _picked(view: Json, names: list[str]) -> list[int]:
    """A name that is not on offer stands for an id that is not, so that the engine must refuse."""
    choice = open_choice(view)
    offered = choice["options"] if choice else []
    cards = [dict(found.card) for found in everything_in(view)]
    no_card = max(card["id"] for card in cards) + 1
    picked: list[int] = []
    for name in names:
        ids = [card["id"] for card in offered if card["name"] == name]
        ids = ids or [card["id"] for card in cards if card.get("name") == name] or [no_card]
        picked.append(next((id for id in ids if id not in picked), ids[0]))
    return picked


def take(table: Table, step: Json, attempt: Attempt) -> None:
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
