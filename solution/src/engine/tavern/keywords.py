"""Keywords. Each is a stat that a card's own aura raises, so silence needs no telling."""

from collections.abc import Sequence

from engine.errors import EngineError
from engine.kernel.abilities import Ability
from engine.kernel.auras import Aura, Bonus
from engine.kernel.game import Game
from engine.kernel.language import Number, Reader
from engine.kernel.ruleset import Ruleset
from engine.kernel.selectors import SELF
from engine.kernel.state import BOARD
from engine.tavern.play_area import in_play

_HAS = "has "


def keyword_aura(keyword: str) -> Aura:
    """The aura by which a card has a keyword."""
    return Aura(BOARD, _HAS + keyword, SELF, Bonus(_HAS + keyword, Number(1)), keyword=keyword)


def holders(game: Game, keyword: str) -> Sequence[int]:
    """The cards that have a keyword. There is nothing to fold: one aura that reaches will do."""
    found: list[int] = []
    for source, aura in game.state.active_abilities[_HAS + keyword]:
        found += aura.reach(game, source)
    return found


def has(game: Game, id: int, keyword: str) -> bool:
    for source, aura in game.state.active_abilities[_HAS + keyword]:
        if id in aura.reach(game, source):
            return True
    return False


def keywords(game: Game, id: int) -> list[str]:
    if not in_play(game, id):
        return sorted({each.keyword for each in game.state.entities[id].abilities if each.keyword})
    in_use = (key for key, abilities in game.state.active_abilities.items() if abilities)
    about = [key.removeprefix(_HAS) for key in in_use if key.startswith(_HAS)]
    return sorted(keyword for keyword in about if has(game, id, keyword))


def without_the_hidden(game: Game, ids: Sequence[int], player: int) -> Sequence[int]:  # module 13
    """These characters, less the enemies at which a player may not aim a card or an attack."""
    hidden = [*holders(game, "immune")]  # [hero.immune]
    # [targeting.stealth] [combat.stealth]
    hidden += holders(game, "stealth")  # module 18
    if not hidden:
        return ids
    return [id for id in ids if id not in hidden or game.state.entities[id].player == player]


def read_keywords(read: Reader, names: list[str]) -> list[Ability]:
    for name in names:  # module 20
        if f"keyword.{name}" not in read.words:  # [keyword.known]
            raise EngineError("UnknownKeyword", f"{name!r} is undefined, or defined by itself.")
    return [ability for name in names for ability in read.word("keyword", name)]


RULES = Ruleset(
    words={
        "abilities.keywords": read_keywords,
        "keyword.taunt": lambda read, _: [keyword_aura("taunt")],
        "keyword.charge": lambda read, _: [keyword_aura("charge")],
        "keyword.divineShield": lambda read, _: [keyword_aura("divineShield")],  # module 13
        "keyword.immune": lambda read, _: [keyword_aura("immune")],  # module 13
        "keyword.frozen": lambda read, _: [keyword_aura("frozen")],  # module 16
        "keyword.stealth": lambda read, _: [keyword_aura("stealth")],  # module 18
    }
)
