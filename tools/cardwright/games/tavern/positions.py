"""Writing a moment of a tavern game as a scenario: heroes, weapons, Secrets and Hero Powers."""

from cardwright.games.tavern.scenario_setup import HERO
from cardwright.play.actions import Action
from cardwright.play.scenarios.positions import PositionWriter
from cardwright.play.views import View
from cardwright.support.json_values import Json


class TavernWriter(PositionWriter):
    def _side(self, side: Json, name: str, seat: Json) -> Json:
        written = {key: side[HERO][key] for key in ("health", "armor")}
        written |= {"hero": seat["hero"]} if seat["hero"] else {}
        for zone in ("board", "hand", "deck", "secrets"):
            if side.get(zone):
                written[zone] = [self._placed(dict(card), zone) for card in side[zone]]
        return written | ({"weapon": side["weapon"]["name"]} if side.get("weapon") else {})

    def step(self, view: View, action: Action) -> Json:
        step = super().step(view, action)
        power = dict(view["players"][action["player"]]).get("power")
        if power and power["id"] == action.get("card"):
            return {key: value for key, value in step.items() if key != "card"} | {"op": "power"}
        return step


WRITER = TavernWriter
