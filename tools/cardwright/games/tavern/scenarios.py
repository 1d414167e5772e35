"""The tavern's scenarios, whose steps and keys arrive module by module."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from cardwright.course.card_sets import keys_beyond_the_frame
from cardwright.course.contract import ID_FIELDS
from cardwright.course.levels import Level
from cardwright.games.tavern.driver import TavernGame
from cardwright.games.tavern.scenario_cards import cards_named
from cardwright.games.tavern.scenario_checks import CHECKS
from cardwright.games.tavern.scenario_setup import HERO_CARDS_SINCE, hero_of, set_up
from cardwright.play.driver.session import Session
from cardwright.play.mismatch import Mismatch
from cardwright.play.scenarios.dialect import Dialect, sides_in
from cardwright.play.scenarios.expectations import Checks
from cardwright.play.scenarios.results import require
from cardwright.play.scenarios.table import Table, parse_reference
from cardwright.play.views import everything_in, open_choice
from cardwright.support.json_values import Json


class Op(NamedTuple):
    """The modules that add a step and its keys."""

    since: int
    keys: Mapping[str, int]


OPS = {
    "play": Op(3, {"card": 3, "position": 3, "target": 5, "modes": 17}),
    "end_turn": Op(3, {}),
    "attack": Op(12, {"attacker": 12, "target": 12}),
    "power": Op(14, {"target": 14}),
    "activate": Op(14, {"card": 14, "target": 14, "ability": 14}),
    "choose": Op(17, {"cards": 17}),
}


class TavernDialect(Dialect):
    def checks(self) -> Checks:
        return CHECKS

    def set_up(self, session: Session, setup: Json, seed: int) -> Table:
        return set_up(session, setup, seed)

    def attempt(self, table: Table, step: Json) -> str | None:
        op = OPS.get(step["op"])
        require(f'the "{step["op"]}" step', op.since if op else None, table.level)
        assert op is not None
        keys = [key for key in step if key not in ("op", "refused")]
        for key in keys:
            require(f'"{key}" in a "{step["op"]}" step', op.keys.get(key), table.level)
        game = cast(TavernGame, table.game)
        if step["op"] == "choose":
            return game.try_choose(*_picked(table, step["cards"]))
        action = {key: table.resolve(step[key]) if key in ID_FIELDS else step[key] for key in keys}
        if step["op"] != "power":
            return game.act({"action": step["op"], "player": game.to_act, **action})
        if game.power(game.current if game.to_act is None else game.to_act) is None:
            raise Mismatch("the view shows no Hero Power for that player.", "a Hero Power", None)
        return game.try_use_power(action.get("target"))

    def cards_needed(self, scenario: Json, cards: Sequence[Json]) -> Iterator[str]:
        return cards_named(scenario, cards, self.game)

    def cards_implied(self, scenario: Json, cards: Sequence[Json], level: Level) -> list[str]:
        sides = sides_in(scenario.get("setup", {})) if level.module >= HERO_CARDS_SINCE else []
        heroes = filter(None, (hero_of(side, cards) for side in sides))
        return [*super().cards_implied(scenario, cards, level), *heroes]

    def first_module_for(self, scenario: Json) -> int:
        uses_a_power = any(step["op"] == "power" for step in scenario.get("steps", ()))
        return HERO_CARDS_SINCE if uses_a_power else 0

    def scenarios_implied(self, card: Json) -> list[Json]:
        """`list_cards` shows no Durability, so a weapon with no text is tried by equipping it."""
        if keys_beyond_the_frame(card) != {"durability"}:
            return []
        stats = {key: card[key] for key in ("attack", "durability")}
        setup, expect = {"p0": {"weapon": card["name"]}}, [{"card": f"p0:{card['name']}", **stats}]
        return [{"name": "equip-it", "setup": setup, "expect": expect}]


def _picked(table: Table, names: list[str]) -> list[int]:
    """A name that is not on offer stands for an id that is not, so that the engine must refuse."""
    view = table.view()
    choice = open_choice(view)
    offered = choice["options"] if choice else []
    cards = [dict(found.card) for found in everything_in(view)]
    no_card = max(card["id"] for card in cards) + 1
    picked: list[int] = []
    for name in names:
        ids = [card["id"] for card in offered if card["name"] == name]
        if not ids and (name in table.labels or parse_reference(name)):
            ids = [table.resolve(name)]
        ids = ids or [card["id"] for card in cards if card.get("name") == name] or [no_card]
        picked.append(next((id for id in ids if id not in picked), ids[0]))
    return picked


DIALECT = TavernDialect
