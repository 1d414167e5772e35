"""The part of a game that prepares a move: putting cards in place, and writing actions."""

from typing import Any

from cardwright.engines.faults import SetUpWrongly, WrongResult
from cardwright.engines.reply_shapes import ID, Part
from cardwright.play.actions import Action
from cardwright.play.driver.reading import GameReader
from cardwright.play.ids import Id, label
from cardwright.play.views import checked_id

__tracebackhide__ = True


class GameStager(GameReader):
    # Set-up

    def give(self, player: int, name: str) -> int | None:
        return self._place(player, name, "hand")

    def place(self, player: int, name: str, zone: str, **details: Any) -> int:
        """`details` are the other keys of the game's placements."""
        if zone not in (zones := self._definition.scenarios.placed):
            raise SetUpWrongly(f"A card is placed in one of {', '.join(zones)}, not {zone!r}.")
        return checked_id(self._place(player, name, zone, **details))

    # Actions as JSON, by the player whose move it is unless another is named

    def attack_action(self, attacker: int, target: int, player: int | None = None) -> Action:
        ids = {"attacker": checked_id(attacker), "target": checked_id(target)}
        return self._action("attack", player) | ids

    def choose_action(self, *cards: int | str, player: int | None = None) -> Action:
        """A name means the first card of that name on offer which is not picked already."""
        action = self._action("choose", player)
        taken = [checked_id(card) for card in cards if not isinstance(card, str)]
        action["cards"] = [
            self._offered(card, taken) if isinstance(card, str) else card for card in cards
        ]
        return action

    def _offered(self, name: str, taken: list[int]) -> int:
        options = self.choice["options"] if self.choice else []
        for option in options:
            if option["name"] == name and option["id"] not in taken:
                taken.append(option["id"])
                return taken[-1]
        offer = ", ".join(option["name"] for option in options)
        found = f"the choice offers {offer}" if self.choice else "no choice is open"
        again = "another " if any(option["name"] == name for option in options) else ""
        raise WrongResult(f"The test picks {again}{name}, but {found}.")

    def _place(self, player: int, name: str, zone: str, **details: Any) -> int | None:
        self._use("place")
        if zone not in (*self._mask.contract.view["player"], *self._definition.shared):
            raise self._context.too_early(f"the zone {zone!r}")
        placement = {"name": name, "player": self._checked_player(player), "zone": zone}
        card = self._send_placement(placement | self._definition.default_placement | details)
        if not self._can_be_full():
            Part(card, "place").checked(ID)
        self.last_action = None  # The board from before it no longer explains this one.
        if card is None:
            return None
        self.labels[card] = label(name, card)
        return Id.of(card, self.labels)

    def _can_be_full(self) -> bool:
        """Whether `place` may find no room."""
        return False

    def _send_placement(self, placement: dict[str, Any]) -> int | None:
        with self._library.naming([placement["name"]]):
            return self._engine.place(self._handle, placement)

    def _in_hand(self, card: int | str, player: int) -> int:
        if not isinstance(card, str):
            return checked_id(card)
        given = self.give(player, card)
        if given is None:
            raise WrongResult(f"The test gives player {player} {card}, but `place` found no room.")
        return given

    def _action(self, kind: str, player: int | None) -> Action:
        if kind not in self._mask.contract.actions:
            raise self._context.too_early(f"the action {kind!r}")
        if player is None:
            player = self.to_act
        # Once the game is over nobody is to act, and any move must be refused.
        return {"action": kind, "player": self.current if player is None else player}

    def _card_action(
        self, kind: str, card: int | str, target: int | None, player: int | None
    ) -> Action:
        action = self._action(kind, player)
        from_hand = kind in ("play", "cast")
        action["card"] = self._in_hand(card, action["player"]) if from_hand else checked_id(card)
        return action if target is None else action | {"target": checked_id(target)}
