"""What becomes of a card once it is paid for: where it goes, and the phases that follow."""

from engine.kernel.cards import Card
from engine.kernel.decks import GRAVEYARD
from engine.kernel.events import Moved
from engine.kernel.frames import Frame, frame
from engine.kernel.game import Game
from engine.kernel.language import Context, run_effects
from engine.kernel.state import BOARD
from engine.tavern.battlecry import SpellFinished, call_battlecry
from engine.tavern.characters import is_minion
from engine.tavern.secrets import SecretPlaced, announce_minion, is_secret, unless_countered
from engine.tavern.weapons import equip
from engine.tavern.zones import finish_summon, summon


def put_in_zone(game: Game, card: int, position: int | None) -> None:
    if position is not None:  # module 15
        # Its costs may have shortened the row. [cost.effect]
        position = min(position, len(game.state.zones[game.state.entities[card].player, BOARD]))
    if is_minion(game, card):
        summon(game, card, position)  # [play.position]
    elif game.state.entities[card].card.type == "weapon":  # module 14
        equip(game, card)
    elif is_secret(game, card):  # module 18
        game.emit(SecretPlaced(card))
    else:
        game.emit(Moved(card, GRAVEYARD))  # [effects.spell]


def later_phases(game: Game, card: int, text: Card) -> list[Frame]:
    own_effects = frame(run_effects, text.effects, Context.of(game, card))
    if text.type == "spell":
        phases = [own_effects]
        phases.append(frame(Game.announce, SpellFinished(card)))  # module 11
        phases = [frame(unless_countered, card, phase) for phase in phases]  # module 18
        return phases
    return [
        frame(call_battlecry, card),  # module 11
        *([own_effects] if text.effects else []),  # module 15
        frame(announce_minion, card),  # module 18
        frame(finish_summon, card),  # module 06
    ]
