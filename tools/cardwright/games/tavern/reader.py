"""Reading what only the tavern has: heroes, weapons, Secrets and the like."""

from typing import Any

from cardwright.play.driver.reading import CombatReader

__tracebackhide__ = True


class TavernReader(CombatReader):
    def durability(self, card: int) -> Any:
        return self._stat(card, "durability")

    def hero(self, player: int) -> int:
        hero: int = self._seat(player)["hero"]["id"]
        return hero

    def armor(self, player: int) -> int:
        return int(self._seat(player)["hero"]["armor"])

    def overload(self, player: int) -> int:
        return int(self._seat(player)["overload"])

    def weapon(self, player: int) -> int | None:
        return self._slot(player, "weapon")

    def power(self, player: int) -> int | None:
        return self._slot(player, "power")

    def secrets(self, player: int) -> list[int]:
        return self._ids(player, "secrets")

    def attachments(self, player: int) -> list[int]:
        return self._ids(player, "attachments")

    def host(self, attachment: int) -> int:
        found = self._find(attachment, self.recent_view())
        if found.zone != "attachments":
            raise self._misplaced(found, "host")
        host: int = found.card["host"]
        return host

    def _slot(self, player: int, zone: str) -> int | None:
        card = self._seat(player)[zone]
        return None if card is None else card["id"]
