"""Freeze: a keyword whose lifetime is one missed attack."""

from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD
from engine.tavern.keyword_effects import gain_keyword, lose_keyword
from engine.tavern.keywords import holders
from engine.tavern.players import hero
from engine.tavern.readiness import exhaustion_refusal


def thaw(game: Game) -> None:
    """Unfreeze the current player's characters that have missed an attack.

    Whoever has an attack left over as their turn ends has missed it. [combat.freeze]
    """
    player = game.state.current
    frozen = holders(game, "frozen")
    for id in (hero(player), *game.state.zones[player, BOARD]):
        if id in frozen and exhaustion_refusal(game, id) is None:
            lose_keyword(game, id, "frozen")


RULES = Ruleset(
    words={"effect.freeze": lambda read, it: gain_keyword(read, read.selector(it["to"]), "frozen")}
)
