"""Playing a card's own scenarios on an engine: as it is, under another name, and made wrong.

There is no reference to ask, so the scenarios are the only evidence, and they are tested too.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from cardwright.analysis.queries.card_trials import Trial
from cardwright.analysis.queries.project import Project, with_the_rest
from cardwright.course.card_sets import every_card_file, keys_beyond_the_frame, read_course_cards
from cardwright.course.levels import Level
from cardwright.documents.card_checks import card_problems
from cardwright.documents.mentions import named_by
from cardwright.documents.problems import describe_all
from cardwright.engines.connection import Engine, connect
from cardwright.engines.packages import require_within_reach
from cardwright.engines.spec import EngineSpec, PackageImport
from cardwright.play.renaming import renamed
from cardwright.support.errors import CannotVerify
from cardwright.support.json_values import Json
from cardwright.support.text import counted, quote
from cardwright.workspace.expansion.card_evidence import Evidence, names_in
from cardwright.workspace.expansion.twin_cards import invent_name
from cardwright.workspace.expansion.verdict import DropVerdict, Finding

_Plays = Sequence[tuple[Json, Json]]
_SEEDS = 3


def try_card(verdict: DropVerdict, evidence: Evidence, level: Level, spec: EngineSpec) -> None:
    """Adds its findings to the verdict. Raises CannotVerify if the scenarios show too little."""
    name, documents = evidence.name, [evidence.card, *evidence.others]
    used = named_by(
        [name, names_in([each for _, each in evidence.plays])], [each.value for each in documents]
    )
    documents = [each for each in documents if each.value in used]
    if problems := card_problems(documents, None, may_replace=True, with_own_words=True):
        summary = "In that commit's words, the card or one that it is played with is not valid."
        verdict.findings.append(Finding("cards", False, summary, describe_all(problems), "card"))
        return
    verdict.findings.append(Finding("cards", True, "The card is valid in that commit's words."))
    if not evidence.plays:
        raise CannotVerify(
            f"No scenario in tests/ plays {name}, so nothing shows that it works.",
            "Write one that plays it, and expects what it should do.",
        )
    files = [each.content for each in documents]
    imports: list[PackageImport] = []
    spec = replace(spec, limits=replace(spec.limits, on_import=imports.append))
    with connect(spec) as engine:
        trial = _trial(engine, spec, level, files)
        if failure := _first_failure(trial, evidence.plays):
            require_within_reach(imports)
            summary = "A scenario that plays it fails on that commit's engine."
            verdict.findings.append(Finding("test", False, summary, failure))
            return
        passes = counted(len(evidence.plays), "scenario")
        verdict.findings.append(Finding("test", True, f"It passes {passes} on that engine."))

        names = {name: invent_name(files[0], Random(verdict.base))}
        plays = [(renamed(file, names), renamed(each, names)) for file, each in evidence.plays]
        if failure := _first_failure(_trial(engine, spec, level, renamed(files, names)), plays):
            summary = (
                f"It stops working when it is called {names[name]}: the engine knows its name."
            )
            verdict.findings.append(Finding("twin", False, summary, failure, "engine"))
            return
        verdict.findings.append(Finding("twin", True, "It does so under another name too."))

        for how, wrong in _wrong_versions(files[0], level):
            if not _first_failure(trial, evidence.plays, wrong):
                raise CannotVerify(
                    f"Its scenarios pass just as well {how}, so they do not show that it works.",
                    "Have one expect what the card does. If one does, the engine ignores that.",
                )
        verdict.findings.append(Finding("own-tests", True, "A wrong version of the card fails."))


def _trial(engine: Engine, spec: EngineSpec, level: Level, files: list[Json]) -> Trial:
    cards, others = with_the_rest(files, read_course_cards(every_card_file(level.game)))
    return Trial(engine, Project(spec.src.parent, level, cards, others, lambda: spec, dict), _SEEDS)


def _first_failure(trial: Trial, plays: _Plays, instead: Json | None = None) -> str:
    for file, scenario in plays:
        # Pinned text would tell any two versions apart, whatever the engine did with them.
        unpinned = {key: file[key] for key in file if key != "text_sha"}
        if (result := trial.play(unpinned, scenario, instead)).status != "passed":
            return f"{result.name}: {result.message}"
    return ""


def _wrong_versions(card: Json, level: Level) -> Iterator[tuple[str, Json]]:
    """A course card's keys depend on each other, so they all go at once."""
    keys = sorted(keys_beyond_the_frame(card) - {"text"})
    if not keys:
        numbers = {key: value + 1 for key, value in card.items() if type(value) is int}
        yield from [("with its numbers changed", card | numbers)] if numbers else []
    elif level.game.is_in_course:
        yield "without its text", {key: card[key] for key in card if key not in keys}
    else:
        for left_out in keys:
            yield f"without its {quote(left_out)}", {k: card[k] for k in card if k != left_out}
