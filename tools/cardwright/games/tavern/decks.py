"""What a tavern game has besides its decks: classes and heroes, the mulligan and The Coin."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from cardwright.course.levels import Level
from cardwright.course.schema import whole_schema
from cardwright.games.tavern.scenario_setup import HERO_CARDS_SINCE, hero_of
from cardwright.play.decks import Decks, Pool
from cardwright.play.match import Opening
from cardwright.play.views import PLAYERS
from cardwright.support.json_values import Json

_COIN = "The Coin"
_NEUTRAL = "neutral"
_COIN_SINCE, _MULLIGAN_SINCE = 15, 17


class TavernDecks(Decks):
    @property
    def classes(self) -> list[str]:
        every = whole_schema(self.game)["properties"]["class"]["enum"]
        return [name for name in every if name != _NEUTRAL]

    def opening(self, decks: Json, cards: Sequence[Json], level: Level, seed: int) -> Opening:
        """As much of a real game as the module has. Without a mulligan, the first draw is dealt."""
        plain = super().opening(decks, cards, level, seed)
        first, second = seats = plain.setup["players"]
        if level.module >= HERO_CARDS_SINCE:
            for name, seat in zip(PLAYERS, seats, strict=True):
                seat["hero"] = hero_of(decks[name], cards)
        if mulligan := level.module >= _MULLIGAN_SINCE:
            first["draw"], second["bonus"] = 3, [_COIN]
        coin = {"name": _COIN, "player": 1, "zone": "hand", **self.game.default_placement}
        placements = (coin,) if _COIN_SINCE <= level.module < _MULLIGAN_SINCE else ()
        return replace(plain, setup=plain.setup | {"mulligan": mulligan}, placements=placements)

    def deal(self, pool: Pool) -> Json:
        present = sorted({card.get("class", _NEUTRAL) for card in pool.cards} - {_NEUTRAL})
        first, second = pool.chance.sample(present, 2)

        def side(seat: str, own: str) -> Json:
            deck = self._pick(pool, seat, lambda card: card.get("class") in (None, _NEUTRAL, own))
            return {"class": own, "deck": deck}

        return {"p0": side("p0", pool.own_class or first), "p1": side("p1", second)}

    def without_broken_cards(self, opening: Opening, works: Callable[[str], bool]) -> Opening:
        for seat in opening.setup["players"]:
            seat["hero"] = seat["hero"] if seat["hero"] and works(seat["hero"]) else None
            seat["bonus"] = [name for name in seat["bonus"] if works(name)]
        return replace(opening, placements=tuple(p for p in opening.placements if works(p["name"])))

    def _seat_keys(self) -> Json:
        return {"class": {"enum": self.classes}}


DECKS = TavernDecks
