"""A module has all its parts, in the right number and under names that the tools will find."""

from collections.abc import Iterator

from cardwright.authoring.files import shown
from cardwright.course.modules import Module
from cardwright.course.stages.symbols import excerpt
from cardwright.support.errors import BadInput
from cardwright.support.toml import read_toml

_USUAL_RANGE = {"stages": (3, 5), "tests": (15, 30), "words": (1500, 3000), "reading": (0, 1000)}
_HINTS = 2


def check_layout(module: Module) -> Iterator[str]:
    toml = shown(module.folder / "module.toml")
    yield from check_count(module, "stages", len(module.stages))
    for stage in module.stages:
        where = f"{toml}: stage {stage.number}"
        if not stage.test_files and not stage.scenario_files:
            yield f"{where} has no tests/test_{module.label}_{stage.number}_*.py and no scenarios."
        yield from _check_hints(where, stage.hints)
        if not stage.reference:
            yield f"{where} has no `reference`, which is its last hint."
        for reference in stage.reference:
            try:
                excerpt(module.number, reference)
            except BadInput as error:
                yield f"{where}: {error.cause} {error.fix}"
    yield from _check_hints(f"{toml}: the drop", module.drop.hints)
    drop_files = [module.drop.folder / "README.md", module.drop.folder / "twin.json"]
    for file in [module.lesson, *drop_files, *module.drop.answer_files]:
        if not file.is_file():
            yield f"{shown(file)} is missing."
    if not module.drop.test_files:
        yield f"{shown(module.drop.folder)} has no test_{module.label}x_*.py."
    yield from _check_nothing_is_overlooked(module)


def check_count(module: Module, what: str, count: int) -> Iterator[str]:
    least, most = _USUAL_RANGE[what][0], upper_limit(module, what)
    if not least <= count <= most:
        fix = f" To allow more, set `{what}` under [limits] in module.toml." if count > most else ""
        yield f"{shown(module.folder)} has {count:,} {what}, and needs {least:,}-{most:,}.{fix}"


def upper_limit(module: Module, what: str) -> int:
    limits = read_toml(module.folder / "module.toml").get("limits", {})
    return int(limits.get(what, _USUAL_RANGE[what][1]))


def _check_hints(where: str, hints: tuple[str, ...]) -> Iterator[str]:
    if len(hints) != _HINTS or len({hint.strip() for hint in hints} - {""}) != _HINTS:
        yield f"{where} needs two different, non-empty `hints`: a nudge, then the approach."


def _check_nothing_is_overlooked(module: Module) -> Iterator[str]:
    found = {file for stage in module.stages for file in (*stage.test_files, *stage.scenario_files)}
    present = {*module.folder.glob("tests/*.py"), *module.folder.glob("scenarios/*.json")}
    for file in sorted(present - found):
        yield (
            f"{shown(file)} belongs to no stage, so it would never run. With S for the stage, "
            f"name it tests/test_{module.label}_S_topic.py or scenarios/S-topic.json."
        )
