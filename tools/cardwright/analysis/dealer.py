"""Choosing the cards for a game: those that `cardwright support` would say the engine has."""

from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from random import Random

from cardwright.analysis.queries.card_trials import Trial, open_trial
from cardwright.analysis.queries.project import with_named_cards, workspace_project
from cardwright.course.card_sets import base_card_files, every_card_file, read_course_cards
from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import identity, is_card
from cardwright.documents.mentions import named_by
from cardwright.engines.spec import REFERENCE
from cardwright.play.decks import MOST_FAVOURITES, Pool, decks_of
from cardwright.play.engine_under_test import Subject
from cardwright.play.match import Opening
from cardwright.support.json_values import Json, strings_in

# A card's name -> why it does not work on some engine, or None if it does.
Faults = dict[str, str | None]


@dataclass(frozen=True)
class Deal:
    opening: Opening
    # Only what the game can use, so that a card which does not load spoils nothing.
    cards: list[Json]
    # Name -> why it is in no deck.
    left_out: dict[str, str] = field(default_factory=dict)
    # Each card that the person wrote -> why their deck lacks it, or None if it has it.
    written: dict[str, str | None] = field(default_factory=dict)


def deal(
    subject: Subject,
    seed: int,
    own_class: str | None,
    deck_file: Path | None,
    featured: Collection[str] = (),
    faults: Faults | None = None,
) -> Deal:
    """The cards of a deck file are played as they are, whether or not they work.

    `featured` are an expansion's cards, of which both decks get some. A caller that deals
    again for the same engine saves time by giving the same `faults` each time.
    """
    cards, level = subject.cards, subject.level
    decks = decks_of(level.game)
    given = decks.read(deck_file, cards) if deck_file else None
    left_out: dict[str, str] = {}

    def open_with(usable: list[Json], works: Callable[[str], bool], own: set[str]) -> Opening:
        favourites = _invented_first(own.difference(featured), level.game, seed)
        pool = Pool(usable, works, Random(seed), favourites, own_class, featured)
        return decks.without_broken_cards(
            decks.opening(given or decks.deal(pool), cards, level, seed), works
        )

    if subject.spec == REFERENCE:
        base = {identity(card) for card in read_course_cards(base_card_files(level.game))}
        own = {card["name"] for card in subject.added if identity(card) not in base}
        asked_for = own.union(featured)
        usable = [card for card in cards if identity(card) in base or card["name"] in asked_for]
        dealt = open_with(usable, lambda _: True, own)
    else:
        names = {card["name"] for card in cards}
        own = names - {card["name"] for card in read_course_cards(level.card_files)}
        with _trying(subject, {} if faults is None else faults) as fault_of:

            def works(name: str) -> bool:
                if (fault := fault_of(name)) is not None:
                    left_out[name] = fault
                return fault is None

            dealt = open_with(cards, works, own)
    used = named_by([dealt.setup, list(dealt.placements)], cards, whole_pools=True)
    held = set(strings_in(dealt.setup["players"][0]))
    written = {
        name: None if name in held else _why_not_dealt(card, level.game, left_out, bool(given))
        for card in sorted(filter(is_card, cards), key=lambda card: card["name"])
        if (name := card["name"]) in own and (level.game.is_in_course or name not in held)
    }
    return Deal(dealt, used, left_out, written)


def _invented_first(names: set[str], game: GameDefinition, seed: int) -> list[str]:
    """In a random order, but a card of the person's own comes before their answer to a drop."""
    if not names:
        return []
    known = {card["name"] for card in read_course_cards(every_card_file(game))}
    return sorted(Random(seed).sample(sorted(names), len(names)), key=known.__contains__)


def _why_not_dealt(
    card: Json, game: GameDefinition, left_out: Collection[str], has_file: bool
) -> str:
    if has_file:
        return "the deck file does not give it to you"
    if card["name"] in left_out:
        return "your engine does not support it yet"
    if card.get("token"):
        return "a token is made by another card"
    if card["type"] in game.decks.not_in_a_deck:
        return f"a {card['type']} does not go in a deck"
    return f"a deck is sure of only {MOST_FAVOURITES} of yours, and a new game picks again"


@contextmanager
def _trying(subject: Subject, faults: Faults) -> Iterator[Callable[[str], str | None]]:
    """Gives why a card does not work, if it does not. What is in `faults` is not tried again."""
    level, names = subject.level, [card["name"] for card in subject.cards]
    with ExitStack() as stack:

        @cache
        def trial() -> Trial:
            project = workspace_project(subject.spec.src.parent, level, strict=False)
            project = replace(with_named_cards(project, names), find_spec=lambda: subject.spec)
            return stack.enter_context(open_trial(project, seeds=1))

        def fault_of(name: str) -> str | None:
            if name not in faults:
                verdict = trial().verdict(name)
                # A card's scenario may bring in later cards, which the engine does not owe yet.
                is_excused = verdict.untested or (verdict.module or 0) > level.module
                works = not trial().load_failure(name) and (verdict.passed or is_excused)
                faults[name] = None if works else verdict.cause
            return faults[name]

        if not faults:
            trial()  # An engine that does not even start is reported, whatever the decks.
        # These were asked for, and the workspace has no scenarios for them.
        faults |= dict.fromkeys(card["name"] for card in subject.added)
        yield fault_of
