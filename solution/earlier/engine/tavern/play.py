from engine.kernel.game import Game
from engine.tavern.zones import summon


class Play:
    def perform(self, game: Game) -> None:  # until module 04
        self.begin(game)
        summon(game, self.card, self.position)  # [play.position]
