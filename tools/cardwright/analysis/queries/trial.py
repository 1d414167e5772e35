"""Trying cards on an engine one at a time, so that one it cannot load spoils no other."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from cardwright.analysis.queries.project import Project
from cardwright.course.games import HEIST, STACK, TAVERN
from cardwright.course.schema import card_parts
from cardwright.documents.mentions import Card, named_by, strings_in
from cardwright.engines.connection import Engine, connect
from cardwright.engines.faults import Fault
from cardwright.play.driver.session import Session
from cardwright.play.scenarios.batch import play_file
from cardwright.play.scenarios.results import Json, ScenarioResult
from cardwright.play.scenarios.setup import hero_of
from cardwright.play.scenarios.table import PLAYERS
from cardwright.support.errors import CannotVerify

# What is printed round a card's text. A card with nothing else is vanilla.
_EVERY_FRAME = frozenset({"name", "type", "flavor", "cost"})
FRAMES = {
    TAVERN: _EVERY_FRAME | {"class", "tribe", "token", "attack", "health"},
    STACK: _EVERY_FRAME | {"game", "token", "attack", "health"},
    HEIST: _EVERY_FRAME | {"game", "power"},
}
# The types of card that fight -> their printed stats, each with its key in `list_cards`.
_FIGHTERS = {
    "minion": {"attack": "attack", "health": "health"},
    "creature": {"attack": "attack", "health": "health"},
    "unit": {"power": "attack"},
    "leader": {"power": "attack"},
}
_HEROES_SINCE = 14


@dataclass(frozen=True)
class Verdict:
    passed: bool
    cause: str = ""
    # It loads, and it has abilities that no scenario tries.
    untested: bool = False
    # The latest module whose cards or steps took part in the failure.
    module: int | None = None


@contextmanager
def open_trial(project: Project, seeds: int = 3) -> Iterator["Trial"]:
    with connect(project.spec) as engine:
        try:
            engine.begin_test()
            Session(engine, project.module, []).load_cards()
        except Fault as fault:
            raise CannotVerify(
                f"The engine cannot load even an empty list of cards: {fault}",
                "Get it to start first. In a workspace, `cardwright check` shows how.",
            ) from None
        yield Trial(engine, project, seeds)


class Trial:
    def __init__(self, engine: Engine, project: Project, seeds: int) -> None:
        self.engine, self.project, self.seeds = engine, project, seeds
        self._pool = [*project.others, *project.cards]
        self._cards = {card["name"]: card for card in self._pool if card["type"] != "keyword"}
        self._words: dict[int, dict[str, int]] = {}
        self._load_failures: dict[str, str] = {}
        self._verdicts: dict[str, Verdict] = {}

    def verdict(self, name: str) -> Verdict:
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
                found = card_parts(card)
                self._words[id(card)] = {each.name: each.module for each in found if each.is_word}
        return {word: since for card in cards for word, since in self._words[id(card)].items()}

    def family(self, name: str) -> list[Card]:
        """A card, with its tokens and the keywords that they use."""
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
        module = self._module_for(cast)
        while True:
            result = self._play_at(module, file, scenario, cast, instead, replay)
            # Its steps may be of a later module than its cards, and the engine may have them.
            if (needed := _module_asked_for(result)) <= module:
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
        sides = [scenario.get("setup", {}).get(player, {}) for player in PLAYERS]
        game = self.project.game
        has_heroes = game == TAVERN and module >= _HEROES_SINCE
        heroes = [hero_of(side, self._pool) for side in sides] if has_heroes else []
        cards = named_by([game.filler, heroes, [card["name"] for card in cast]], self._pool)
        if instead:
            cards = [instead if card is self._cards[instead["name"]] else card for card in cards]
        [result] = play_file(
            self.engine, cards, file | {"scenarios": [scenario]}, module, self.seeds, replay
        )
        return result

    def _judge(self, name: str) -> Verdict:
        if failure := self.load_failure(name):
            module = self._module_for(self.family(name))
            return Verdict(False, f"does not load: {failure}", module=module)
        card = self._cards[name]
        files = self.files_about(name) or _vanilla_weapon_files(card)
        # The other games are rebuilt from their logs only in a late stage, and no card is to blame.
        replay = self.project.game == TAVERN
        for file in files:
            for scenario in file["scenarios"]:
                result, module = self._climb(file, scenario, None, replay)
                if result.status != "passed":
                    cause = f'fails "{result.name}": {first_line(result.message)}'
                    return Verdict(False, cause, module=module)
        if files or card.keys() <= FRAMES[self.project.game]:
            return Verdict(True)
        return Verdict(False, "loads, and has no scenario", untested=True)

    def _load(self, card: Card) -> str:
        family = self.family(card["name"])
        try:
            self.engine.begin_test()
            listed = Session(self.engine, self._module_for(family), family).load_cards().cards()
        except Fault as fault:
            return first_line(fault.message) or "the engine gave no reason"
        if card["name"] not in listed:
            return "`list_cards` leaves it out"
        stats = _FIGHTERS.get(card["type"], {})
        printed = {**({"type": "type"} if stats else {}), "cost": "cost", **stats}
        for key, listed_as in printed.items():
            if key in card and (found := listed[card["name"]][listed_as]) != card[key]:
                return f"its {key} is listed as {found}, not {card[key]}"
        return ""

    def _module_for(self, cards: Sequence[Card]) -> int:
        return max([self.project.module, *self.words(cards).values()])


def first_line(text: str) -> str:
    return text.strip().partition("\n")[0]


def _vanilla_weapon_files(card: Card) -> list[Json]:
    """`list_cards` shows no Durability, so a weapon with no text is tried by equipping it."""
    if card.keys() - FRAMES[TAVERN] != {"durability"}:
        return []
    stats = {
        "card": f"p0:{card['name']}",
        "attack": card["attack"],
        "durability": card["durability"],
    }
    scenario = {"name": "equip-it", "setup": {"p0": {"weapon": card["name"]}}, "expect": [stats]}
    return [{"scenarios": [scenario]}]


def _names_in(scenario: Json) -> list[str]:
    """Every string that could be a card's name, with any "p0:" taken off."""
    return [part for text in strings_in(scenario) for part in (text, text.partition(":")[2])]


def _module_asked_for(result: ScenarioResult) -> int:
    if result.missing:  # Perhaps a hero's power.
        return _HEROES_SINCE
    return (result.failure and result.failure.playable_from) or 0
