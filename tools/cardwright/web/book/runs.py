"""The real run that a lesson embeds, and where in the lesson it goes."""

from dataclasses import dataclass
from pathlib import Path

from cardwright.course.lesson_directives import find_directives, find_run
from cardwright.course.lesson_page import LessonPage
from cardwright.course.modules import Module, modules_through
from cardwright.documents.scenarios import read_scenario_file
from cardwright.engines.connection import Engine
from cardwright.web.book.pages import BrokenBook
from cardwright.web.viewer.embedding import scenario_page

# Before this one, too little happens in a game to be worth stepping through.
FIRST_WITH_A_RUN = 4


@dataclass(frozen=True)
class Run:
    name: str
    file: Path
    address: str
    # The line of the lesson that it follows, counted from 1.
    line: int
    indent: str

    def html(self, reference: Engine) -> str:
        return scenario_page(self.file, self.name, reference)


def run_of(module: Module, lesson: str) -> Run | None:
    source = f"course/{module.folder.name}/README.md"
    page = LessonPage(lesson)
    chosen = find_run(page)
    if chosen is None:
        if module.number < FIRST_WITH_A_RUN:
            return None
        shown = [each for each in find_directives(page, source) if each.kind in ("log", "board")]
        if not shown:
            fix = "Add a `log` or `board` directive, or a line such as <!-- run SCENARIO -->."
            raise BrokenBook(f"{source} has no run to embed.", fix)
        # A lesson may set a scene, and ask what happens next. The run waits for the answer.
        same = [each for each in shown if each.arguments == shown[0].arguments]
        chosen = next((each for each in same if "step" not in each.options), same[0])
    name = " ".join(chosen.arguments)
    file = _file_with(name, module)
    if file is None:
        fix = "Name a scenario of this module or of an earlier one."
        raise BrokenBook(f"{source}:{chosen.first}: there is no scenario {name!r}.", fix)
    return Run(name, file, f"{module.folder.name}/run.html", chosen.last, chosen.indent)


def _file_with(name: str, module: Module) -> Path | None:
    for each in reversed(modules_through(module.number)):
        for file in (file for stage in each.stages for file in stage.scenario_files):
            if any(scenario["name"] == name for scenario in read_scenario_file(file)["scenarios"]):
                return file
    return None
