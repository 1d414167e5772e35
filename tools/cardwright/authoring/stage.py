"""A stage holds nothing later, passes every module so far, and is needed by each of its tests."""

import re
from collections.abc import Iterator, Mapping

from cardwright.authoring.files import line_at
from cardwright.authoring.layout import check_count
from cardwright.authoring.module_engines import Bench, failures
from cardwright.checking.run import run_tests
from cardwright.course.definition import GameDefinition
from cardwright.course.modules import Module, all_modules, engine_modules_through
from cardwright.course.registry import course_games
from cardwright.course.stages.markers import MARKER_LIKE


def check_stage(bench: Bench) -> Iterator[str]:
    yield from check_nothing_later(bench.module.number, bench.sources)
    yield from check_passes(bench)
    yield from check_count(bench.module, "tests", len(bench.tests))
    yield from check_previous_fails(bench)


def check_nothing_later(number: int, sources: Mapping[str, str]) -> Iterator[str]:
    where = f"Stage {number:02d}"
    first_added = _contract_names()
    for path, text in sources.items():
        for marker in MARKER_LIKE.finditer(text):
            yield f"{where} still has a marker, at {path}:{line_at(text, marker.start())}."
        for name in sorted(first_added.keys() & set(re.findall(r"\w+", text))):
            adder = first_added[name]
            if adder.number > number and not _is_another_games(path, adder.game):
                yield (
                    f"{where} mentions {name} in {path}, but module {adder.label} adds "
                    f"it to the contract. Mark it `# module {adder.label}`."
                )
    for later in all_modules():
        if later.number > number:
            for path in sorted(sources.keys() & set(later.reference_files)):
                yield f"{where} has {path}, which belongs to module {later.label}."


def check_passes(bench: Bench) -> Iterator[str]:
    module = bench.module
    if failed := failures(bench.tests):
        yield f"Stage {module.label} fails its own tests:{failed}"
    earlier = engine_modules_through(module.number - 1)
    if earlier and (failed := failures(run_tests(bench.engine, earlier))):
        yield f"Stage {module.label} fails tests of earlier modules:{failed}"


def check_previous_fails(bench: Bench) -> Iterator[str]:
    for stage in bench.module.stages:
        results = [result for result in bench.previous_results if result.stage == stage.number]
        if not any(result.ran and not result.passed for result in results):
            yield (
                f"The engine of module {bench.module.number - 1:02d} fails no test of stage "
                f"{stage.number} ({stage.title}), so that stage asks for nothing new."
            )


def _is_another_games(path: str, game: GameDefinition) -> bool:
    """What one game makes public, another may use as a private name of its own."""
    return any(path.startswith(f"engine/{each.name}/") for each in course_games() if each != game)


def _contract_names() -> dict[str, Module]:
    """Each event, refusal and error, with the first module that has it."""
    return {
        name: module
        for module in reversed(all_modules())
        for kind in ("events", "refusals", "errors")
        for name in module.contract.get(kind, ())
    }
