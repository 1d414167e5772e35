"""The design of the experiment: which cards meet in each deal, and the decks that they are put in.

A deal is one random background deck, which both players get. In some of its places each then has
a different one of the measured cards. It is played twice, with the seats swapped and the same
shuffle, so that all but those cards cancels out.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from random import Random

from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import kind_of
from cardwright.play.decks import FEWEST_NAMES, Pool, decks_of
from cardwright.play.views import PLAYERS
from cardwright.support.json_values import Json

DECK = "deck"
# The regression's time grows with the cube of this.
MOST_CARDS = 1000
_USUAL_SIZE, _BACKGROUND_COPIES = 30, 2
# Four copies in thirty are more than a real deck may hold. They have about twice the effect of
# two, and an effect that is twice as large takes a quarter of the games to find.
_CARDS_FOR_A_COPY, _MOST_COPIES = 7, 4
_FEWEST_GAMES, _MOST_GAMES = 1000, 12_000
# The most of a deck that the measured cards take up.
_SHARE_MEASURED = 2 / 3
# Where only some cards have a class, how often a deal is in any class at all.
_ANY_CLASS = 0.25

# What each of the two decks has in one place. None leaves the background's card there.
Pair = tuple[str | None, str | None]


@dataclass(frozen=True)
class Deal:
    own_class: str | None
    # The key of a list in a deck file -> the places in which the two decks differ.
    pairs: dict[str, list[Pair]]

    def cards_of(self, side: int) -> list[str]:
        return [name for pairs in self.pairs.values() for pair in pairs if (name := pair[side])]


def why_not_measured(file: Json, game: GameDefinition) -> str | None:
    if (kind := kind_of(file)) != "card":
        return f"a {kind}"
    if file.get("token"):
        return "a token"
    return None if _list_for(file, game) else f"a {file['type']}"


@dataclass(frozen=True)
class Design:
    game: GameDefinition
    measured: Sequence[Json]
    # The library's other cards that a background may be dealt from.
    others: Sequence[Json]
    seed: int
    copies_asked_for: int | None = None

    @cached_property
    def groups(self) -> dict[str, list[str]]:
        """The measured cards by the list that they go in. Only those of one list are compared."""
        groups: dict[str, list[str]] = {}
        for card in self.measured:
            groups.setdefault(_list_for(card, self.game) or DECK, []).append(card["name"])
        return groups

    @cached_property
    def has_own_background(self) -> bool:
        """If not, there are too few other cards, and the background has measured ones too."""
        count = sum(map(decks_of(self.game).is_collectible, self.others))
        return count >= (FEWEST_NAMES if len(self.measured) > 1 else 1)

    @property
    def deck_size(self) -> int:
        return max(self.game.decks.least, min(_USUAL_SIZE, self.game.decks.most))

    @property
    def copies(self) -> int:
        """Of a measured card, in a deck that is given it."""
        usual = min(_MOST_COPIES, max(1, self.deck_size // _CARDS_FOR_A_COPY))
        return self.copies_asked_for or usual

    @property
    def usual_games(self) -> int:
        games = self.game.whole_games.games_a_card * len(self.measured)
        return min(_MOST_GAMES, max(_FEWEST_GAMES, games + games % 2))

    def deal(self, number: int) -> Deal:
        chance = Random(f"{self.seed}:cards:{number}")
        own_class, pairs = self._class(chance), {}
        for key, names in self.groups.items():
            allowed: list[str | None] = [n for n in names if self._classes[n] in (None, own_class)]
            if self.has_own_background:
                # The background's card takes part too, which ties the set to the rest of the game.
                allowed += [None] * (2 - len(allowed) % 2)
            chance.shuffle(allowed)
            pairs[key] = [*zip(allowed[::2], allowed[1::2], strict=False)][: self._places(key)]
        return Deal(own_class, pairs)

    def decks(self, number: int) -> tuple[Json, Json]:
        """Each as a deck file has a seat."""
        deal = self.deal(number)
        background = self._background(deal.own_class, Random(f"{self.seed}:background:{number}"))
        decks = dict(background), dict(background)
        for side, deck in enumerate(decks):
            for key, pairs in deal.pairs.items():
                deck[key] = self._filled(key, background[key], pairs, side)
        return decks

    def _background(self, own_class: str | None, chance: Random) -> Json:
        """A deck such as `play` would deal, in a random order."""
        dealer, cards = decks_of(self.game), self._background_cards
        if len(names := self._background_names[:]) < FEWEST_NAMES:
            seat: Json = {key: [] for key in self.game.decks.beside}
        else:
            seat = dealer.deal(Pool(cards, lambda _: True, chance, own_class=own_class))[PLAYERS[0]]
            names = list(dict.fromkeys(seat[DECK]))
        chance.shuffle(names)
        doubled = (name for name in cycle(names) for _ in range(_BACKGROUND_COPIES))
        return seat | {DECK: list(islice(doubled, self.deck_size))}

    @cached_property
    def _background_cards(self) -> list[Json]:
        return [*self.others, *(() if self.has_own_background else self.measured)]

    @cached_property
    def _background_names(self) -> list[str]:
        cards = filter(decks_of(self.game).is_collectible, self._background_cards)
        return [card["name"] for card in cards] or self.groups.get(DECK, [])[: FEWEST_NAMES - 1]

    def _filled(self, key: str, background: list[str], pairs: list[Pair], side: int) -> list[str]:
        """The first places of the background's list, with one side's cards in them."""
        copies = self.copies if key == DECK else 1
        if key != DECK:  # A list beside the deck holds no card twice.
            background = [name for name in background if all(name not in pair for pair in pairs)]
        filled: list[str] = []
        for at, pair in enumerate(pairs):
            name = pair[side]
            filled += [name] * copies if name else background[at * copies : (at + 1) * copies]
        return filled + background[len(pairs) * copies :]

    def _places(self, key: str) -> int:
        if key != DECK:
            return self.game.decks.beside[key].most
        return max(1, int(_SHARE_MEASURED * self.deck_size / self.copies))

    @cached_property
    def _classes(self) -> dict[str, str | None]:
        known = decks_of(self.game).classes
        return {c["name"]: c["class"] if c.get("class") in known else None for c in self.measured}

    def _class(self, chance: Random) -> str | None:
        """Both decks have one class, and mostly one that some measured card needs."""
        needed = sorted({each for each in self._classes.values() if each})
        if None in self._classes.values() and (not needed or chance.random() < _ANY_CLASS):
            needed = decks_of(self.game).classes
        return chance.choice(needed) if needed else None


def _list_for(card: Json, game: GameDefinition) -> str | None:
    beside = (key for key, each in game.decks.beside.items() if each.type == card["type"])
    return next(beside, None if card["type"] in game.decks.not_in_a_deck else DECK)
