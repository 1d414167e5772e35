from collections.abc import Iterator

from engine.kernel.commands import Command
from engine.kernel.game import Game
from engine.tavern.zones import summon


class Play:
    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:  # until module 05
        return (cls(player, card) for card in _within_reach(game, player))

    def perform(self, game: Game) -> None:  # until module 04
        self.begin(game)
        summon(game, self.card, self.position)  # [play.position]
