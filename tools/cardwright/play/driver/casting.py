"""Playing a card by declaring what is meant, and reading what it changed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from cardwright.engines.faults import SetUpWrongly, WrongResult
from cardwright.play.actions import Action
from cardwright.play.events import Event
from cardwright.play.views import View, locate, open_choice, seat

if TYPE_CHECKING:
    from cardwright.play.driver.game import Game

__tracebackhide__ = True


@dataclass(frozen=True, repr=False)
class Outcome:
    """The difference that one card made. Later moves do not change it."""

    game: "Game"
    card: int | None
    before: View
    after: View
    # The public events from its playing on.
    log: list[Event]

    def __repr__(self) -> str:
        return "outcome"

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
        return self.after.get("choice")

    def _player_delta(self, player: int, key: str) -> int:
        return int(seat(self.after, player)[key] - seat(self.before, player)[key])


@dataclass(frozen=True)
class Cast:
    """Nothing happens until `resolve`."""

    game: "Game"
    # The game's `play_action`.
    write: Callable[..., Action]
    card: int | str
    outcome: type[Outcome]
    chosen: int | None = None
    picked_modes: tuple[int, ...] | None = None
    # One for each choice that is to open, in order.
    answers: tuple[tuple[int | str, ...], ...] = ()
    stops: bool = False

    def target(self, target: int) -> "Cast":
        if self.chosen is not None:
            raise SetUpWrongly("A card takes at most one target, and this cast has one already.")
        return replace(self, chosen=target)

    def modes(self, *indices: int) -> "Cast":
        return replace(self, picked_modes=indices)

    def choosing(self, *cards: int | str) -> "Cast":
        """Answers the next choice with these cards, or with none."""
        return replace(self, answers=(*self.answers, cards))

    def until_choice(self) -> "Cast":
        """Stops at the first choice that has no declared answer."""
        return replace(self, stops=True)

    def resolve(self) -> Outcome:
        game = self.game
        action = self.write(self.card, self.chosen, modes=self.picked_modes)
        before, logged = game.recent_view(), len(game.log())
        game.must(action)
        self._answer()
        return self.outcome(game, action["card"], before, game.recent_view(), game.log()[logged:])

    def _answer(self) -> None:
        game = self.game
        for given, answer in enumerate(self.answers):
            if game.choice is None:
                which = "another" if given else "a"
                raise WrongResult(f"The test has an answer for {which} choice, but none is open.")
            game.choose(*answer)
        if not self.stops and (choice := open_choice(game.recent_view())):
            offer = ", ".join(option["name"] for option in choice["options"])
            raise WrongResult(
                f"The game stopped to ask player {choice['player']} to choose among {offer}, "
                "and the test expected no such choice.\n"
                "A test declares an answer with `.choosing(...)`, or stops with `.until_choice()`."
            )
