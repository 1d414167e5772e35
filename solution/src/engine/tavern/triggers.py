"""Triggers: what a tavern card can listen for, and the queue in which they resolve."""

from collections.abc import Sequence

from engine.kernel.cards import Json
from engine.kernel.events import Event
from engine.kernel.filters import Filter, Itself
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Reader, Word
from engine.kernel.ruleset import Reaction, Ruleset
from engine.kernel.state import BOARD
from engine.kernel.triggers import (
    Pattern,
    PendingTrigger,
    Trigger,
    find_triggers,
    pattern_word,
    resolve_trigger,
)
from engine.kernel.turns import TurnEnded, TurnStarted
from engine.tavern.battlecry import SpellFinished, repeats
from engine.tavern.combat import AttackDeclared, trigger_priority
from engine.tavern.death import Died
from engine.tavern.full_set.patterns import place_in_queue
from engine.tavern.health import Damaged, Healed
from engine.tavern.play import Played
from engine.tavern.secrets import MinionPlayed, Revealed
from engine.tavern.zones import Summoned, SummonFinished


def queue_triggers(game: Game, events: Sequence[Event]) -> None:
    """Push the triggers that a step set off, ahead of all that waits. [triggers.nested]"""
    if queue := find_triggers(game, events):
        _push_in_order(game, events, queue)


def _push_in_order(game: Game, events: Sequence[Event], queue: list[PendingTrigger]) -> None:
    if len(queue) > 1:  # module 12
        queue.sort(key=lambda pending: trigger_priority(events, pending))
        queue.sort(key=place_in_queue)  # full set
    # module 11
    queue = [each for each in queue for _ in range(repeats(game, each.source, each.trigger))]
    game.push(*[frame(resolve_trigger, pending) for pending in queue])


def _read_trigger(read: Reader, json: Json) -> Trigger:
    pattern: Pattern = read.word("pattern", json["on"])
    trigger = pattern.trigger(BOARD, read.effects(json["effects"]))
    for refine in read.keys("trigger", json):  # module 16
        trigger = refine(trigger)
    return trigger


def _pattern_word_for_others(name: str, event: type[Event], subject: str) -> Word:
    """The word for a pattern that never matches its own card.

    A minion is already in play when its own arrival is announced. [triggers.summon]
    """
    return lambda read, it: Pattern(name, event, subject, read.filter(it)).where(Itself(False))


_SELF_DAMAGED = Pattern("damaged", Damaged, "target", Filter((Itself(True),)))

RULES = Ruleset(
    words={
        "abilities.triggers": lambda read, it: [_read_trigger(read, each) for each in it],
        "pattern.selfDamaged": lambda read, _: _SELF_DAMAGED,
        "pattern.damaged": pattern_word("damaged", Damaged, "target"),  # [triggers.damage]
        "pattern.healed": pattern_word("healed", Healed, "target"),  # [triggers.heal]
        "pattern.summoned": _pattern_word_for_others("summoned", SummonFinished, "id"),
        "pattern.died": pattern_word("died", Died, "id"),  # module 07
        "pattern.played": _pattern_word_for_others("played", Played, "id"),  # module 11
        "pattern.afterCast": pattern_word("afterCast", SpellFinished, "id"),  # module 11
        "pattern.turnEnded": pattern_word("turnEnded", TurnEnded, "player"),  # module 12
        "pattern.turnStarted": pattern_word("turnStarted", TurnStarted, "player"),  # module 12
        "pattern.attacks": pattern_word("attacks", AttackDeclared, "attacker"),  # module 14
        "pattern.afterPlay": _pattern_word_for_others("afterPlay", MinionPlayed, "id"),  # module 18
        "pattern.revealed": pattern_word("revealed", Revealed, "id"),  # module 18
        "pattern.arriving": _pattern_word_for_others("arriving", Summoned, "id"),  # full set
    },
    after_step=(Reaction(queue_triggers),),
)
