"""Casting: judged as a whole before it begins, and then asked for one question at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.kernel.boosts import has
from engine.kernel.choices import ask, picked
from engine.kernel.commands import Command, Refusal
from engine.kernel.decks import GRAVEYARD
from engine.kernel.entities import Entity
from engine.kernel.events import CounterSet
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.memo import memoised
from engine.kernel.open_choice import Choice
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import HAND
from engine.kernel.steps import STEP
from engine.kernel.zone_changes import Relocated
from engine.stack.items import mode_counter, the_stack
from engine.stack.paying import pay, spare_mana
from engine.stack.priority import DECLARATIONS, offer_priority
from engine.stack.table import EXILE, STACK
from engine.stack.targets import can_fill, fill_slots


@dataclass
class BeginCasting(Command):
    card: int

    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        return (cls(player, card) for card in _castable(game, player))

    def refusal(self, game: Game) -> Refusal | None:
        if self.card not in _castable(game, self.player):
            return Refusal("NotCastable", f"Card {self.card} is not yours to cast from there.")
        spell = game.state.entities[self.card]
        if not _is_time_for(game, spell):
            return Refusal("WrongTime", f"A {spell.card.type} cannot be cast now.")
        if spare_mana(game, spell) < 0:
            return Refusal("NotEnoughMana", f"It costs {spell.card.stats['cost']}.")
        if not _can_be_finished(game, spell):  # [stack.cast]
            return Refusal("NoLegalTarget", "It needs a target, and there is none.")
        return None

    def perform(self, game: Game) -> None:
        """Push the steps of casting.

        Any of these may stop to ask. The rest wait beneath it on the stack of frames.
        """
        steps = (_put_on_stack, _ask_modes, _ask_x, fill_slots, pay)  # [stack.cast]
        game.push(*(frame(step, self.card) for step in steps), frame(offer_priority, self.player))


@memoised
def _castable(game: Game, player: int) -> list[int]:
    zones = game.state.zones
    elsewhere = (*zones[player, GRAVEYARD], *zones[player, EXILE])
    allowed = [id for id in elsewhere if _echoes(game, id) or has(game, id, "permitted")]
    return [*zones[player, HAND], *allowed]  # [stack.permit]


def _echoes(game: Game, id: int) -> bool:
    return game.state.entities[id].zone == GRAVEYARD and has(game, id, "echo")  # [stack.echo]


def _is_time_for(game: Game, spell: Entity) -> bool:
    step = STEP.get(game.state)
    if spell.card.type == "trick":  # [stack.timing]
        return step not in DECLARATIONS
    return (step, game.state.current) == ("main", spell.player) and not the_stack(game)


def _can_be_finished(game: Game, spell: Entity) -> bool:
    """Whether every mode and target that the spell needs could be chosen.

    The card's own move can change what is legal, so it is rehearsed on a copy.
    """
    if not (spell.card.slots or spell.card.modes):
        return True
    rehearsal = game.copy()
    _put_on_stack(rehearsal, spell.id)
    if spell.card.modes:
        return len(_open_modes(rehearsal, spell)) >= _modes_wanted(spell)
    return can_fill(rehearsal, spell, spell.card)


def _put_on_stack(game: Game, id: int) -> None:
    echoed = _echoes(game, id)
    game.emit(Relocated(id, STACK))
    if echoed:
        game.emit(CounterSet(id, "echoed", 1))


def _modes_wanted(spell: Entity) -> int:
    return spell.card.stats.get("choose", 1)


def _open_modes(game: Game, spell: Entity) -> tuple[int, ...]:
    modes = enumerate(spell.card.modes)
    return tuple(index for index, mode in modes if can_fill(game, spell, mode))  # [stack.modes]


def _ask_modes(game: Game, id: int) -> None:
    spell = game.state.entities[id]
    wanted = _modes_wanted(spell)
    choice = Choice(spell.player, _open_modes(game, spell), wanted, wanted, "modes", id)
    ask(game, choice, then=frame(_note_modes, id))


def _note_modes(game: Game, id: int) -> None:
    for index in picked(game):
        game.emit(CounterSet(id, mode_counter(index), 1))


def _ask_x(game: Game, id: int) -> None:
    spell = game.state.entities[id]
    if "x" in spell.card.stats:
        affordable = tuple(range(spare_mana(game, spell) + 1))  # [stack.x]
        ask(game, Choice(spell.player, affordable, 1, 1, "x", id), then=frame(_note_x, id))


def _note_x(game: Game, id: int) -> None:
    game.emit(CounterSet(id, "x", *picked(game)))


RULES = Ruleset(commands={"cast": BeginCasting})
