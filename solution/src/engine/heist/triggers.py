"""Triggers: what a heist card can listen for, and the queue in which they resolve."""

from collections.abc import Sequence

from engine.heist.attacks import AttackDeclared, Blocked
from engine.heist.gear import Defeated
from engine.heist.leaders import Called, Deployed
from engine.heist.play import Played
from engine.heist.prizes import Stolen
from engine.kernel.cards import Json
from engine.kernel.decks import GRAVEYARD
from engine.kernel.events import Event
from engine.kernel.filters import Filter, Itself
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Reader
from engine.kernel.ruleset import Reaction, Ruleset
from engine.kernel.state import BOARD
from engine.kernel.triggers import Pattern, Trigger, find_triggers, pattern_word, resolve_trigger
from engine.kernel.turns import TurnEnded, TurnStarted
from engine.kernel.zone_changes import Entered

_OWN_DEFEAT = Pattern("defeated", Defeated, "id", Filter((Itself(True),)))


def _queue_triggers(game: Game, events: Sequence[Event]) -> None:
    queue = find_triggers(game, events)  # [heist.trigger]
    game.push(*(frame(resolve_trigger, pending) for pending in queue))


def _read_trigger(read: Reader, json: Json) -> Trigger:
    pattern: Pattern = read.word("pattern", json["on"])
    zone = GRAVEYARD if pattern is _OWN_DEFEAT else BOARD
    return pattern.trigger(zone, read.effects(json["effects"]))


RULES = Ruleset(
    words={
        "abilities.triggers": lambda read, it: [_read_trigger(read, each) for each in it],
        "pattern.entered": pattern_word("entered", Entered, "id"),
        "pattern.played": pattern_word("played", Played, "id"),
        "pattern.called": pattern_word("called", Called, "id"),
        "pattern.deployed": pattern_word("deployed", Deployed, "id"),
        "pattern.attacks": pattern_word("attacks", AttackDeclared, "attacker"),
        "pattern.blocks": pattern_word("blocks", Blocked, "blocker"),
        "pattern.steals": pattern_word("steals", Stolen, "source"),
        "pattern.stolen": pattern_word("stolen", Stolen, "id"),
        "pattern.defeated": pattern_word("defeated", Defeated, "id"),
        "pattern.selfDefeated": lambda read, _: _OWN_DEFEAT,
        "pattern.turnStarted": pattern_word("turnStarted", TurnStarted, "player"),
        "pattern.turnEnded": pattern_word("turnEnded", TurnEnded, "player"),
    },
    after_step=(Reaction(_queue_triggers),),
)
