"""The parts of the course. A new module joins the part in which its number falls."""

from dataclasses import dataclass

from cardwright.course.modules import Module, all_modules
from cardwright.course.workshops import Workshop, all_workshops

# first module -> numeral, title, pitch
_PARTS = {
    1: ("I", "The core", "From one card in a file to a game that two people can play."),
    13: ("II", "The hard cards", "The ones that bend the rules, and break engines."),
    21: ("III", "Keeping an engine alive", "Replays, bug reports, and fixes that stay fixed."),
    23: ("IV", "Other games, same kernel", "Find out how much of your engine was about one game."),
}


@dataclass(frozen=True)
class CoursePart:
    numeral: str
    title: str
    pitch: str
    modules: tuple[Module, ...]


def parts() -> list[CoursePart]:
    members: dict[int, list[Module]] = {}
    for module in all_modules():
        first = max(number for number in _PARTS if number <= module.number)
        members.setdefault(first, []).append(module)
    return [CoursePart(*_PARTS[first], tuple(modules)) for first, modules in members.items()]


def workshops() -> list[Workshop]:
    return [each for each in all_workshops() if each.page.is_file()]
