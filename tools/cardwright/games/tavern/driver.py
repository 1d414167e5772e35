"""A tavern game as a test plays it."""

from collections.abc import Sequence

from cardwright.engines.faults import SetUpWrongly, WrongResult
from cardwright.games.tavern.reader import TavernReader
from cardwright.play.actions import Action
from cardwright.play.driver.casting import Cast, Outcome
from cardwright.play.driver.context import LoadedCards
from cardwright.play.driver.game import TurnGame, asked, tried
from cardwright.play.views import checked_id, seat
from cardwright.support.json_values import JsonLike

__tracebackhide__ = True

Modes = Sequence[int] | None


class TavernOutcome(Outcome):
    def life_delta(self, player: int) -> int:
        """The change in a hero's Health. Armor is not counted."""
        return self._hero_delta(player, "health")

    def armor_delta(self, player: int) -> int:
        return self._hero_delta(player, "armor")

    def _hero_delta(self, player: int, key: str) -> int:
        return int(seat(self.after, player)["hero"][key] - seat(self.before, player)["hero"][key])


class TavernGame(TurnGame, TavernReader):
    @classmethod
    def start(
        cls, library: LoadedCards, seats: Sequence[JsonLike], chance: JsonLike, mulligan: bool
    ) -> "TavernGame":
        context = library.context
        seats = [cls._seated(library, given) for given in seats]
        heroes = [each["hero"] for each in seats if each["hero"] is not None]
        actions = context.level.contract.actions
        if "activate" not in actions and any(heroes):
            raise context.too_early("a hero card")
        if "choose" not in actions and (mulligan or any(each["bonus"] for each in seats)):
            raise context.too_early("a mulligan or a bonus card")
        cards = [name for each in seats for name in (*each["deck"], *each["bonus"])]
        setup = {**chance, "players": seats, "mulligan": mulligan}
        with library.naming([*heroes, *cards]):
            return cls(library, context.engine.new_game(library.handle, setup))

    # Set-up

    def summon(
        self, player: int, name: str, position: int | None = None, damage: int = 0
    ) -> int | None:
        return self._place(player, name, "board", position=position, damage=damage)

    def equip(self, player: int, name: str) -> int | None:
        return self._place(player, name, "weapon")

    def hide(self, player: int, name: str) -> int | None:
        """Puts a Secret in place."""
        return self._place(player, name, "secrets")

    # Actions as JSON

    def play_action(
        self,
        card: int | str,
        target: int | None = None,
        position: int | None = None,
        player: int | None = None,
        modes: Modes = None,
    ) -> Action:
        action = self._card_action("play", card, target, player)
        if position is not None:
            action["position"] = position
        if modes is not None:
            action["modes"] = self._modes(modes)
        return action

    def use_power_action(self, target: int | None = None, player: int | None = None) -> Action:
        player = self._action("activate", player)["player"]
        power = self.power(player)
        if power is None:
            raise WrongResult(f"The test uses player {player}'s Hero Power, but the view has none.")
        return self.activate_action(power, target, player)

    # Moves

    def play(
        self,
        card: int | str,
        target: int | None = None,
        position: int | None = None,
        modes: Modes = None,
    ) -> int:
        action = self.play_action(card, target, position, modes=modes)
        self.must(action)
        return checked_id(action["card"])

    def cast(self, card: int | str) -> Cast:
        return Cast(self, self.play_action, card, TavernOutcome)

    def use_power(self, target: int | None = None) -> None:
        self.must(self.use_power_action(target))

    try_play, can_play = tried(play_action), asked(play_action)
    try_use_power, can_use_power = tried(use_power_action), asked(use_power_action)

    # Questions

    def legal_targets(
        self,
        card: int | str,
        modes: Modes = None,
        kind: str | None = None,
        ability: int | None = None,
    ) -> list[int]:
        """What a card may be aimed at, in table order: by any action, one kind, or one ability."""
        source = self._in_hand(card, self.to_act or 0)
        wanted = [] if modes is None else self._modes(modes)
        table = [each for p in (0, 1) for each in (self.hero(p), *self.board(p))]

        def fits(action: Action) -> bool:
            is_wanted = kind in (None, action["action"]) and action.get("modes", []) == wanted
            return is_wanted and ability in (None, action.get("ability"))

        return self._targets_of(source, fits, table)

    def suggest_action(self) -> Action:
        self._use("suggest_action")
        suggestion = self._engine.call("suggest_action", self._handle)
        return self._mask.action(suggestion, self._handle.card_keys)

    def _modes(self, modes: Sequence[int]) -> list[int]:
        if "BadMode" not in self._mask.contract.refusals:
            raise self._context.too_early("modes")
        if not isinstance(modes, list | tuple):
            raise SetUpWrongly(f"`modes` is a list of indices: write [{modes!r}].")
        return list(modes)

    def _can_be_full(self) -> bool:
        return "log" in self._mask.contract.calls  # Zones get their limits along with events.


DRIVER = TavernGame
