"""Writing a moment of a heist as a scenario: its dice, and whether each piece is ready."""

from cardwright.play.scenarios.positions import PositionWriter
from cardwright.support.json_values import Json


class HeistWriter(PositionWriter):
    def _side(self, side: Json, name: str, seat: Json) -> Json:
        dice = {
            "supply": [die["sides"] for die in side["supply"]],
            "haul": [
                {"owner": self.seats[die["owner"]], "sides": die["sides"], "value": die["value"]}
                for die in side["haul"]
            ],
        }
        return super()._side(side, name, seat) | {key: each for key, each in dice.items() if each}

    def _placed(self, card: Json, zone: str) -> Json:
        placed = super()._placed(card, zone)
        return placed | {"spent": card["spent"]} if zone in ("board", "leaders") else placed


WRITER = HeistWriter
