"""Keywords. Each is a stat that a card's own aura raises, so silence needs no telling."""

from engine.errors import EngineError
from engine.kernel.abilities import Ability
from engine.kernel.auras import Aura, Bonus
from engine.kernel.game import Game
from engine.kernel.language import Number, Reader
from engine.kernel.ruleset import Ruleset
from engine.kernel.selectors import Self
from engine.kernel.state import BOARD
from engine.tavern.play_area import in_play

_HAS = "has "


def keyword_aura(keyword: str) -> Aura:
    """The aura by which a card has a keyword."""
    return Aura(BOARD, _HAS + keyword, Self(), Bonus(_HAS + keyword, Number(1)), keyword=keyword)


def has(game: Game, id: int, keyword: str) -> bool:
    """Whether a card has a keyword. There is nothing to fold: one aura that reaches will do."""
    for source, aura in game.state.active_abilities[_HAS + keyword]:
        if id in aura.reach(game, source):
            return True
    return False


def anyone_has(game: Game, keyword: str) -> bool:  # full set
    return bool(game.state.active_abilities[_HAS + keyword])


def keywords(game: Game, id: int) -> list[str]:
    if not in_play(game, id):
        return sorted({each.keyword for each in game.state.entities[id].abilities if each.keyword})
    in_use = (key for key, abilities in game.state.active_abilities.items() if abilities)
    about = [key.removeprefix(_HAS) for key in in_use if key.startswith(_HAS)]
    return sorted(keyword for keyword in about if has(game, id, keyword))


def is_untargetable(game: Game, id: int, player: int) -> bool:  # module 13
    """Whether a player is barred from aiming a card or an attack at a character."""
    if game.state.entities[id].player == player:
        return False
    if has(game, id, "stealth"):  # module 18
        return True  # [targeting.stealth] [combat.stealth]
    return has(game, id, "immune")  # [hero.immune]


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
