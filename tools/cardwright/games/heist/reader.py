"""Reading what only the heist has: credits, leaders, gear and dice."""

from typing import Any

from cardwright.engines.faults import WrongResult
from cardwright.play.driver.reading import StepReader
from cardwright.play.views import everything_in

__tracebackhide__ = True

_DICE_ZONES = ("supply", "haul")


class HeistReader(StepReader):
    def credits(self, player: int) -> int:
        return int(self._seat(player)["credits"])

    def reputation(self, player: int) -> int:
        return int(self._seat(player)["reputation"])

    def leaders(self, player: int) -> list[int]:
        """Those that are face up, and not on the field."""
        return self._ids(player, "leaders")

    def face_down(self, player: int) -> list[int]:
        return self._ids(player, "face_down")

    def gear(self, player: int) -> list[int]:
        return self._ids(player, "gear")

    def gone(self, player: int) -> list[int]:
        return self._ids(player, "gone")

    def supply(self, player: int) -> list[int]:
        return self._ids(player, "supply")

    def haul(self, player: int) -> list[int]:
        return self._ids(player, "haul")

    def values(self, player: int) -> list[int]:
        """What the dice in a haul show, oldest first."""
        return [die["value"] for die in self._seat(player)["haul"]]

    def cost(self, card: int) -> Any:
        """`None` for a leader that cannot take the field."""
        return self._stat(card, "cost")

    def power(self, card: int) -> Any:
        return self._stat(card, "power")

    def spent(self, card: int) -> bool:
        return bool(self._stat(card, "spent"))

    def host(self, card: int) -> Any:
        return self._stat(card, "host")

    def value(self, die: int) -> Any:
        found = self._find(die, self.recent_view())
        if found.zone not in _DICE_ZONES:
            raise self._misplaced(found, "value")
        return found.card["value"]

    def die(self, sides: int, *, owner: int) -> int:
        """The id of a die, wherever it is now."""
        for zone in _DICE_ZONES:
            self._ids(owner, zone)  # A view that still lacks the zone says so.
        for found in everything_in(self.recent_view()):
            die = found.card
            if found.zone in _DICE_ZONES and (die["owner"], die["sides"]) == (owner, sides):
                number: int = die["id"]
                return number
        raise WrongResult(f"The test looks for player {owner}'s d{sides}, but the view has none.")

    @property
    def attack(self) -> dict[str, Any] | None:
        """The attack that is under way: its `attacker`, `target` and `blocked`."""
        attack: dict[str, Any] | None = self.recent_view()["attack"]
        return attack
