"""Keywords. Each is a stat that a minion's own aura raises, so silence needs no telling."""

from engine.kernel.auras import Aura
from engine.kernel.game import Game
from engine.kernel.language import Number, Reader
from engine.kernel.stats import stat
from engine.tavern.table import BOARD
from engine.tavern.targeting import Self

_KEYWORDS = ("charge", "taunt")


def has(game: Game, id: int, keyword: str) -> bool:
    return stat(game, id, keyword) > 0


def keywords(game: Game, id: int) -> list[str]:
    entity = game.state.entities[id]
    if entity.zone == BOARD:
        return [keyword for keyword in _KEYWORDS if has(game, id, keyword)]
    return [ability.key for ability in entity.abilities if ability.key in _KEYWORDS]


def read_keywords(read: Reader, keywords: list[str]) -> list[Aura]:
    return [Aura(BOARD, keyword, to=Self(), amount=Number(1)) for keyword in keywords]
