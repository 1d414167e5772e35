"""The part of a game that prepares a move: putting cards in place, and writing actions."""

from collections.abc import Sequence

from cardwright.driver.canonical import Action
from cardwright.driver.ids import Id, label
from cardwright.driver.reading import GameReader
from cardwright.driver.views import checked_id, checked_player
from cardwright.engines.faults import SetUpWrongly, WrongResult
from cardwright.engines.shapes import ID, Part

__tracebackhide__ = True

Modes = Sequence[int] | None

_FIRST_MODULE_WITH_FULL_ZONES = 2


class GameStager(GameReader):
    # Set-up

    def summon(
        self, player: int, name: str, position: int | None = None, damage: int = 0
    ) -> int | None:
        return self._place(player, name, "board", position, damage)

    def give(self, player: int, name: str) -> int | None:
        return self._place(player, name, "hand")

    def equip(self, player: int, name: str) -> int | None:
        return self._place(player, name, "weapon")

    def hide(self, player: int, name: str) -> int | None:
        """Puts a Secret in place."""
        return self._place(player, name, "secrets")

    # Actions as JSON, by the player whose move it is unless another is named

    def play_action(
        self,
        card: int | str,
        target: int | None = None,
        position: int | None = None,
        player: int | None = None,
        modes: Modes = None,
    ) -> Action:
        action = self._action("play", player)
        action["card"] = self._in_hand(card, action["player"])
        if target is not None:
            action["target"] = checked_id(target)
        if position is not None:
            action["position"] = position
        if modes is not None:
            action["modes"] = self._modes(modes)
        return action

    def end_turn_action(self, player: int | None = None) -> Action:
        return self._action("end_turn", player)

    def attack_action(self, attacker: int, target: int, player: int | None = None) -> Action:
        ids = {"attacker": checked_id(attacker), "target": checked_id(target)}
        return self._action("attack", player) | ids

    def activate_action(
        self, card: int, target: int | None = None, player: int | None = None
    ) -> Action:
        action = self._action("activate", player) | {"card": checked_id(card)}
        return action if target is None else action | {"target": checked_id(target)}

    def use_power_action(self, target: int | None = None, player: int | None = None) -> Action:
        player = self._action("activate", player)["player"]
        power = self.power(player)
        if power is None:
            raise WrongResult(f"The test uses player {player}'s Hero Power, but the view has none.")
        return self.activate_action(power, target, player)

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

    def _modes(self, modes: Sequence[int]) -> list[int]:
        if "BadMode" not in self._mask.contract.refusals:
            raise self._session.too_early("modes")
        if not isinstance(modes, list | tuple):
            raise SetUpWrongly(f"`modes` is a list of indices: write [{modes!r}].")
        return list(modes)

    def _place(
        self, player: int, name: str, zone: str, position: int | None = None, damage: int = 0
    ) -> int | None:
        self._use("place")
        if zone not in self._mask.contract.view["player"]:
            raise self._session.too_early(f"the zone {zone!r}")
        placement = {
            "name": name,
            "player": checked_player(player),
            "zone": zone,
            "position": position,
            "damage": damage,
        }
        with self._library.naming([name]):
            card = self._engine.place(self._handle, placement)
        if self._session.module < _FIRST_MODULE_WITH_FULL_ZONES:
            Part(card, "place").checked(ID)
        self.last_action = None  # The board from before it no longer explains this one.
        if card is None:
            return None
        self.labels[card] = label(name, card)
        return Id.of(card, self.labels)

    def _in_hand(self, card: int | str, player: int) -> int:
        if not isinstance(card, str):
            return checked_id(card)
        given = self.give(player, card)
        if given is None:
            raise WrongResult(f"The test gives player {player} {card}, but `place` found no room.")
        return given

    def _action(self, kind: str, player: int | None) -> Action:
        if kind not in self._mask.contract.actions:
            raise self._session.too_early(f"the action {kind!r}")
        return {"action": kind, "player": self.to_act if player is None else player}
