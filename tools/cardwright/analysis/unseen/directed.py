"""Searching for the cases of one cell: a card with its word, and positions where it matters."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random

from cardwright.analysis.unseen.cases import ReferenceCrash, ReferenceGame, Unsettled
from cardwright.analysis.unseen.cells import Cell, cells_of
from cardwright.analysis.unseen.designs import Design, Designer
from cardwright.analysis.unseen.director import ANY, Director
from cardwright.analysis.unseen.language import Language
from cardwright.analysis.unseen.scenes import play_scene
from cardwright.analysis.unseen.supply import Supply
from cardwright.support.json_values import Json

# How many cards to try for one cell, and how many more once its word has mattered.
USUAL_TRIES, _TRIES_FOR_BETTER = 20, 1
_EASY_TRIES = 4
_POSITIONS_FOR_A_CARD = 3


@dataclass
class Found:
    games: list[ReferenceGame] = field(default_factory=list)
    matters: bool = False
    # The share of the card's rivals that the games tell from it.
    told: float = 0
    circumstance: str = ""

    @property
    def merit(self) -> tuple[bool, float, bool]:
        return self.matters, self.told, bool(self.games)


class Search:
    def __init__(self, language: Language, supply: Supply, chance: Random) -> None:
        self._language, self._supply, self._chance = language, supply, chance
        self._designer = Designer(language, supply, chance)
        self._found: list[ReferenceGame] = []
        self._turns: dict[Cell, int] = {}
        self.crashes: list[str] = []

    def cases_for(self, cell: Cell, tries: int = USUAL_TRIES) -> Found:
        """If the word never matters in so many tries, a case in which it merely stands."""
        if cell.topic:
            return self._for_a_call(cell, tries)
        best, kept, attempt = Found(), list[Json](), 0
        while attempt < tries and not (best.matters and (best.told == 1 or cell.circumstance)):
            design = self._designer.design(
                cell, attempt >= _EASY_TRIES, self._next_turn(cell, attempt)
            )
            attempt += 1
            if design is None:
                continue
            found = self._positions_for(design, ad_libs=min(3, attempt // 3))
            if found.merit > best.merit:
                best, kept, design.cards = found, design.cards, kept
            self._supply.forget(design.cards)
            if best.matters:
                tries = min(tries, attempt + _TRIES_FOR_BETTER * (attempt <= _EASY_TRIES))
        self._found += best.games if cell.module == self._language.level.module else []
        return best

    def any_case_for(self, cell: Cell) -> Found:
        """One in which the word need not matter. A circumstance may be just what stops it."""
        for attempt in range(_EASY_TRIES):
            if design := self._designer.design(cell, turn=self._next_turn(cell, attempt)):
                game = self._play(design, ad_libs=0)
                tells = game and all(_tells_apart(game, each) for each in design.controls)
                if game and tells:
                    return Found([game], circumstance=design.circumstance.says)
        return Found()

    def _next_turn(self, cell: Cell, attempt: int) -> int:
        """Each case of a cell takes the next of its circumstance's choices, if that will do."""
        if not attempt:
            self._turns[cell] = self._turns.get(cell, self._chance.getrandbits(8)) + 1
        return self._turns[cell] + attempt // _EASY_TRIES

    def _play(self, design: Design, ad_libs: int) -> ReferenceGame | None:
        try:
            return play_scene(self._language, self._supply, design, self._chance, ad_libs)
        except ReferenceCrash as crash:
            self.crashes.append(f"{crash}, with {design.cards}")
        except Unsettled:
            pass
        return None

    def _for_a_call(self, cell: Cell, tries: int) -> Found:
        """A case of one of the topic's cells, which goes on a little and tries the call too."""
        for _ in range(tries):
            if cell.topic == cell.module and self._found:
                games = [self._chance.choice(self._found)]
            else:
                among = [each for each in cells_of(cell.topic) if not each.topic]
                games = self.cases_for(self._chance.choice(among), _EASY_TRIES).games[:1]
            for played in games:
                with suppress(Unsettled):
                    game = ReferenceGame.of(replace(played.as_case(), calls=(cell.word,)))
                    Director(game, self._chance).follow([ANY] * 2)
                    game.require_settled()
                    return Found([game], matters=True, told=1)
        return Found()

    def _positions_for(self, design: Design, ad_libs: int) -> Found:
        """As few as tell the card from all its rivals."""
        left, found = list(design.rivals), Found(circumstance=design.circumstance.says)
        for _ in range(_POSITIONS_FOR_A_CARD):
            if (game := self._play(design, ad_libs)) is None:
                break
            told = [rival for rival in left if _tells_apart(game, rival.card)]
            has_acted = any(action["action"] == design.action for action in game.actions)
            if (told or has_acted) and all(_tells_apart(game, each) for each in design.controls):
                left = [rival for rival in left if rival not in told]
                found.games.append(game)
                found.matters |= has_acted or any(rival.proves for rival in told)
                found.told = 1 - len(left) / (len(design.rivals) or 1)
            elif not found.games:
                return replace(found, games=[game])
            if not left:
                break
        return found


def _tells_apart(game: ReferenceGame, rival: Json) -> bool:
    cards = game.case.cards
    return not game.plays_alike([rival if c["name"] == rival["name"] else c for c in cards])
