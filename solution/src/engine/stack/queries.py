"""The stack game's selectors, filters and values."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.kernel.boosts import has
from engine.kernel.entities import Entity
from engine.kernel.game import Game
from engine.kernel.language import Context
from engine.kernel.measures import total_word
from engine.kernel.ruleset import Ruleset
from engine.kernel.selectors import ThatMuch
from engine.kernel.word_builders import boolean_test_word
from engine.stack.combat import attacking
from engine.stack.items import is_trigger
from engine.stack.table import STACK, attack, in_play, is_creature, is_player, is_tapped, life


@dataclass(frozen=True)
class You:
    def select(self, game: Game, context: Context) -> Sequence[int]:
        return [context.player]


@dataclass(frozen=True)
class AttackAtMost:
    limit: int

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return entity.card.type == "creature" and attack(game, entity.id) <= self.limit


@dataclass(frozen=True)
class HasKeyword:
    keyword: str

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return entity.card.type == "creature" and has(game, entity.id, self.keyword)


def _is_spell(game: Game, id: int) -> bool:
    return game.state.entities[id].zone == STACK and not is_trigger(game.state.entities[id])


def _is_attacking(game: Game, id: int) -> bool:
    return attacking(game, id) is not None


def _attack_if_any(game: Game, id: int) -> int:
    return attack(game, id) if is_creature(game, id) else 0


def _life_if_any(game: Game, id: int) -> int:
    return life(game, id) if is_player(game, id) else 0


RULES = Ruleset(
    in_play=in_play,
    words={
        "selector.you": lambda read, _: You(),
        "filter.spell": boolean_test_word(_is_spell),
        "filter.tapped": boolean_test_word(is_tapped),
        "filter.attacking": boolean_test_word(_is_attacking),
        "filter.attackAtMost": lambda read, limit: AttackAtMost(limit),
        "filter.keyword": lambda read, keyword: HasKeyword(keyword),
        # A spell has an X and a trigger has an event, so one field of the context serves both.
        "value.x": lambda read, _: ThatMuch(),
        "value.amount": lambda read, _: ThatMuch(),
        "value.attackOf": total_word(_attack_if_any),
        "value.lifeOf": total_word(_life_if_any),
    },
)
