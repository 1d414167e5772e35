"""How many faults in the reference would the learner's tests catch?

    pip install -e ".[mutation]"
    python tests/benchmarks/mutation/run.py --through 12 --out mutation.json

Each mutant of that stage runs the tests of its modules, drops aside, and then what `fuzz` plays.
One that passes all that then plays seeded random games of the course's cards beside the unchanged
engine, to find out whether it behaves differently.
It needs fork, so Linux or macOS.
"""

import argparse
import functools
import importlib
import json
import multiprocessing
import os
import signal
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from multiprocessing.connection import wait
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from _pytest.runner import runtestprotocol
from behaviour import Observer
from jsonschema import Draft202012Validator
from mutants import mutants_of

from cardwright.analysis.unseen.batches import make_batch
from cardwright.analysis.unseen.fuzzing import orders_through, usual_games
from cardwright.analysis.unseen.trying import failing_trials
from cardwright.course.modules import modules_through
from cardwright.course.stages.derive import stage_file, stage_paths, stage_sources, write_stage
from cardwright.engines import hosting
from cardwright.engines.connection import connect
from cardwright.engines.spec import EngineSpec

TARGET = 0.98
SEED = 1
GAMES = 40
CPU_SECONDS = 8
VERDICTS = ["missed", "alike", "fuzzed", "caught"]
_FORK = multiprocessing.get_context("fork")
_trial = None


class Trial:
    """A pytest plugin that, once the tests are collected, forks a process for each mutant."""

    def __init__(self, options, src):
        self.options, self.src = options, src
        self.sources = stage_sources(options.through)
        self.observer = Observer(options.through)
        self.mutants = [
            mutant
            for path, text in self.sources.items()
            for mutant in mutants_of(path, text)
            if self.arrival(path, mutant.before) >= options.since
        ]
        self.population = len(self.mutants)
        if options.sample:
            self.mutants = Random(0).sample(self.mutants, options.sample)
        self.verdicts = json.loads(options.out.read_text("utf-8")) if options.again else {}
        self.mutant = None
        cells, games = orders_through(options.through, SEED, usual_games(options.through))
        orders = (order for order in (*cells, *games) if order.module >= options.since)
        self.batches = [make_batch(order).trials for order in orders]
        self._serve_compiled_sources()
        _remember_validation()

    def arrival(self, path, line):
        """The module that brings a line into the reference."""
        stages = range(1, self.options.through + 1)
        return next(n for n in stages if path in stage_paths(n) and line in stage_file(n, path))

    def _serve_compiled_sources(self):
        compiled = {
            str(self.src / path): compile(text, self.src / path, "exec", dont_inherit=True)
            for path, text in self.sources.items()
        }
        usual = SourceFileLoader.get_code

        def get_code(loader, name):
            if self.mutant and loader.path == str(self.src / self.mutant.path):
                return compile(self.mutant.source, loader.path, "exec", dont_inherit=True)
            return compiled.get(loader.path) or usual(loader, name)

        # The tests import an engine through the host's own loader, and the games through Python's.
        SourceFileLoader.get_code = hosting._SourceOnlyLoader.get_code = get_code

    def pytest_runtestloop(self, session):
        global _trial
        _trial, self.items = self, session.items
        self.modules = [int(item.path.parent.parent.name[:2]) for item in self.items]
        with _FORK.Pool(1, maxtasksperchild=1) as pool:
            self.reach, self.loading, checked = pool.apply(_call, ("survey",))
            self.expected = pool.apply(_call, ("behaviour",))
        _CHECKED.update(checked)
        waiting = [
            n for n, each in enumerate(self.mutants) if self.verdicts.get(each.name) != "caught"
        ]
        fresh, judged = defaultdict(list), []
        for number, verdict in _judged(waiting, self.options.jobs):
            fresh[self.mutants[number].name].append(verdict)
            self.outcomes[number] = verdict
            judged.append(number)
            so_far = dict(Counter(self.outcomes[n] for n in judged))
            print(f"\r{len(judged)}/{len(waiting)} {so_far}", end="", file=sys.__stderr__)
        for name, verdicts in fresh.items():
            self.verdicts[name] = min(verdicts, key=VERDICTS.index)
        self.options.out.write_text(json.dumps(self.verdicts, indent=1), "utf-8")
        return True

    @functools.cached_property
    def outcomes(self):
        return dict.fromkeys(range(len(self.mutants)), "caught")

    def survey(self):
        """Which tests reach each line, and which lines run while the engine or its cards load."""
        reach, loading, prefix = defaultdict(set), set(), f"{self.src}{os.sep}"
        loaders = []

        def trace(frame, event, _):
            if not frame.f_code.co_filename.startswith(prefix):
                return None
            if frame.f_code.co_name in ("<module>", "load_cards") and event in ("call", "return"):
                loaders.append(frame) if event == "call" else loaders.pop()
            line = (frame.f_code.co_filename.removeprefix(prefix), frame.f_lineno)
            loading.add(line) if loaders else reach[line].add(number)
            return trace

        sys.settrace(trace)
        for number in range(len(self.items)):
            if not self._passes(number):
                raise SystemError(f"{self.items[number].nodeid} fails with no mutation")
        sys.settrace(None)
        if not reach:
            raise SystemError("The tests did not run the files that are to be mutated.")
        return dict(reach), loading, _CHECKED

    def behaviour(self):
        return list(self._digests())

    def _digests(self):
        sys.path.insert(0, str(self.src))
        return self.observer.digests(importlib.import_module("harness"), GAMES)

    def _passes(self, number):
        return all(report.passed for report in runtestprotocol(self.items[number], log=False))

    def _differs_under_fuzz(self):
        with connect(EngineSpec(self.src), in_process=True) as engine:
            for trials in self.batches:
                signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
                if any(failing_trials(engine, trials)):
                    return True
        return False

    def judge(self, mutant):
        """Yields the verdict so far, which stands if the timer then kills the process."""
        self.mutant = mutant
        line = (mutant.path, mutant.line)
        # What is built at load may matter to any test, whether or not it reaches the line.
        tests = None if line in self.loading else self.reach.get(line)
        home = self.arrival(mutant.path, mutant.before)
        tests = sorted(tests or range(len(self.items)), key=lambda n: (self.modules[n] < home, n))
        yield "caught"
        for number in tests:
            signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
            if not self._passes(number):
                return
        yield "fuzzed"
        if self._differs_under_fuzz():
            return
        yield "missed"
        signal.setitimer(signal.ITIMER_VIRTUAL, 5 * CPU_SECONDS)
        with suppress(Exception):
            if all(a == b for a, b in zip(self._digests(), self.expected, strict=True)):
                yield "alike"


