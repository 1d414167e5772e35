"""Giving a character keywords and other text, and taking a keyword away."""

from dataclasses import dataclass, replace

from engine.kernel.abilities import Ability
from engine.kernel.auras import Aura, Bonus
from engine.kernel.entities import Entity
from engine.kernel.events import Event
from engine.kernel.game import Game
from engine.kernel.grants import grant, moved_to_zone
from engine.kernel.language import Context, Reader, Selector
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD, State
from engine.kernel.triggers import Trigger
from engine.tavern.keywords import has, read_keywords
from engine.tavern.play_area import home_zone, in_play, in_reach


@dataclass
class KeywordGained(Event):
    id: int
    keyword: str


@dataclass
class KeywordLost(Event):
    id: int
    keyword: str

    is_prevention = True

    def apply(self, state: State) -> None:
        # Every copy goes, printed or granted, so a keyword never stacks.
        kept = (each for each in state.entities[self.id].abilities if each.keyword != self.keyword)
        state.update(self.id, abilities=tuple(kept))


def lose_keyword(game: Game, id: int, keyword: str) -> None:
    if any(each.keyword == keyword for each in game.state.entities[id].abilities):
        game.emit(KeywordLost(id, keyword))


@dataclass(frozen=True)
class GainKeyword:
    to: Selector
    keyword: str
    abilities: tuple[Ability, ...]

    def apply(self, game: Game, context: Context) -> None:
        for id in in_reach(game, context, self.to):  # [keyword.gained]
            grant(game, id, moved_to_zone(self.abilities, BOARD, home_zone(game, id)))
            if not in_play(game, id):  # full set
                continue
            game.emit(KeywordGained(id, self.keyword))


def gain_keyword(read: Reader, to: Selector, keyword: str) -> GainKeyword:
    return GainKeyword(to, keyword, tuple(read_keywords(read, [keyword])))


@dataclass(frozen=True)
class Grant:  # module 16
    to: Selector
    abilities: tuple[Ability, ...]

    def apply(self, game: Game, context: Context) -> None:
        text = [_cast_by(context.player, each) for each in self.abilities]
        for id in in_reach(game, context, self.to):
            grant(game, id, moved_to_zone(text, BOARD, home_zone(game, id)))


def _cast_by(player: int, ability: Ability) -> Ability:  # module 16
    """An ability as it is once this player has granted it.

    A trigger keeps working for its caster. The rest becomes the holder's. [enchant.granted]
    """
    is_trigger = isinstance(ability, Trigger) and ability.zone == BOARD
    return replace(ability, caster=player) if is_trigger else ability


@dataclass(frozen=True)
class HasKeyword:
    keyword: str

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        if not in_play(game, entity.id):  # full set
            return any(each.keyword == self.keyword for each in entity.abilities)  # [set.has]
        return has(game, entity.id, self.keyword)


def _lend_keywords(read: Reader, names: list[str]) -> list[Bonus]:
    """Compile an aura's `keywords` key, into the stats that those keywords are made of."""
    return [each.bonus for each in read_keywords(read, names) if isinstance(each, Aura)]


RULES = Ruleset(
    events=(KeywordGained, KeywordLost),
    words={
        "effect.gainKeyword": lambda read, it: gain_keyword(
            read, read.selector(it["to"]), it["keyword"]
        ),
        "aura.keywords": _lend_keywords,
        "filter.has": lambda read, keyword: HasKeyword(keyword),
        # module 16
        "effect.grant": lambda read, it: Grant(
            read.selector(it["to"]), tuple(read.keys("abilities", it))
        ),
    },
)
