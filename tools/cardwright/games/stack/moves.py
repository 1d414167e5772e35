"""A stack game, one move at a time. `driver.py` adds the calls that make several."""

from typing import Any

from cardwright.engines.faults import SetUpWrongly, WrongResult
from cardwright.play.actions import Action
from cardwright.play.driver.game import Game, asked, tried
from cardwright.play.driver.reading import CombatReader, StepReader
from cardwright.play.views import checked_id

__tracebackhide__ = True


class StackMoves(Game, CombatReader, StepReader):
    # Set-up

    def summon(self, player: int, name: str, tapped: bool = False, damage: int = 0) -> int:
        return self.place(player, name, "board", tapped=tapped, damage=damage)

    def bury(self, player: int, name: str) -> int:
        return self.place(player, name, "graveyard")

    def place(self, player: int, name: str, zone: str, **details: Any) -> int:
        kind = self._library.file_of(name).get("type", "creature")
        if any(details.values()) and kind != "creature":
            raise SetUpWrongly(f"Only a creature is tapped or damaged, and {name} is not one.")
        return super().place(player, name, zone, **details)

    # Reading

    def life(self, player: int) -> int:
        return int(self._seat(player)["life"])

    def is_out(self, player: int) -> bool:
        return bool(self._seat(player)["out"])

    def exile(self, player: int) -> list[int]:
        return self._ids(player, "exile")

    def waiting(self, player: int) -> list[int]:
        return self._ids(player, "waiting")

    def tapped(self, card: int) -> bool:
        return bool(self._stat(card, "tapped"))

    def attacking(self, card: int) -> Any:
        return self._stat(card, "attacking")

    def blocking(self, card: int) -> Any:
        return self._stat(card, "blocking")

    def item(self, item: int) -> dict[str, Any]:
        """A spell or trigger, on the stack or waiting."""
        found = self._find(item, self.recent_view())
        if found.zone not in ("stack", "waiting"):
            raise self._misplaced(found, "stack item")
        return found.card

    @property
    def seats(self) -> int:
        return len(self.recent_view()["players"])

    @property
    def stack(self) -> list[int]:
        """Bottom first."""
        return [item["id"] for item in self.recent_view()["stack"]]

    @property
    def top(self) -> int:
        if not self.stack:
            raise WrongResult("The test wants the top of the stack, but the stack is empty.")
        return self.stack[-1]

    @property
    def numbers(self) -> list[int]:
        """The numbers that the open choice offers; nothing if none is open."""
        return list(self.choice["numbers"]) if self.choice else []

    # Actions as JSON

    def cast_action(self, card: int | str, player: int | None = None) -> Action:
        return self._card_action("cast", card, None, player)

    def pass_action(self, player: int | None = None) -> Action:
        return self._action("pass", player)

    def block_action(self, blocker: int, attacker: int, player: int | None = None) -> Action:
        ids = {"blocker": checked_id(blocker), "attacker": checked_id(attacker)}
        return self._action("block", player) | ids

    def announce_action(self, *numbers: int, player: int | None = None) -> Action:
        if any(type(number) is not int for number in numbers):
            raise SetUpWrongly(f"Give plain numbers, one by one, and not {numbers!r}.")
        return self._action("announce", player) | {"numbers": list(numbers)}

    # One move

    def begin_cast(self, card: int | str) -> int:
        self.must(action := self.cast_action(card))
        return checked_id(action["card"])

    def pass_priority(self) -> None:
        self.must(self.pass_action())

    def block(self, blocker: int, attacker: int) -> None:
        self.must(self.block_action(blocker, attacker))

    def announce(self, *numbers: int) -> None:
        self.must(self.announce_action(*numbers))

    try_cast, can_cast = tried(cast_action), asked(cast_action)
    try_pass, can_pass = tried(pass_action), asked(pass_action)
    try_block, can_block = tried(block_action), asked(block_action)
    try_announce, can_announce = tried(announce_action), asked(announce_action)
