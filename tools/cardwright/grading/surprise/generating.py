"""A whole surprise drop from a seed: unseen cards, played among those that were handed out."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

from cardwright.analysis.unseen.as_scenario import as_play
from cardwright.analysis.unseen.cases import ReferenceCrash, ReferenceGame, Unsettled
from cardwright.analysis.unseen.cells import Cell, cells_of
from cardwright.analysis.unseen.designs import Design, Designer
from cardwright.analysis.unseen.director import ANY, WRONG, Director
from cardwright.analysis.unseen.language import Language, language_at
from cardwright.analysis.unseen.rivals import TEXTS
from cardwright.analysis.unseen.routes import Unfit
from cardwright.analysis.unseen.scenes import play_scene
from cardwright.analysis.unseen.supply import Supply
from cardwright.analysis.unseen.validity import problems_in
from cardwright.course.card_sets import frame_keys
from cardwright.grading.surprise.drop import SurpriseDrop, course_cards, is_well_formed
from cardwright.grading.surprise.proof import References, prove
from cardwright.support.errors import BadInput, CannotVerify
from cardwright.support.json_values import REMOVED, Json, replaced_at, value_at

# Designing is cheap and mostly gives too plain a card. Playing is dear.
_DESIGNS, _DESIGNS_FOR_A_CELL, _CARDS_PLAYED, _SCENES_FOR_A_PLAY = 600, 15, 25, 4
_FEWEST_PARTS, _MOST_PARTS = 2, 6
_AD_LIBS, _WRONG_MOVES = (2, 8), 0.15


def generate(
    folder: Path, module: int, seed: str, engines: References, cards: int = 4, plays: int = 3
) -> SurpriseDrop:
    """`plays` is for each card. All cards but every fourth use words that the module added."""
    chance = Random(f"surprise {module} {seed}")
    drop = SurpriseDrop(folder, module, [], [], chance.getrandbits(32))
    maker = _DropMaker(drop, chance, engines)
    for index in range(cards):
        if (found := maker.card_with_plays(plays, topical=index % 4 < 3)) is None:
            raise CannotVerify(
                f"The words of module {module:02d} gave only {index} good cards for this seed.",
                "Ask for fewer with --cards, or try another seed.",
            )
        drop = replace(drop, cards=drop.cards + found.cards, plays=drop.plays + found.plays)
    return drop


class _HandedOut(Supply):
    """It makes no card of its own, so that a drop holds only those that were asked for."""

    def __init__(self, language: Language, chance: Random) -> None:
        handed_out = course_cards(language.level.module).values()
        self._usable = [card for card in handed_out if _fits_a_frame(language, card)]
        super().__init__(language, chance, self._usable)
        self.cards |= {card["name"]: card for card in handed_out}
        self.kept = set(self.cards)

    def forget_drafts(self) -> None:
        self.forget([card for name, card in self.cards.items() if name not in self.kept])

    def prop(self, name: str) -> str:
        """One of the handed-out cards that share most words with the prop."""
        language, template = self._language, self._language.guide.props[name]
        wanted, frame = _words(language, template), language.frame_of(template)
        alike = [card for card in self._usable if language.frame_of(card) == frame]
        if not alike:
            raise Unfit
        alike.sort(key=lambda card: -len(wanted & _words(language, card)))
        return str(self._chance.choice(alike[:3])["name"])


class _DropMaker:
    def __init__(self, empty: SurpriseDrop, chance: Random, engines: References) -> None:
        self._empty, self._chance, self._engines = empty, chance, engines
        self._language = language = language_at(empty.level)
        self._supply = _HandedOut(language, chance)
        self._designer = Designer(language, self._supply, chance)
        self._shapes = {self._shape(card) for card in self._supply.cards.values()}
        self._has_text = any(_without_a_part(language, c) for c in self._supply.cards.values())
        self._cells = [
            cell
            for module in empty.level.modules
            for cell in cells_of(module.number)
            if not (cell.topic or cell.is_an_action)
        ]
        self._used: set[str] = set()

    def card_with_plays(self, plays: int, topical: bool) -> SurpriseDrop | None:
        """A module whose own words allow few cards, or none, still gets its drop."""
        own = [cell for cell in self._cells if topical and self._has_a_new_word(cell)]
        fresh = [cell for cell in own if cell.word not in self._used]
        for cells in filter(None, (fresh, own, self._cells)):
            for _, (cell, design) in zip(range(_CARDS_PLAYED), self._designs(cells), strict=False):
                if found := self._proved(design, plays):
                    self._shapes.add(self._shape(design.cards[0]))
                    self._used.add(cell.word)
                    self._supply.kept.add(design.cards[0]["name"])
                    return found
        return None

    def _has_a_new_word(self, cell: Cell) -> bool:
        terms = filter(None, map(self._language.grammar.terms.get, (cell.word, cell.place)))
        return any(term.module == self._empty.module for term in terms)

    def _designs(self, cells: Sequence[Cell]) -> Iterator[tuple[Cell, Design]]:
        for _ in range(_DESIGNS // _DESIGNS_FOR_A_CELL):
            cell = self._chance.choice(cells)
            for _ in range(_DESIGNS_FOR_A_CELL):
                self._supply.forget_drafts()
                if (design := self._designer.design(cell, is_hard=True)) is None:
                    break
                if len(design.cards) == 1 and self._is_new(design.cards[0]):
                    yield cell, design
                    break

    def _is_new(self, card: Json) -> bool:
        parts = len(_without_a_part(self._language, card))
        is_novel = _FEWEST_PARTS <= parts <= _MOST_PARTS and self._shape(card) not in self._shapes
        return is_novel or not self._has_text

    def _proved(self, design: Design, count: int) -> SurpriseDrop | None:
        """None, if the rules leave the card unsettled or some part of it never matters."""
        left = [*_without_a_part(self._language, design.cards[0])]
        left += [rival.card for rival in design.rivals if rival.proves]
        telling, spare = list[ReferenceGame](), list[ReferenceGame]()
        for game in self._games(design, _SCENES_FOR_A_PLAY * count):
            untold = [rival for rival in left if not _looks_different(game, rival)]
            (telling if len(untold) < len(left) else spare).append(game)
            if len(telling) == count or (not untold and len(telling + spare) >= count):
                left = untold
                break
            left = untold
        games = [*telling, *spare][:count]
        if left or len(games) < count or problems_in(design.cards, games[0].case):
            return None
        plays = [as_play(game.as_case()) for game in games]
        drop = replace(self._empty, cards=design.cards, plays=plays)
        with suppress(BadInput):
            return prove(drop, self._engines).drop if is_well_formed(drop) else None
        return None

    def _games(self, design: Design, tries: int) -> Iterator[ReferenceGame]:
        """Each is played again with the drop's own seed, and then goes on a little."""
        chance = self._chance
        for _ in range(tries):
            with suppress(Unsettled, Unfit):
                scene = play_scene(self._language, self._supply, design, chance, ad_libs=0)
                game = ReferenceGame.of(replace(scene.as_case(), seed=self._empty.seed))
                moves = range(chance.randint(*_AD_LIBS))
                cues = [WRONG if chance.random() < _WRONG_MOVES else ANY for _ in moves]
                Director(game, chance, design.carrier).follow(cues)
                game.require_settled()
                yield game

    def _shape(self, card: Json) -> str:
        """Its text, without the numbers."""
        frame = frame_keys(self._language.level.game) - {"type"}
        text = {key: value for key, value in card.items() if key not in frame}
        return re.sub(r"\d+", "N", json.dumps(text, sort_keys=True))


def _without_a_part(language: Language, card: Json) -> list[Json]:
    """The card less each of its effects, auras, triggers, interceptors and costs in turn."""
    return [
        replaced_at(card, (*use.path, at), REMOVED)
        for use in language.grammar.uses(card)
        if use.term.holds in TEXTS and use.term.fewest is not None
        for at in range(len(value_at(card, use.path)))
    ]


def _looks_different(game: ReferenceGame, rival: Json) -> bool:
    """In what a drop compares, which leaves out the legal actions."""
    cards = [rival if card["name"] == rival["name"] else card for card in game.case.cards]
    try:
        other = ReferenceGame(replace(game.case, cards=cards))
        for action in game.actions:
            other.take(action)
    except Unsettled as problem:
        return not isinstance(problem, ReferenceCrash)
    return any(
        read(game) != read(other)
        for read in (lambda each: each.refusals, lambda each: each.views, ReferenceGame.events)
    )


def _fits_a_frame(language: Language, card: Json) -> bool:
    with suppress(ValueError):
        return bool(language.can_write(card) and language.frame_of(card))
    return False


def _words(language: Language, card: Json) -> set[str]:
    return {use.term.name for use in language.grammar.uses(card)}
