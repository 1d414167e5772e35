"""Effects that put a card into a hand or into play, and that shuffle a deck."""

from dataclasses import dataclass

from engine.kernel.decks import DECK, GRAVEYARD, shuffle
from engine.kernel.events import Event
from engine.kernel.frames import frame
from engine.kernel.full_set.bounds import exert
from engine.kernel.game import Game
from engine.kernel.language import Context, Selector
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD, HAND, State
from engine.kernel.zone_changes import Renewed, renew
from engine.tavern.characters import is_minion
from engine.tavern.effects import summon_by_effect
from engine.tavern.targeting import keep_target
from engine.tavern.zones import Burned, is_full


@dataclass
class AddedToHand(Event):
    player: int
    id: int

    def apply(self, state: State) -> None:
        state.move(self.id, HAND)
        renew(state, self.id)


def add_to_hand(game: Game, id: int) -> None:
    player = game.state.entities[id].player
    outcome = Burned if is_full(game, player, HAND) else AddedToHand  # [choice.take]
    game.emit(outcome(player, id))


@dataclass(frozen=True)
class PutInHand:
    cards: Selector

    def apply(self, game: Game, context: Context) -> None:
        for id in self.cards.select(game, context):
            before = game.state.entities[id]
            if before.zone in (DECK, GRAVEYARD):
                add_to_hand(game, id)
                keep_target(game, before)


@dataclass(frozen=True)
class PutIntoPlay:
    cards: Selector

    def apply(self, game: Game, context: Context) -> None:
        game.push(*(frame(_put_into_play, id, context) for id in self.cards.select(game, context)))


def _put_into_play(game: Game, id: int, context: Context) -> None:
    card = game.state.entities[id]
    waiting = is_minion(game, id) and card.zone in (HAND, DECK, GRAVEYARD)
    if waiting and not is_full(game, card.player, BOARD):  # [choice.put-into-play]
        game.emit(Renewed(id))
        summon_by_effect(game, id, context._replace(player=card.player))


@dataclass(frozen=True)
class ShuffleDeck:
    def apply(self, game: Game, context: Context) -> None:
        exert(game, 2 * len(game.state.zones[context.player, DECK]))  # full set
        shuffle(game, context.player, DECK)


RULES = Ruleset(
    events=(AddedToHand,),
    words={
        "effect.putInHand": lambda read, it: PutInHand(read.selector(it["cards"])),
        "effect.putIntoPlay": lambda read, it: PutIntoPlay(read.selector(it["cards"])),
        "effect.shuffleDeck": lambda read, _: ShuffleDeck(),
    },
)
