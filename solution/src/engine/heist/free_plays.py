"""The effect that plays a card. It is the action's own work, without the price or the timing."""

from dataclasses import dataclass, replace

from engine.heist.play import Play
from engine.kernel.choices import ask, picked
from engine.kernel.decks import GRAVEYARD
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Context, Selector
from engine.kernel.open_choice import Choice
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import HAND


@dataclass(frozen=True)
class PlayForFree:
    cards: Selector

    def apply(self, game: Game, context: Context) -> None:
        game.push(*[frame(_begin, id) for id in self.cards.select(game, context)])


def _begin(game: Game, id: int) -> None:
    card = game.state.entities[id]
    if card.zone not in (HAND, GRAVEYARD):  # [heist.free-play]
        return
    play = Play(card.player, id)
    targets = play.legal_targets(game)
    if None in targets:
        play.resolve(game, is_free=True)
    else:
        options = tuple(each for each in targets if each is not None)
        ask(game, Choice(card.player, options, 1, 1, source=id), then=frame(_aim, play))


def _aim(game: Game, play: Play) -> None:
    replace(play, target=picked(game)[0]).resolve(game, is_free=True)


RULES = Ruleset(words={"effect.play": lambda read, it: PlayForFree(read.selector(it["cards"]))})
