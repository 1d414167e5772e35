"""Playing a card from the hand."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.kernel.commands import Command, Refusal
from engine.kernel.events import Event, Moved
from engine.kernel.frames import Frame, frame
from engine.kernel.game import Game
from engine.kernel.language import Context, run_effects
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import NOWHERE, State
from engine.kernel.stats import stat
from engine.tavern.battlecry import SpellFinished, call_battlecry
from engine.tavern.phases import run_phases
from engine.tavern.table import BOARD, GRAVEYARD, HAND, hero, is_minion
from engine.tavern.targeting import Aimed, legal_targets, target_refusal
from engine.tavern.turns import mana
from engine.tavern.zones import finish_summon, is_full, summon


@dataclass(frozen=True)
class Played(Event):
    player: int
    id: int
    cost: int

    def apply(self, state: State) -> None:
        state.add_to_counter(hero(self.player), "mana", -self.cost)  # [cost.pay]
        state.move(self.id, NOWHERE)  # [play.leaves-hand]


@dataclass(frozen=True)
class Play(Command):
    card: int
    position: int | None = None
    target: int | None = None  # module 05

    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        for card in game.state.zone(player, HAND):
            yield cls(player, card)
            for target in legal_targets(game, card):  # module 05
                yield cls(player, card, target=target)

    def refusal(self, game: Game) -> Refusal | None:
        if self.card not in game.state.zone(self.player, HAND):  # [play.from-hand]
            return Refusal("NotInHand", f"Card {self.card} is not in your hand.")
        cost, available = stat(game, self.card, "cost"), mana(game, self.player)
        if cost > available:  # [cost.pay]
            return Refusal("NotEnoughMana", f"It costs {cost}, and you have {available}.")
        if refusal := self._room_refusal(game):
            return refusal
        if refusal := target_refusal(game, self.card, self.target):  # module 05
            return refusal
        return None

    def _room_refusal(self, game: Game) -> Refusal | None:
        if not is_minion(game, self.card):  # module 04
            return None
        if is_full(game, self.player, BOARD):  # [effects.board-limit]
            return Refusal("BoardFull", "There is no room for another minion.")
        right_end = len(game.state.zone(self.player, BOARD))
        if self.position is not None and not 0 <= self.position <= right_end:  # [play.position]
            return Refusal("BadPosition", f"The position must be from 0 to {right_end}.")
        return None

    def perform(self, game: Game) -> None:
        if self.target is not None:  # module 05
            game.emit(Aimed(self.card, (self.target,)))
        sequence = self._minion_phases if is_minion(game, self.card) else self._spell_phases
        run_phases(game, *sequence(game))

    def _minion_phases(self, game: Game) -> list[Frame]:  # module 04
        return [
            frame(_put_down_minion, self.card, self.position),
            frame(call_battlecry, self.card),  # module 11
            frame(finish_summon, self.card),  # module 06
        ]

    def _spell_phases(self, game: Game) -> list[Frame]:  # module 04
        text = game.state.entities[self.card].card.effects
        return [
            frame(_put_down_spell, self.card),
            frame(run_effects, text, Context.of(game, self.card)),
            frame(Game.emit, SpellFinished(self.card)),  # module 11
        ]


def _pay(game: Game, card: int) -> None:
    game.emit(Played(game.state.entities[card].player, card, stat(game, card, "cost")))


def _put_down_minion(game: Game, card: int, position: int | None) -> None:
    _pay(game, card)
    summon(game, card, position)  # [play.position]


def _put_down_spell(game: Game, card: int) -> None:  # module 04
    _pay(game, card)
    game.emit(Moved(card, GRAVEYARD))  # [effects.spell]


RULES = Ruleset(events=(Played,), commands={"play": Play})
