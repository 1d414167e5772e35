"""What playing must know of a game. Each game has one file that fills this in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from cardwright.play.bots.players import Bot
from cardwright.play.captures.places import Json
from cardwright.play.driver.views import View

# A sentence for the player, and the rule behind it.
Reason = tuple[str, str | None]


@dataclass(frozen=True)
class Pool:
    """The cards that a deal may use."""

    cards: Sequence[Json]
    works: Callable[[str], bool]
    chance: Random
    # The person's deck has some of these.
    favourites: Sequence[str] = ()
    own_class: str | None = None


@dataclass(frozen=True)
class House:
    # As a deck file has them. Player 0 is the person.
    make_decks: Callable[[Pool], Json]
    refusals: Mapping[str, Reason]
    # One code may cover several reasons, so the action and the table say which, if they can.
    closer_reason: Callable[[str, Json, View], Reason | None]
    # By name. The first is the usual opponent.
    bots: Mapping[str, Bot]
    # The zones that only their own player sees. Nobody sees a deck.
    private_zones: tuple[str, ...] = ("hand",)
    # The choices of which others may not even know how many cards were picked.
    private_choices: tuple[str, ...] = ()

    def explain_refusal(self, code: str, action: Json, view: View) -> Reason:
        unknown = f"The engine refused with {code}.", None
        return self.closer_reason(code, action, view) or self.refusals.get(code, unknown)
