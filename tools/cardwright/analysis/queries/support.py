"""Which words an engine lacks, found by playing the cards that use them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cardwright.analysis.queries.card_trials import CardVerdict, Trial
from cardwright.analysis.queries.project import (
    reference_project,
    set_project,
    whole_game_project,
)
from cardwright.analysis.queries.words import dictionary, is_own_word
from cardwright.course.card_sets import CardSet, frame_keys, read_course_cards
from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import is_card, is_set
from cardwright.course.modules import Stage, modules_of
from cardwright.course.schema import card_parts
from cardwright.documents.mentions import Card, named_by
from cardwright.engines.connection import Engine

_SETS = "card.type.set"


@dataclass(frozen=True)
class CardSupport:
    name: str
    verdict: CardVerdict
    lacks: tuple[str, ...]


@dataclass(frozen=True)
class MissingWord:
    word: str
    module: int
    # How many cards lack nothing else, and how many need it at all.
    unlocks: int
    needed_by: int


def card_support(trial: Trial, names: Sequence[str]) -> list[CardSupport]:
    evidence = _Evidence(trial)
    return [CardSupport(name, trial.verdict(name), evidence.lacked_by(name)) for name in names]


def ranked_words(cards: Sequence[CardSupport], game: GameDefinition) -> list[MissingWord]:
    needed_by = Counter(word for card in cards for word in card.lacks)
    unlocks = Counter(card.lacks[0] for card in cards if len(card.lacks) == 1)
    words = (
        MissingWord(word, dictionary(game)[word].module, unlocks[word], count)
        for word, count in needed_by.items()
    )
    return sorted(words, key=lambda each: (-each.unlocks, -each.needed_by, each.module, each.word))


def first_stages(game: GameDefinition) -> dict[str, Stage]:
    """Each word, with the stage that first hands out a card that uses it."""
    stages: dict[str, Stage] = {}
    for stage in (stage for module in modules_of(game) for stage in module.stages):
        for card in read_course_cards(stage.card_files):
            for part in card_parts(card):
                stages.setdefault(part.name, stage)
    return stages


def set_score(engine: Engine, card_set: CardSet) -> tuple[int, int]:
    """How many cards of a set pass on this engine, and of how many."""
    project = set_project(reference_project(card_set.game), card_set)
    trial = Trial(engine, project, seeds=1)
    return sum(trial.verdict(card["name"]).passed for card in project.cards), len(project.cards)


class _Evidence:
    """An engine has a word if any card that uses it passes. The smallest are tried first."""

    def __init__(self, trial: Trial) -> None:
        self._trial, self._game = trial, trial.project.game
        trials = [trial]
        if (whole := whole_game_project(trial.project)).cards != trial.project.cards:
            trials.append(Trial(trial.engine, whole, trial.seeds))
        self._users: dict[str, list[tuple[int, Trial, str]]] = {}
        for each in trials:
            files = [*each.project.cards, *each.project.others]
            sets = list(filter(is_set, files))
            for card in filter(is_card, files):
                words = list(each.words([card]))
                if named_by(card, sets):  # No card has this word, but this one cannot do without.
                    words.append(_SETS)
                for word in words:
                    self._users.setdefault(word, []).append((len(words), each, card["name"]))
        self._known: dict[str, bool] = {}

    def lacked_by(self, name: str) -> tuple[str, ...]:
        trial = self._trial
        if trial.verdict(name).passed:
            return ()
        files = trial.files_about(name)
        casts = (trial.cast_of(file, each) for file in files for each in file["scenarios"])
        # With all of its own words in place, a card may still wait for those it is tried against.
        return self._lacked(trial.family(name)) or self._lacked(
            [card for cast in casts for card in cast]
        )

    def _lacked(self, cards: Sequence[Card]) -> tuple[str, ...]:
        words = (
            word for word in self._trial.words(cards) if _is_built_separately(word, self._game)
        )
        return tuple(sorted(word for word in words if not self._has(word)))

    def _has(self, word: str) -> bool:
        if word not in self._known:
            self._known[word] = self._probe(word)
        return self._known[word]

    def _probe(self, word: str) -> bool:
        users = [user[1:] for user in sorted(self._users.get(word, ()), key=lambda user: user[0])]
        if is_own_word(word, self._game):  # Its scenarios are as new as it is, and prove less.
            return any(not trial.load_failure(name) for trial, name in users)
        failures = []
        for trial, name in users:
            if (verdict := trial.verdict(name)).passed:
                return True
            failures += [verdict.module] if verdict.module else []
        reached, entry = self._trial.project.level.module, dictionary(self._game)[word]
        if max(entry.module, entry.schema.get("x-live", 0)) <= reached:
            # A scenario that also needs later modules would fail with or without this word.
            failures = [module for module in failures if module <= reached]
        return not failures


def _is_built_separately(word: str, game: GameDefinition) -> bool:
    """A required key comes with the word that it belongs to, and the frame with any card."""
    plain = next(iter(game.cards.stats), None)  # The first type that has stats needs no words.
    is_frame = word.removeprefix("card.") in frame_keys(game) or word == f"card.type.{plain}"
    return word in dictionary(game) and not (is_frame or dictionary(game)[word].required)
