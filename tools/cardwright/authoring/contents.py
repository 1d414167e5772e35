"""What each kind of directive puts in a lesson."""

import re
from collections.abc import Callable, Iterable, Mapping
from difflib import SequenceMatcher

from cardwright.authoring.files import DOCSTRING, read_text, shown
from cardwright.authoring.module_engines import Bench
from cardwright.course.card_sets import read_course_cards
from cardwright.course.contract import ID_FIELDS
from cardwright.course.harness_stubs import harness_stubs
from cardwright.course.layout import COURSE
from cardwright.course.lesson_directives import Directive
from cardwright.course.levels import games_through, level_of, level_reached
from cardwright.course.modules import card_files
from cardwright.course.stages.derive import stage_sources
from cardwright.course.stages.source import Source
from cardwright.course.stages.symbols import excerpt, symbol_text
from cardwright.documents.scenarios import read_scenario_file
from cardwright.engines.connection import connect
from cardwright.engines.faults import Fault
from cardwright.play.board import board_lines
from cardwright.play.mismatch import Mismatch
from cardwright.play.scenarios.play import snapshots
from cardwright.play.snapshots import Observer, Snapshot
from cardwright.play.views import everything_in
from cardwright.play.words import describe_event
from cardwright.support.errors import BadInput
from cardwright.support.suggestions import suggest


def content_of(directive: Directive, bench: Bench) -> str:
    if directive.kind not in _KINDS:
        raise unknown("directive", directive.kind, _KINDS)
    generate, usage = _KINDS[directive.kind]
    options = {word.strip("[").partition("=")[0] for word in usage.split() if "=" in word}
    takes = sum("=" not in word for word in usage.split())
    given = len(directive.arguments)
    if (given != takes and not (given and "..." in usage)) or directive.options.keys() - options:
        form = " ".join(["<!--", directive.kind, *usage.split(), "-->"])
        raise BadInput(f"This `{directive.kind}` directive is not well formed.", f"Write {form}.")
    return generate(directive, bench)


def _card(directive: Directive, bench: Bench) -> str:
    folder = COURSE / "cards"
    files = {f.relative_to(folder).with_suffix("").as_posix(): f for f in folder.rglob("*.json")}
    # In a game's own lesson, "spark" will do for "stack/spark".
    files |= {file.stem: file for file in folder.glob(f"{bench.module.game.name}/*.json")}
    for stem in directive.arguments:
        if stem not in files:
            raise unknown("handed-out card", stem, files)
    return "\n\n".join(fenced("json", read_text(files[stem])) for stem in directive.arguments)


def _listing(directive: Directive, bench: Bench) -> str:
    number = bench.module.number
    stage = _number(directive.options.get("stage", str(number)), "stage", range(number + 1))
    parts = (excerpt(stage, reference).rstrip() for reference in directive.arguments)
    return fenced("python", "\n\n\n".join(parts))


def _test(directive: Directive, bench: Bench) -> str:
    module = bench.module
    files = [*(f for stage in module.stages for f in stage.test_files), *module.drop.test_files]
    files += sorted(module.folder.glob("examples/*.py"))
    sources = [Source(read_text(file), shown(file)) for file in files]
    homes = {name: source for source in sources for name in source.symbols}
    for name in directive.arguments:
        if name not in homes:
            raise unknown("test of this module", name, homes)
    parts = (symbol_text(homes[name], name).rstrip() for name in directive.arguments)
    return fenced("python", "\n\n\n".join(parts))


def _log(directive: Directive, bench: Bench) -> str:
    snapshot, names = _play(directive, bench)
    lines = [describe_event(event, names) for event in snapshot.log]
    return fenced("text", "\n".join(lines) or "(no events)")


def _board(directive: Directive, bench: Bench) -> str:
    snapshot, _ = _play(directive, bench)
    return fenced("text", re.sub(r" #\d+", "", "\n".join(board_lines(snapshot.view))))


def _tests(directive: Directive, bench: Bench) -> str:
    stage = _number(directive.arguments[0], "stage", range(1, len(bench.module.stages) + 1))
    rules: dict[str, list[str]] = {}
    for result in bench.tests:
        if result.stage == stage:
            rules.setdefault(result.name.partition("[")[0], []).extend(result.rules)
    rows = (
        f"| `{name}` | {', '.join(f'`{rule}`' for rule in dict.fromkeys(cited))} |"
        for name, cited in rules.items()
    )
    table = "\n".join(["| test | rules |", "| --- | --- |", *rows])
    summary = f"<summary>The tests of stage {stage}, and their rules</summary>"
    return f"<details>\n{summary}\n\n{table}\n\n</details>"


def _checkpoint(directive: Directive, bench: Bench) -> str:
    name = directive.arguments[0]
    names = {result.name.partition("[")[0] for result in bench.tests}
    if name not in names:
        raise unknown("test of this module", name, names)
    if all(r.passed for r in bench.previous_results if r.name.partition("[")[0] == name):
        raise BadInput(f"{name} passes before the module is begun.", "Name a test that fails.")
    return f"**Run it.** This test should pass now:\n\n{fenced('console', f'pytest -k {name}')}"


def _stubs(directive: Directive, bench: Bench) -> str:
    stubs = harness_stubs()
    for call in directive.arguments:
        if call not in stubs:
            raise unknown("call of the harness", call, stubs)
    return fenced("python", "\n\n\n".join(stubs[call] for call in directive.arguments))


