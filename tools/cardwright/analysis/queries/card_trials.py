"""Trying cards on an engine one at a time, so that one it cannot load spoils no other."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass

from cardwright.analysis.queries.project import Project
from cardwright.course.card_sets import keys_beyond_the_frame
from cardwright.course.file_kinds import is_card
from cardwright.course.modules import modules_of
from cardwright.course.schema import card_parts, widened_in
from cardwright.documents.mentions import Card, named_by
from cardwright.engines.connection import Engine, connect
from cardwright.engines.faults import Fault
from cardwright.play.driver.session import Session
from cardwright.play.scenarios.batch import play_file
from cardwright.play.scenarios.dialect import dialect_of
from cardwright.play.scenarios.results import ScenarioResult
from cardwright.support.errors import CannotVerify
from cardwright.support.json_values import Json, strings_in


@dataclass(frozen=True)
class CardVerdict:
    passed: bool
    cause: str = ""
    # It loads, and it has abilities that no scenario tries.
    untested: bool = False
    # The latest module whose cards or steps took part in the failure.
    module: int | None = None


@contextmanager
def open_trial(project: Project, seeds: int = 3, lent: Engine | None = None) -> Iterator["Trial"]:
    """`lent` is the project's engine, if that is running already."""
    with nullcontext(lent) if lent else connect(project.spec) as engine:
        try:
            engine.begin_test()
            Session(engine, project.level, []).load_cards()
        except Fault as fault:
            raise CannotVerify(
                f"The engine cannot load even an empty list of cards: {fault}",
                "Get it to start first. In a workspace, `cardwright check` shows how.",
            ) from None
        yield Trial(engine, project, seeds)


class Trial:
    def __init__(self, engine: Engine, project: Project, seeds: int) -> None:
        self.engine, self.project, self.seeds = engine, project, seeds
        self._dialect = dialect_of(project.game)
        self._pool = [*project.others, *project.cards]
        self._cards = {card["name"]: card for card in self._pool if is_card(card)}
        self._words: dict[int, dict[str, int]] = {}
        self._load_failures: dict[str, str] = {}
        self._verdicts: dict[str, CardVerdict] = {}

    def verdict(self, name: str) -> CardVerdict:
        """A card passes when its scenarios do; a vanilla one, when it loads with its stats."""
        if name not in self._verdicts:
            self._verdicts[name] = self._judge(name)
        return self._verdicts[name]

    def load_failure(self, name: str) -> str:
        """Why the engine cannot load this card with those that it names, or else ""."""
        if name not in self._load_failures:
            self._load_failures[name] = self._load(self._cards[name])
        return self._load_failures[name]

    def words(self, cards: Sequence[Card]) -> dict[str, int]:
        """Each word that these cards of the project use, with the module that brings it."""
        for card in cards:
            if id(card) not in self._words:
                found = list(card_parts(card))
                words = {each.name: each.module for each in found if each.is_word}
                for each in found:
                    if since := widened_in(each, self.project.game):
                        words[each.name] = since
                self._words[id(card)] = words
        return {word: since for card in cards for word, since in self._words[id(card)].items()}

    def family(self, name: str) -> list[Card]:
        """A card, with its tokens and the keywords and sets that they use."""
        return named_by(name, self._pool)

    def cast_of(self, file: Json, scenario: Json) -> list[Card]:
        """The cards that a scenario of this file brings to the table, but for the heroes."""
        return named_by([file.get("card"), _names_in(scenario)], self._pool)

    def files_about(self, name: str) -> list[Json]:
        files = self.project.scenario_files.values()
        return [file for file in files if file.get("card") == name and file["scenarios"]]

    def play(self, file: Json, scenario: Json, instead: Card | None = None) -> ScenarioResult:
        """As of the earliest module that has what it needs. `instead` replaces its namesake."""
        return self._climb(file, scenario, instead, replay=True)[0]

    def _climb(
        self, file: Json, scenario: Json, instead: Card | None, replay: bool
    ) -> tuple[ScenarioResult, int]:
        cast = self.cast_of(file, scenario)
        module = max(self._module_for(cast), self._dialect.first_module_for(scenario))
        while True:
            result = self._play_at(module, file, scenario, cast, instead, replay)
            # Its steps may be of a later module than its cards, and the engine may have them.
            if (needed := (result.failure and result.failure.playable_from) or 0) <= module:
                return result, module
            module = needed

    def _play_at(
        self,
        module: int,
        file: Json,
        scenario: Json,
        cast: list[Card],
        instead: Card | None,
        replay: bool,
    ) -> ScenarioResult:
        level = self.project.level.at(module)
        implied = self._dialect.cards_implied(scenario, self._pool, level)
        cards = named_by([implied, [card["name"] for card in cast]], self._pool)
        if instead:
            cards = [instead if card is self._cards[instead["name"]] else card for card in cards]
        [result] = play_file(
            self.engine, cards, file | {"scenarios": [scenario]}, level, self.seeds, replay
        )
        return result

    def _judge(self, name: str) -> CardVerdict:
        if failure := self.load_failure(name):
            module = self._module_for(self.family(name))
            return CardVerdict(False, f"does not load: {failure}", module=module)
        card = self._cards[name]
        implied = [{"scenarios": [each]} for each in self._dialect.scenarios_implied(card)]
        files = self.files_about(name) or implied
        # A game that one module builds is rebuilt from its log only in a late stage.
        replay = len(modules_of(self.project.game)) != 1
        for file in files:
            for scenario in file["scenarios"]:
                result, module = self._climb(file, scenario, None, replay)
                if result.status != "passed":
                    cause = f'fails "{result.name}": {first_line(result.message)}'
                    return CardVerdict(False, cause, module=module)
        if files or not keys_beyond_the_frame(card):
            return CardVerdict(True)
        return CardVerdict(False, "loads, and has no scenario", untested=True)

    def _load(self, card: Card) -> str:
        family = self.family(card["name"])
        level = self.project.level.at(self._module_for(family))
        try:
            self.engine.begin_test()
            listed = Session(self.engine, level, family).load_cards().cards()
        except Fault as fault:
            return first_line(fault.message) or "the engine gave no reason"
        if card["name"] not in listed:
            return "`list_cards` leaves it out"
        stats = self.project.game.cards.stats.get(card["type"], {})
        printed = {**({"type": "type"} if stats else {}), "cost": "cost", **stats}
        for key, listed_as in printed.items():
            if key in card and (found := listed[card["name"]][listed_as]) != card[key]:
                return f"its {key} is listed as {found}, not {card[key]}"
        return ""

    def _module_for(self, cards: Sequence[Card]) -> int:
        reached = self.project.level.module
        return (
            max([reached, *self.words(cards).values()])
            if self.project.game.is_in_course
            else reached
        )


def first_line(text: str) -> str:
    return text.strip().partition("\n")[0]


def _names_in(scenario: Json) -> list[str]:
    """Every string that could be a card's name, with any "p0:" taken off."""
    return [part for text in strings_in(scenario) for part in (text, text.partition(":")[2])]
