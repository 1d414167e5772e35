"""Playing a card by declaring what is meant, and reading what it changed."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from cardwright.driver.events import Event
from cardwright.driver.views import View, locate, seat
from cardwright.engines.faults import SetUpWrongly

if TYPE_CHECKING:
    from cardwright.driver.game import Game

__tracebackhide__ = True


@dataclass(frozen=True, repr=False)
class Outcome:
    """The difference that one card made. Later moves do not change it."""

    game: "Game"
    card: int
    before: View
    after: View
    # The public events from `Played` on.
    log: list[Event]

    def __repr__(self) -> str:
        return "outcome"

    def life_delta(self, player: int) -> int:
        """The change in a hero's Health. Armor is not counted."""
        return self._hero_delta(player, "health")

    def armor_delta(self, player: int) -> int:
        return self._hero_delta(player, "armor")

    def health_delta(self, card: int) -> int:
        before, after = (self.game.stat_in(v, card, "health") for v in (self.before, self.after))
        return int(after - before)

    def zone_of(self, card: int) -> str | None:
        found = locate(self.after, card)
        return found.zone if found else None

    def drawn(self, player: int) -> list[int]:
        """The cards that went from a player's deck to their hand, in the order drawn."""
        seat(self.after, player)
        return [event.id for event in self.log if event.kind == "Drawn" and event.player == player]

    @property
    def waiting_for(self) -> Any:
        """The choice at which the game stopped; None in a module whose view has no choices."""
        return self.after.get("waiting_for")

    def _hero_delta(self, player: int, key: str) -> int:
        return int(seat(self.after, player)["hero"][key] - seat(self.before, player)["hero"][key])


@dataclass(frozen=True)
class Cast:
    """Nothing happens until `resolve`."""

    game: "Game"
    card: int | str
    chosen: int | None = None

    def target(self, target: int) -> "Cast":
        if self.chosen is not None:
            raise SetUpWrongly("A card takes at most one target, and this cast has one already.")
        return replace(self, chosen=target)

    def resolve(self) -> Outcome:
        game = self.game
        action = game.play_action(self.card, self.chosen)
        before, logged = game.recent_view(), len(game.log())
        game.must(action)
        return Outcome(game, action["card"], before, game.recent_view(), game.log()[logged:])