def _scenario_file(directive: Directive, bench: Bench) -> str:
    files = {file.stem: file for stage in bench.module.stages for file in stage.scenario_files}
    if (stem := directive.arguments[0]) not in files:
        raise unknown("scenario file of this module", stem, files)
    return fenced("json", read_text(files[stem]))


def _size(directive: Directive, bench: Bench) -> str:
    added = sum(
        _lines_added(bench.previous_sources.get(path, ""), text)
        for path, text in bench.sources.items()
    )
    module = bench.module
    growth = f"The reference adds about {round(added, -1) or added} lines."
    return (
        f"About {module.hours:g} hour{'s' * (module.hours != 1)}: {len(module.stages)} stages and "
        f"{len(bench.tests)} tests. {growth if added else 'Your engine does not change.'}"
    )


def _lines(directive: Directive, bench: Bench) -> str:
    """The reference at this stage, folder by folder, and what each game's module added to it."""
    games = games_through(bench.module.number)
    stages = [stage_sources(level_reached(game, bench.module.number).module) for game in games]
    parts = {"the kernel": "engine/kernel/", **{g.title: f"engine/{g.name}/" for g in games}}
    header = ["lines of code", *(f"with {game.title}" for game in games)]
    rows = [header, ["---", *["--:"] * len(games)]]
    sizes = [
        {name: _size_under(folder, sources) for name, folder in parts.items()} for sources in stages
    ]
    for size, sources in zip(sizes, stages, strict=True):
        size["the harness and errors"] = _size_under("", sources) - sum(size.values())
        size["in all"] = _size_under("", sources)
    for name in sizes[0]:
        counts = [size[name] for size in sizes]
        rows.append([name, *map(_growth, [None, *counts], counts)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _size_under(folder: str, sources: Mapping[str, str]) -> int:
    return sum(len(_code_lines(text)) for path, text in sources.items() if path.startswith(folder))


def _growth(before: int | None, now: int) -> str:
    change = f" ({now - before:+,})" if before and now != before else ""
    return f"{now:,}{change}" if now else ""


def _lines_added(before: str, after: str) -> int:
    old, new = _code_lines(before), _code_lines(after)
    kept = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return len(new) - sum(block.size for block in kept)


def _code_lines(text: str) -> list[str]:
    """Without blank lines, comments and docstrings."""
    lines = map(str.strip, DOCSTRING.sub("", text).split("\n"))
    return [line for line in lines if line and not line.startswith("#")]


def _play(directive: Directive, bench: Bench) -> tuple[Snapshot, dict[int, str]]:
    """A moment of a real run of a scenario, and a name for each id."""
    module, name = bench.module, directive.arguments[0]
    scenarios = {
        scenario["name"]: (stage.number, scenario)
        for stage in module.stages
        for file in stage.scenario_files
        for scenario in read_scenario_file(file)["scenarios"]
    }
    if name not in scenarios:
        raise unknown("scenario of this module", name, scenarios)
    stage, scenario = scenarios[name]
    cards = read_course_cards(card_files(module.number, stage))
    observer = Observer(level := level_of(module.number))
    try:
        with connect(bench.engine) as engine:
            run = list(snapshots(engine, cards, scenario, level, 0, observer))
    except (Mismatch, Fault) as problem:
        raise BadInput(f"The scenario {name} cannot be played: {problem}") from None
    step = directive.options.get("step", str(len(run) - 1))
    # The reference counts its ids up, so theirs is the order in which the cards were made.
    names = _names(run, oldest_first=[n for _, n in sorted(observer.numbering.numbers.items())])
    return run[_number(step, "step", range(len(run)))], names


def _names(run: list[Snapshot], oldest_first: list[int]) -> dict[int, str]:
    """Cards go by their names; those in the log that share one are numbered, oldest first."""
    names = {placed.card["id"]: placed.name for each in run for placed in everything_in(each.view)}
    logged = {
        value
        for event in run[-1].log or ()
        for key, value in event.items()
        if key in ID_FIELDS and value in names
    }
    labels = {}
    for card in logged:
        namesakes = [each for each in oldest_first if each in logged and names[each] == names[card]]
        labels[card] = names[card] + (f" #{namesakes.index(card) + 1}" if namesakes[1:] else "")
    return labels


def fenced(language: str, text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def _number(text: str, what: str, allowed: range) -> int:
    if not (text.isdecimal() and int(text) in allowed):
        raise BadInput(f"There is no {what} {text}.", f"Give {allowed[0]} to {allowed[-1]}.")
    return int(text)


def unknown(what: str, name: str, known: Iterable[str]) -> BadInput:
    choices = sorted(known)
    fix = suggest(name, choices, f"Choose from: {', '.join(choices)}.")
    return BadInput(f"There is no {what} called {name}.", fix)


_KINDS: dict[str, tuple[Callable[[Directive, Bench], str], str]] = {
    "card": (_card, "STEM..."),
    "listing": (_listing, "FILE::NAME... [stage=NN]"),
    "test": (_test, "FUNCTION..."),
    "log": (_log, "SCENARIO [step=N]"),
    "board": (_board, "SCENARIO [step=N]"),
    "scenarios": (_scenario_file, "STEM"),
    "stubs": (_stubs, "CALL..."),
    "checkpoint": (_checkpoint, "TEST"),
    "tests": (_tests, "STAGE"),
    "size": (_size, ""),
    "lines": (_lines, ""),
}