def _call(method):
    return getattr(_trial, method)()


def _judged(numbers, jobs):
    """Each mutant's number and verdict, from a process of its own."""
    waiting, running = list(numbers), {}
    while waiting or running:
        while waiting and len(running) < jobs:
            number, verdict = waiting.pop(0), _FORK.Value("b", VERDICTS.index("missed"), lock=False)
            (process := _FORK.Process(target=_judge, args=(number, verdict))).start()
            running[process.sentinel] = process, number, verdict
        process, number, verdict = running.pop(wait(list(running))[0])
        process.join()
        # An exception is the benchmark's own fault, and says nothing of the mutant.
        if process.exitcode > 0:
            raise SystemError(f"{_trial.mutants[number].name} could not be judged.")
        yield number, VERDICTS[verdict.value]


def _judge(number, verdict):
    for so_far in _trial.judge(_trial.mutants[number]):
        verdict.value = VERDICTS.index(so_far)


_CHECKED = set()


def _remember_validation():
    """Checking the same good cards again for every mutant would take most of the time."""
    usual = Draft202012Validator.iter_errors

    def iter_errors(validator, card):
        key = (validator.schema.get("x-staged-to"), json.dumps(card))
        errors = [] if key in _CHECKED else list(usual(validator, card))
        if not errors and key[0]:
            _CHECKED.add(key)
        return iter(errors)

    def only_at_the_root(validator, card, *rest):
        at_root = isinstance(validator.schema, dict) and "x-staged-to" in validator.schema
        return iter_errors(validator, card) if at_root else usual(validator, card, *rest)

    Draft202012Validator.iter_errors = only_at_the_root


def report(trial):
    counts = Counter(trial.outcomes.values())
    for verdict, title in (("alike", "No difference seen"), ("missed", "Missed")):
        print(f"\n{title}:")
        for number, mutant in enumerate(trial.mutants):
            if trial.outcomes[number] == verdict:
                print(f"  {mutant.path}:{mutant.line}: {mutant.before}  ->  {mutant.after}")
    caught = counts["caught"] + counts["fuzzed"]
    share = caught / (caught + counts["missed"])
    print(
        f"\n{len(trial.mutants)} of {trial.population} mutants, {len(trial.items)} tests: "
        f"{counts['caught']} caught by them, {counts['fuzzed']} more by fuzz, "
        f"{counts['missed']} missed, {counts['alike']} with no difference in {GAMES} games.\n"
        f"Caught {share:.1%} of those seen to change behaviour (target {TARGET:.0%}), "
        f"and {caught / len(trial.mutants):.1%} of all."
    )
    return share >= TARGET


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--through", type=int, required=True, help="the last module")
    parser.add_argument(
        "--since", type=int, default=1, help="mutate only lines from this module on"
    )
    parser.add_argument("--sample", type=int, help="try only so many, picked by a fixed seed")
    parser.add_argument("--out", type=Path, required=True, help="where verdicts are saved")
    parser.add_argument("--again", action="store_true", help="retry only those not caught in --out")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    sys.dont_write_bytecode = True
    with TemporaryDirectory() as folder:
        # A folder named src would be run from a copy, which no mutant reaches.
        src = Path(folder).resolve() / "stage"
        write_stage(options.through, src)
        trial = Trial(options, src)
        files = [
            str(file)
            for module in modules_through(options.through)
            for stage in module.stages
            for file in (*stage.test_files, *stage.scenario_files)
        ]
        quiet = ["-qqs", "--tb=no", "-p", "no:cacheprovider", "-p", "no:xdist"]
        if pytest.main([*files, f"--engine-src={src}", *quiet], plugins=[trial]) != 0:
            return 2
    return 0 if report(trial) else 1


if __name__ == "__main__":
    sys.exit(main())
