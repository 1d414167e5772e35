"""A drop that asks for tests: the learner's scenarios, played on wrong versions of the card."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cardwright.course.card_sets import read_course_cards
from cardwright.course.levels import level_of
from cardwright.course.modules import Module, card_files
from cardwright.documents.reading import read_json
from cardwright.documents.scenarios import read_scenario_file
from cardwright.engines.connection import Engine
from cardwright.engines.faults import Fault
from cardwright.play.scenarios.play import play_scenario
from cardwright.support.json_values import Json


@dataclass
class MutationScore:
    """Which wrong versions of the card the learner's scenarios catch."""

    # How each wrong version is wrong -> the scenarios that fail on it.
    caught_by: dict[str, list[str]]
    # A scenario that earns nothing, and why.
    worthless: list[str] = field(default_factory=list)

    @property
    def missed(self) -> list[str]:
        return [title for title, names in self.caught_by.items() if not names]

    @property
    def credit(self) -> float:
        """The share of wrong versions caught, however many scenarios it took."""
        return 1 - len(self.missed) / len(self.caught_by)

    @property
    def summary(self) -> str:
        total = len(self.caught_by)
        return f"Your tests catch {total - len(self.missed)} of {total} wrong versions of the card."

    @property
    def detail(self) -> str:
        missed = (f"Not caught: a version that {title}." for title in self.missed)
        return "\n".join([*self.worthless, *missed])


def wrong_versions(module: Module) -> dict[str, Json]:
    """How each is wrong -> the keys in which it differs from the answer."""
    return dict(read_json(module.drop.folder / "wrong-versions.json").content["versions"])


def read_own_tests(file: Path) -> list[Json]:
    scenarios: list[Json] = read_scenario_file(file)["scenarios"]
    return scenarios


def try_own_tests(module: Module, scenarios: Sequence[Json], reference: Engine) -> MutationScore:
    """The card is the course's answer, so that a learner's card and tests cannot err together."""
    library = read_course_cards(card_files(module.number))
    card, *others = read_course_cards(module.drop.answer_files)
    versions = wrong_versions(module)

    def problems(version: Json, some: Sequence[Json]) -> list[str]:
        cards = [*library, *others, card | version]
        return [_problem(reference, cards, each, module.number) for each in some]

    score = MutationScore({title: [] for title in versions})
    candidates: dict[str, Json] = {}
    for scenario, problem in zip(scenarios, problems({}, scenarios), strict=True):
        name = scenario["name"]
        play = json.dumps([scenario.get(k) for k in ("setup", "steps", "expect")], sort_keys=True)
        if problem:
            score.worthless.append(f"{name} fails on the right card: {problem}")
        elif (first := candidates.setdefault(play, scenario)) is not scenario:
            score.worthless.append(f"{name} only repeats {first['name']}.")

    passing = list(candidates.values())
    for title, version in versions.items():
        outcomes = zip(passing, problems(version, passing), strict=True)
        score.caught_by[title] = [scenario["name"] for scenario, problem in outcomes if problem]
    for name in (scenario["name"] for scenario in passing):
        if not any(name in names for names in score.caught_by.values()):
            score.worthless.append(f"{name} passes on every wrong version too.")
    return score


def _problem(engine: Engine, cards: Sequence[Json], scenario: Json, module: int) -> str:
    try:
        return play_scenario(engine, cards, scenario, level_of(module), replay=False).message
    except Fault as fault:
        return fault.message
