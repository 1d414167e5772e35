"""Playing a card from the hand: whether it may be played, and paying for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine.kernel.cards import Card
from engine.kernel.commands import Command, Refusal
from engine.kernel.costs import pay_all
from engine.kernel.events import Event
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Context
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD, HAND, NOWHERE, State
from engine.kernel.stats import stat
from engine.tavern.characters import is_minion
from engine.tavern.costs import (
    costs_refusal,
    note_play,
    playable_from_graveyard,
    requirement_refusal,
)
from engine.tavern.lifetimes import use_up_discounts
from engine.tavern.modes import in_mode, mode_refusal
from engine.tavern.phases import run_phases
from engine.tavern.play_phases import later_phases, put_in_zone
from engine.tavern.players import hero, mana
from engine.tavern.secrets import secret_refusal
from engine.tavern.targeting import TargetChosen, legal_targets_for, targeting_refusal
from engine.tavern.zones import is_full


@dataclass
class Played(Event):
    player: int
    id: int
    cost: int

    def apply(self, state: State) -> None:
        state.add_to_counter(hero(self.player), "mana", -self.cost)  # [cost.pay]
        state.move(self.id, NOWHERE)  # [play.leaves-hand]
        state.set_counter(self.id, "countered", 0)  # module 18


@dataclass
class Play(Command):
    card: int
    position: int | None = None
    target: int | None = None  # module 05
    modes: Sequence[int] | None = None  # module 17

    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        available = mana(game, player)
        for card in _playable_cards(game, player):
            if stat(game, card, "cost") <= available:
                yield cls(player, card)
                if modes := game.state.entities[card].card.modes:  # module 17
                    yield from (cls(player, card, modes=[mode]) for mode in range(len(modes)))

    def text(self, game: Game) -> Card:  # module 04
        if self.modes:  # module 17
            return in_mode(game.state.entities[self.card].card, self.modes[0])
        return game.state.entities[self.card].card

    def refusal(self, game: Game) -> Refusal | None:
        if self.card not in _playable_cards(game, self.player):  # [play.from-hand]
            return Refusal("NotInHand", f"Card {self.card} is not in your hand.")
        return (
            self._mana_refusal(game)
            or self._room_refusal(game)
            or secret_refusal(game, self.card)  # module 18
            or mode_refusal(game.state.entities[self.card].card, self.modes)  # module 17
            or requirement_refusal(game, self.card, self.text(game))  # module 15
        )

    def target_refusal(self, game: Game) -> Refusal | None:  # module 05
        text = self.text(game)
        return (
            targeting_refusal(game, self.card, text, self.target)
            or costs_refusal(game, self.card, text, self.begin)  # module 15
        )

    def legal_targets(self, game: Game) -> Sequence[int | None]:  # module 05
        text = self.text(game)
        targets = legal_targets_for(game, self.card, text)
        if text.costs:  # module 15
            return [id for id in targets if not replace(self, target=id).target_refusal(game)]
        return targets

    def _mana_refusal(self, game: Game) -> Refusal | None:
        cost, available = stat(game, self.card, "cost"), mana(game, self.player)
        if cost > available:  # [cost.pay]
            return Refusal("NotEnoughMana", f"It costs {cost}, and you have {available}.")
        return None

    def _room_refusal(self, game: Game) -> Refusal | None:
        if not is_minion(game, self.card):  # module 04
            return None
        if is_full(game, self.player, BOARD):  # [effects.board-limit]
            return Refusal("BoardFull", "There is no room for another minion.")
        right_end = len(game.state.zones[self.player, BOARD])
        if self.position is not None and not 0 <= self.position <= right_end:  # [play.position]
            return Refusal("BadPosition", f"The position must be from 0 to {right_end}.")
        return None

    def perform(self, game: Game) -> None:
        game.push(frame(note_play, self.card))  # module 15
        run_phases(game, frame(_first_phase, self), *later_phases(game, self.card, self.text(game)))

    def begin(self, game: Game) -> None:
        """Pay the mana and take the card out of the hand."""
        cost = stat(game, self.card, "cost")
        if game.state.entities[self.card].targets:  # module 15
            game.emit(TargetChosen(self.card, ()))  # It has been played before.
        if self.target is not None:  # module 05
            game.emit(TargetChosen(self.card, (self.target,)))
        use_up_discounts(game, self.card)  # module 16
        game.emit(Played(self.player, self.card, cost))


def _first_phase(game: Game, play: Play) -> None:  # module 04
    play.begin(game)
    if costs := play.text(game).costs:  # module 15
        pay_all(game, Context.of(game, play.card), costs)
    put_in_zone(game, play.card, play.position)


def _playable_cards(game: Game, player: int) -> Sequence[int]:
    """The cards that a player could play, if they could pay."""
    if others := playable_from_graveyard(game, player):  # module 15
        return (*game.state.zones[player, HAND], *others)
    return game.state.zones[player, HAND]


RULES = Ruleset(events=(Played,), commands={"play": Play})
