"""Spell Damage: a stat of the hero, which auras raise like any other."""

from engine.kernel.auras import Bonus
from engine.kernel.game import Game
from engine.kernel.language import Context
from engine.kernel.ruleset import Ruleset
from engine.kernel.stats import stat
from engine.tavern.players import hero


def spell_damage(game: Game, context: Context) -> int:
    if game.state.entities[context.source].card.type != "spell":  # [values.spell-damage]
        return 0
    return stat(game, hero(context.player), "spellDamage")


RULES = Ruleset(words={"aura.spellDamage": lambda read, it: [Bonus("spellDamage", read.value(it))]})
