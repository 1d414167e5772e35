"""More for triggers: new moments, other zones, a place in the queue, and being set off."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.kernel.abilities import Ability
from engine.kernel.cards import Card, Json
from engine.kernel.decks import Drawn
from engine.kernel.entities import Entity
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Context, Reader, Selector, Word, run_effects
from engine.kernel.ruleset import Ruleset
from engine.kernel.triggers import Pattern, PendingTrigger, Trigger, Triggered, pattern_word
from engine.tavern.battlecry import repeats
from engine.tavern.combat import Clashed
from engine.tavern.costs import Discarded
from engine.tavern.health import ArmorGained
from engine.tavern.heroes import AbilityUsed
from engine.tavern.play_area import in_play
from engine.tavern.weapons import Equipped, WeaponDestroyed


def place_in_queue(pending: PendingTrigger) -> int:
    """A sort key: what goes with an attack's blows is first. [set.strikes] [set.last]"""
    return 1 if pending.trigger.goes_last else -1 if isinstance(pending.event, Clashed) else 0


@dataclass(frozen=True)
class NotInMulligan:
    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return not game.state.entities[entity.player].counter("mulligan")  # [set.drawn]


def _for_weapons(pattern: Pattern) -> Pattern:
    return replace(pattern, event=WeaponDestroyed)


def _with_dying_weapons(died: Word) -> Word:
    def read_died(read: Reader, tests: Json) -> Pattern:
        pattern: Pattern = died(read, tests)
        return _for_weapons(pattern) if tests.get("type") == "weapon" else pattern

    return read_died


def on_a_weapon(ability: Ability) -> Ability:
    """A Deathrattle listens for another event there. [set.weapon-death]"""
    if not (isinstance(ability, Trigger) and ability.pattern.name == "deathrattle"):
        return ability
    return _for_weapons(ability.pattern).trigger(ability.zone, ability.effects)


def _with_weapon_deathrattle(as_weapon: Word) -> Word:
    def reshape(card: Card) -> Card:
        return replace(card, abilities=tuple(map(on_a_weapon, card.abilities)))

    return lambda read, durability: [*as_weapon(read, durability), reshape]


@dataclass(frozen=True)
class SetOff:
    to: Selector
    name: str

    def apply(self, game: Game, context: Context) -> None:
        cards = [game.state.entities[id] for id in self.to.select(game, context)]
        queue = [
            frame(_set_off, card.id, each)
            for card in sorted(cards, key=lambda card: card.order_of_play)  # [set.set-off]
            for each in card.abilities
            if isinstance(each, Trigger) and each.pattern.name == self.name
            for _ in range(repeats(game, card.id, each))
        ]
        game.push(*queue)


def _set_off(game: Game, id: int, trigger: Trigger) -> None:
    if not in_play(game, id) or trigger not in game.state.entities[id].abilities:
        return
    context = trigger.context(game, id)
    subject = id if trigger.pattern.name == "deathrattle" else context.player
    context = context._replace(subject=subject)
    if all(each.holds(game, context) for each in trigger.conditions):
        game.emit(Triggered(id, trigger.pattern.name, trigger.timestamp))
        run_effects(game, trigger.effects, context)


def _refinement(field: str) -> Word:
    def refine(read: Reader, value: object) -> list[Callable[[Trigger], Trigger]]:
        changes: Json = {field: value}
        return [lambda trigger: replace(trigger, **changes)]

    return refine


RULES = Ruleset(
    words={
        "pattern.drawn": lambda read, it: Pattern("drawn", Drawn, "id", read.filter(it)).where(
            NotInMulligan()
        ),
        "pattern.discarded": pattern_word("discarded", Discarded, "id"),
        "pattern.armorGained": pattern_word("armorGained", ArmorGained, "target"),
        "pattern.equipped": pattern_word("equipped", Equipped, "id"),
        "pattern.afterUse": pattern_word("afterUse", AbilityUsed, "id"),  # [set.after-use]
        "pattern.strikes": pattern_word("strikes", Clashed, "attacker"),
        "trigger.zone": _refinement("zone"),  # [set.trigger-zone]
        "trigger.last": _refinement("goes_last"),
        "effect.setOff": lambda read, it: SetOff(read.selector(it["to"]), it["trigger"]),
    },
    extensions={"pattern.died": _with_dying_weapons, "card.durability": _with_weapon_deathrattle},
)
