"""Tests, comments and lessons cite rules that exist, and every rule has a test."""

import re
from collections.abc import Iterator, Sequence

from cardwright.authoring.files import DOCSTRING, line_at, read_text, shown
from cardwright.authoring.module_engines import Bench
from cardwright.checking.results import TestResult
from cardwright.course.modules import Module
from cardwright.course.rulebook import rules
from cardwright.course.stages.source import Source
from cardwright.support.suggestions import nearest

_ID = r"[a-z][a-z-]*\.[a-z][a-z0-9-]*"
_BRACKETED = re.compile(rf"(?<![\w)\]])\[({_ID}(?:, {_ID})*)\](?![(\[:])")
_QUOTED = re.compile(rf"`({_ID})`")


def check_citations(bench: Bench) -> Iterator[str]:
    module = bench.module
    for path, text in bench.sources.items():
        if path.endswith(".py") and text != bench.previous_sources.get(path):
            yield from check_comments(
                Source(text, f"{path} at stage {module.label}"), module.number
            )
    for file in (module.lesson, module.drop.folder / "README.md", module.folder / "module.toml"):
        if file.is_file():
            yield from check_prose(shown(file), read_text(file), module.number)
    yield from check_tests_cite(module, bench.results)


def check_tests_cite(module: Module, results: Sequence[TestResult]) -> Iterator[str]:
    for result in results:
        if not result.rules:
            yield f"{result.id} cites no rule."
        for rule_id in result.rules:
            yield from _check_id(result.id, rule_id, module.number)
    cited = {rule_id for result in results if result.stage for rule_id in result.rules}
    for rule in rules().values():
        if rule.module == module.number and rule.id not in cited:
            yield f"No test or scenario of module {module.label} cites its rule {rule.id}."


def check_comments(source: Source, number: int) -> Iterator[str]:
    remarks = list(source.comments.items())
    remarks += [(line_at(source.text, m.start()), m[0]) for m in DOCSTRING.finditer(source.text)]
    for line, remark in remarks:
        for citation in _BRACKETED.finditer(remark):
            for rule_id in citation[1].split(", "):
                yield from _check_id(f"{source.name}, line {line},", rule_id, number)


def check_prose(name: str, text: str, number: int) -> Iterator[str]:
    prose = re.sub(r"```.*?```", lambda code: "\n" * code[0].count("\n"), text, flags=re.DOTALL)
    citations = [*_BRACKETED.finditer(prose), *_QUOTED.finditer(prose)]
    for citation in citations:
        for rule_id in citation[1].split(", "):
            if _is_meant_as_a_rule(rule_id, bracketed=citation.re is _BRACKETED):
                yield from _check_id(f"{name}:{line_at(prose, citation.start())}", rule_id, number)


def _is_meant_as_a_rule(text: str, bracketed: bool) -> bool:
    """`game.turn` and `harness.py` have the shape of a rule id too."""
    topic, _, name = text.partition(".")
    known_topic = any(rule_id.startswith(f"{topic}.") for rule_id in rules())
    is_nearly_one = nearest(text, rules(), cutoff=0.9) is not None
    return "-" in name or (known_topic and (bracketed or is_nearly_one))


def _check_id(where: str, rule_id: str, number: int) -> Iterator[str]:
    rule = rules().get(rule_id)
    if rule is None:
        guess = f" Did you mean {close}?" if (close := nearest(rule_id, rules())) else ""
        yield f"{where} cites {rule_id}, which is not in the rulebook.{guess}"
    elif rule.module > number:
        yield f"{where} cites {rule_id}, which the rulebook gains only in module {rule.module:02d}."
