"""Deck files, the opening of a real game between their decks, and decks dealt at random."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random

from cardwright.course.card_sets import every_card_file, read_course_cards
from cardwright.course.definition import GameDefinition
from cardwright.course.levels import Level
from cardwright.documents.problems import BadFiles, Problem
from cardwright.documents.reading import Document, forgotten_game, read_json
from cardwright.documents.schema_messages import shape_problems
from cardwright.play.match import Opening, whole_game_level
from cardwright.play.views import PLAYERS, SEATS
from cardwright.support.errors import CannotVerify
from cardwright.support.json_values import Json, strings_in
from cardwright.support.suggestions import suggest
from cardwright.support.text import quote

_NAMES = {"type": "array", "items": {"type": "string"}}
_NAMES_IN_A_DECK = 15
FEWEST_NAMES = 3
MOST_FAVOURITES = _NAMES_IN_A_DECK // 3


@dataclass(frozen=True)
class Pool:
    """The cards that a random deal may use."""

    cards: Sequence[Json]
    works: Callable[[str], bool]
    chance: Random
    # The person's deck has the first few of these that work.
    favourites: Sequence[str] = ()
    own_class: str | None = None
    # Both decks have some of these, as their classes allow.
    featured: Collection[str] = ()


class Decks:
    """Follows the definition's `[decks]`. A game's `decks.py` may refine it."""

    def __init__(self, game: GameDefinition) -> None:
        self.game = game

    @property
    def classes(self) -> list[str]:
        """What a player may choose to be, in a game whose cards are sorted so."""
        return []

    def read(self, path: Path, cards: Sequence[Json]) -> Json:
        return self.checked(read_json(path), cards)

    def checked(self, document: Document, cards: Sequence[Json]) -> Json:
        if (found := document.game) != self.game:
            cause = f"These are decks of {found.title}."
            raise BadFiles(
                [document.problem(("game",), cause, f"Give decks of {self.game.title}.")]
            )
        if problems := self.problems(document, cards):
            raise BadFiles(problems)
        return dict(document.content)

    def problems(self, document: Document, cards: Sequence[Json]) -> list[Problem]:
        """What is wrong with a deck file of this game, if these are all the cards there are."""
        if not (isinstance(document.value, dict) and seats_in(document.value)):
            seat = ", ".join(f'"{key}": ...' for key in self._seat_keys())
            seat = f'{{{seat}{", " * bool(seat)}"deck": [NAME, ...]}}'
            cause = 'A deck file holds a deck for each player, under "p0" and "p1".'
            return [document.problem((), cause, f'Write {{"p0": {seat}, "p1": {{...}}}}.')]
        problems = shape_problems(document, self._schema(), noun="deck file")
        if problems := problems or list(self._unknown_cards(document, cards)):
            return forgotten_game(document, partial(_are_decks_of, document)) or problems
        return []

    def opening(self, decks: Json, cards: Sequence[Json], level: Level, seed: int) -> Opening:
        rules = self.game.decks
        seats = [
            self.game.default_seat
            | {"deck": decks[seat]["deck"], "shuffle": True}
            | {beside.seat: decks[seat][key] for key, beside in rules.beside.items()}
            | rules.opening
            | (rules.first_player if seat == SEATS[0] else {})
            for seat in seats_in(decks)
        ]
        return Opening(whole_game_level(level), {"seed": seed, "rolls": [], "players": seats})

    def deal(self, pool: Pool) -> Json:
        """Two decks, as a deck file has them. Player 0 is the person."""
        others = {}
        for key, beside in self.game.decks.beside.items():
            names = [card["name"] for card in pool.cards if card["type"] == beside.type]
            pool.chance.shuffle(names)
            names.sort(key=lambda name: name not in pool.favourites)
            others[key] = filter(pool.works, names), beside.most
        return {
            seat: {key: list(islice(names, most)) for key, (names, most) in others.items()}
            | {"deck": self._pick(pool, seat)}
            for seat in PLAYERS
        }

    def without_broken_cards(self, opening: Opening, works: Callable[[str], bool]) -> Opening:
        """Takes out what the opening adds to the decks, where the engine cannot play it."""
        return opening

    def _seat_keys(self) -> Json:
        return {
            key: _NAMES | {"maxItems": beside.most, "uniqueItems": True}
            for key, beside in self.game.decks.beside.items()
        }

    def is_collectible(self, card: Json) -> bool:
        rules = self.game.decks
        is_named = card["name"] in (self.game.cards.filler, *rules.never_dealt)
        return not (is_named or card.get("token") or card["type"] in rules.not_in_a_deck)

    def _pick(
        self, pool: Pool, seat: str, is_allowed: Callable[[Json], bool] = lambda card: True
    ) -> list[str]:
        cards = list(filter(self.is_collectible, pool.cards))
        pool.chance.shuffle(cards)
        names: list[str] = []

        def take(count: int, candidates: Sequence[Json]) -> None:
            fresh = (card["name"] for card in candidates if card["name"] not in names)
            room = _NAMES_IN_A_DECK - len(names)
            names.extend(islice(filter(pool.works, fresh), min(count, room)))

        if seat == SEATS[0]:
            by_name = {card["name"]: card for card in cards}
            take(MOST_FAVOURITES, [by_name[name] for name in pool.favourites if name in by_name])
        allowed = list(filter(is_allowed, cards))
        take(_NAMES_IN_A_DECK // 3, [card for card in allowed if card["name"] in pool.featured])
        for kind, least, most, count in self.game.decks.curve:
            take(count, [c for c in allowed if c["type"] == kind and least <= c["cost"] <= most])
        take(_NAMES_IN_A_DECK, allowed)
        if len(names) < FEWEST_NAMES:
            cause = "Too few cards work on your engine to make a deck."
            fix = "`cardwright check` says why. Until then, add --reference."
            if not self.game.is_in_course:
                fix = f"It takes {FEWEST_NAMES} that pass their scenarios. Or give --decks FILE."
            raise CannotVerify(cause, fix)
        rules = self.game.decks
        size = min(max(2 * len(names), rules.least), rules.most)
        return sorted(names * 2 if self.game.is_in_course else islice(cycle(names), size))

    def _schema(self) -> Json:
        rules = self.game.decks
        deck = _NAMES | {"minItems": rules.least, "maxItems": rules.most}
        seat = {
            "type": "object",
            "properties": self._seat_keys() | {"deck": deck},
            "required": [*rules.beside, "deck"],
            "additionalProperties": False,
        }
        return {
            "type": "object",
            "properties": {"game": {}, **dict.fromkeys(SEATS[: self.game.most_seats], seat)},
            "required": list(PLAYERS),
            "additionalProperties": False,
        }

    def _unknown_cards(self, document: Document, cards: Sequence[Json]) -> Iterator[Problem]:
        rules = self.game.decks
        in_decks = {card["name"] for card in cards if card["type"] not in rules.not_in_a_deck}
        lists = {"deck": (in_decks, "to put in a deck")}
        misplaced: dict[str, str] = {}
        flag = "" if self.game.default else f" --game {self.game.name}"
        listing = f"`cardwright cards{flag}` lists the cards that you have."
        for key, beside in rules.beside.items():
            names = {card["name"] for card in cards if card["type"] == beside.type}
            lists[key] = names, f"that is a {beside.type}"
            misplaced |= dict.fromkeys(names, f'It is a {beside.type}: list it in "{key}".')
        for seat in seats_in(document.value):
            for key, (known, purpose) in lists.items():
                for at, name in enumerate(document.value[seat].get(key, ())):
                    if name not in known:
                        fix = misplaced.get(name) or suggest(name, known, listing)
                        cause = f"There is no card {quote(name)} {purpose}."
                        yield document.problem((seat, key, at), cause, fix)


def decks_of(game: GameDefinition) -> Decks:
    return game.extension("decks", "DECKS", Decks)(game)


def seats_in(decks: Json) -> list[str]:
    return [seat for seat in SEATS if seat in decks]


def _are_decks_of(document: Document, game: GameDefinition) -> bool:
    names = {card["name"] for card in read_course_cards(every_card_file(game))}
    named = {*strings_in([document.value[seat] for seat in seats_in(document.value)])}
    return bool(named) and named <= names
