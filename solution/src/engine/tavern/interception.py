"""The three moments at which damage and healing can be changed on their way."""

from dataclasses import dataclass

from engine.kernel.cards import Json
from engine.kernel.events import Event
from engine.kernel.game import Game
from engine.kernel.interceptors import Adjust, Interceptor, Prevent, Proposal, Replace, intercept
from engine.kernel.language import Context, Reader
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD
from engine.tavern.keyword_effects import lose_keyword
from engine.tavern.keywords import has
from engine.tavern.table import health


@dataclass
class Prevented(Event):
    """A hit was stopped.

    It is not a `Damaged` of 0, so no damage trigger can mistake it for one. [intercept.prevent]
    """

    target: int

    is_prevention = True


def damage_dealt(game: Game, context: Context, amount: int) -> int:
    """What interceptors make of an effect's damage.

    This is asked once for a whole effect, after Spell Damage. [values.doubling]
    """
    outcome = intercept(game, Proposal("damageDealt", context.source, None, amount))
    return outcome.amount if outcome else 0


def healing_done(game: Game, context: Context, amount: int) -> tuple[bool, int]:
    """Whether a heal has been turned into damage, and its amount."""
    outcome = intercept(game, Proposal("healingDone", context.source, None, amount))
    return (outcome.kind == "damageDealt", outcome.amount) if outcome else (False, 0)


def damage_taken(game: Game, source: int, target: int, amount: int) -> int:
    """How much of one hit gets through.

    Immune comes first, then the interceptors, then Divine Shield. [intercept.order]
    """
    if amount == 0:
        return 0
    hit = Proposal("damageTaken", source, target, amount)
    outcome = None if has(game, target, "immune") else intercept(game, hit)  # [hero.immune]
    if outcome is None:
        game.emit(Prevented(target))
        return 0
    if outcome.amount > 0 and has(game, target, "divineShield"):  # [combat.divine-shield]
        game.emit(Prevented(target))
        lose_keyword(game, target, "divineShield")
        return 0
    return outcome.amount


@dataclass(frozen=True)
class WouldBeFatal:  # module 18
    def holds(self, game: Game, context: Context) -> bool:
        if context.subject is None:
            return False
        armor = game.state.entities[context.subject].counter("armor")
        return context.amount >= health(game, context.subject) + armor


def _read_interceptor(read: Reader, json: Json) -> Interceptor:
    return Interceptor(
        zone=BOARD,
        key=json["on"],
        sources=read.filter(json.get("from", {})),
        targets=read.filter(json.get("to", {})),
        change=read.word("change", json["do"]),
        conditions=(WouldBeFatal(),) if json.get("fatal") else (),  # module 18
        effects=read.effects(json.get("then", ())),  # module 18
    )


RULES = Ruleset(
    events=(Prevented,),
    words={
        "abilities.interceptors": lambda read, it: [_read_interceptor(read, each) for each in it],
        "change.multiply": lambda read, amount: Adjust("multiply", amount),
        "change.reduce": lambda read, amount: Adjust("subtract", amount),
        "change.dealDamageInstead": lambda read, _: Replace("damageDealt"),
        "change.prevent": lambda read, _: Prevent(),
    },
)
