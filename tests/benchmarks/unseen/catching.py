"""How many bugs that were planted blind do the written tests and `fuzz` catch?

    python tests/benchmarks/unseen/catching.py part-1 part-2 part-4 --seed 1

`fuzz` is its default run, less the modules before the
part's own, and stops at the first difference. The tests run only if `fuzz` finds none, or if asked.
"""

import argparse
import sys
from collections import Counter
from tempfile import TemporaryDirectory

from planted import SETS, planted_in

from cardwright.analysis.unseen.batches import make_batch
from cardwright.analysis.unseen.fuzzing import orders_through, usual_games
from cardwright.analysis.unseen.trying import failing_trials
from cardwright.checking.run import run_tests
from cardwright.course.modules import find_module, modules_of
from cardwright.engines.connection import connect

TARGET = 0.95


def batches_for(name, seed):
    last, first = SETS[name]
    cells, games = orders_through(last, seed, usual_games(last))
    orders = [order for order in (*cells, *games) if order.module >= first]
    return [(order, make_batch(order).trials) for order in orders]


def caught_by_fuzz(spec, batches, bug):
    """To save time, only its own game is played, and its likeliest module's cases go first."""
    game = find_module(bug.module).game
    own = [(order, trials) for order, trials in batches if find_module(order.module).game == game]
    own.sort(key=lambda batch: (bool(batch[0].games), batch[0].module != bug.module))
    with connect(spec) as engine:
        for order, trials in own:
            if any(failing_trials(engine, trials)):
                return "a game" if order.games else "a case"
    return ""


def caught_by_tests(spec, name, bug):
    last, first = SETS[name]
    modules = modules_of(find_module(bug.module).game)
    numbers = [each.number for each in modules if first <= each.number <= last]
    return not all(result.passed for result in run_tests(spec, numbers))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="+", choices=list(SETS))
    parser.add_argument("--seed", default="1")
    parser.add_argument("--only", nargs="+", help="just the bugs of these names")
    parser.add_argument("--all-tests", action="store_true", help="count the tests' share too")
    options, met = parser.parse_args(), True
    for name in options.sets:
        batches, counts = batches_for(name, options.seed), Counter()
        bugs = [bug for bug in planted_in(name) if bug.name in (options.only or [bug.name])]
        for bug in bugs:
            with TemporaryDirectory() as scratch:
                spec = bug.write(scratch)
                fuzzed = caught_by_fuzz(spec, batches, bug)
                tested = (options.all_tests or not fuzzed) and caught_by_tests(spec, name, bug)
            counts.update({fuzzed: 1, "tests": tested, "either": bool(fuzzed or tested)})
            print(f"  {bug.name}: {fuzzed or '-'}{', tests' * tested}", flush=True)
        tests = f", the tests {counts['tests']}" * options.all_tests
        print(
            f"{name}: {counts['either']} of {len(bugs)} caught. "
            f"Cases catch {counts['a case']}, games {counts['a game']} more{tests}."
        )
        met &= counts["either"] >= TARGET * len(bugs)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
