"""Measures how much a learner reads and writes before each stage has a passing test.

    python tests/benchmarks/lesson_steps.py [NN ...]

Words are the lesson's prose since the last test to run. Lines are counted in one of two ways:

- Before a `checkpoint`, they are those that `first_steps/NN.K.diff` adds, less imports. It does
  what the lesson asks before its Kth checkpoint, on the stage before, and the test must then pass.
- At the end of a stage, they are likewise those of `first_steps/NN.stage-S.diff`, if there is one.
  The whole stage must then pass.
- Otherwise they are the reference's new lines that the stage's cheapest test runs, and no earlier
  stage did. That is an estimate: a learner's design is their own.

Exits with 1 if a test fails that should pass.
"""

import argparse
import ast
import re
import subprocess
import sys
from collections import defaultdict
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from cardwright.authoring.lesson import readings
from cardwright.authoring.module_engines import Bench
from cardwright.checking.run import run_tests
from cardwright.course.lesson_directives import find_directives
from cardwright.course.lesson_page import LessonPage
from cardwright.course.modules import all_modules, find_module

STEPS = Path(__file__).with_name("first_steps")
ADDED = re.compile(r"^\+(?!\+\+|from |import |\s*$)", re.MULTILINE)


class Tracer:
    """A pytest plugin that notes the engine's lines that each test runs."""

    def __init__(self, sources):
        self.sources, self.paths = sources, {}
        self.ran, self.loading = defaultdict(set), defaultdict(set)

    def path_of(self, filename):
        if filename not in self.paths:
            path = Path(filename).as_posix().rpartition("/src/")[2]
            self.paths[filename] = path if path in self.sources else None
        return self.paths[filename]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        name = item.name.partition("[")[0]

        def called(frame, event, _):
            if (path := self.path_of(frame.f_code.co_filename)) is None:
                return None
            callers, caller = set(), frame
            while caller and self.path_of(caller.f_code.co_filename):
                callers.add(caller.f_code.co_name)
                caller = caller.f_back
            if "<module>" in callers:
                return None
            lines = (self.loading if "load_cards" in callers else self.ran)[name]

            def stepped(frame, event, _):
                lines.add((path, frame.f_lineno))
                return stepped

            return stepped

        sys.settrace(called)
        try:
            return (yield)
        finally:
            sys.settrace(None)


def added_lines(before, after):
    old, new = ([line.strip() for line in text.split("\n")] for text in (before, after))
    kept = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    same = {block.b + n for block in kept for n in range(block.size)}
    return {n + 1 for n, line in enumerate(new) if n not in same and line[:1] not in ("", "#")}


def lines_needed(text):
    """For each line that can run: its whole statement, and the headers and fields around it."""
    needs = {}

    def own(node):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return set()
        last = node.body[0].lineno - 1 if hasattr(node, "body") else node.end_lineno
        return set(range(node.lineno, last + 1))

    def visit(node, around):
        for child in ast.iter_child_nodes(node):
            lines = own(child) if isinstance(child, ast.stmt) else set()
            if isinstance(child, ast.ClassDef):
                lines = lines.union(
                    *(own(each) for each in child.body if not hasattr(each, "body"))
                )
            needs.update(dict.fromkeys(lines, lines | around))
            visit(child, lines | around)

    visit(ast.parse(text), set())
    return needs


def lines_by_test(bench):
    """For each test, the new lines that it needs."""
    tracer = Tracer(bench.sources)
    run_tests(bench.engine, [bench.module.number], in_process=True, plugin=lambda _: tracer)
    new = {}
    for path, text in bench.sources.items():
        if path.endswith(".py"):
            added = added_lines(bench.previous_sources.get(path, ""), text)
            for line, needs in lines_needed(text).items():
                new[path, line] = {(path, n) for n in needs & added}
    found, first_of = {}, {}
    for test in bench.tests:
        name = test.name.partition("[")[0]
        # The stage's cards are loaded only once, by its first test.
        loading = tracer.loading[first_of.setdefault(test.stage, name)] | tracer.loading[name]
        found[name] = set().union(*(new.get(line, ()) for line in tracer.ran[name] | loading))
    return found


def take_step(module, engine, diff, tests):
    """Applies the diff to the engine. Gives its lines, and whether the tests now pass."""
    subprocess.run(["git", "apply", diff], cwd=engine.src, check=True)
    results = run_tests(engine, [module.number])
    passed = all(each.passed for each in results if each.name.partition("[")[0] in tests)
    return len(ADDED.findall(diff.read_text(encoding="utf-8"))), "passes" if passed else "FAILS"


def first_tests(module, scratch):
    """A row for each checkpoint, for each stage that has none, and for each stage's own diff."""
    page = LessonPage(module.lesson.read_text(encoding="utf-8"))
    stops = iter(readings(page, find_directives(page, module.label)))
    bench = Bench(module, scratch)
    needs, written, checkpoints = lines_by_test(bench), set(), 0
    failing = [test for test in bench.previous_results if not test.passed]
    learner = bench.install("learner", bench.previous_sources)
    for stage in module.stages:
        names = [test.name.partition("[")[0] for test in failing if test.stage == stage.number]
        stop, words = next(stops)
        if stop.kind == "tests":
            yield stage, words, min(len(needs[name] - written) for name in names), "estimated"
        while stop.kind == "checkpoint":
            checkpoints += 1
            test, diff = stop.arguments[0], STEPS / f"{module.label}.{checkpoints}.diff"
            if diff.is_file():
                yield stage, words, *take_step(module, learner, diff, [test])
            else:
                yield stage, words, len(needs[test] - written), "estimated"
            stop, words = next(stops)
        if (diff := STEPS / f"{module.label}.stage-{stage.number}.diff").is_file():
            yield stage, words, *take_step(module, learner, diff, names)
        written = written.union(*(needs[name] for name in names))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", nargs="*")
    named = [find_module(name) for name in parser.parse_args().modules]
    failed = False
    print("stage  words  lines")
    for module in named or (each for each in all_modules() if not each.exercise):
        with TemporaryDirectory() as scratch:
            for stage, words, lines, how in first_tests(module, Path(scratch)):
                print(f"{module.label}.{stage.number}  {words:6} {lines:6}  {how}", flush=True)
                failed |= how == "FAILS"
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
