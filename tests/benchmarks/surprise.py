"""How many of the course's known-wrong engines a generated surprise drop catches.

python tests/benchmarks/surprise.py [--seed S] [--cards N] [MODULE...]
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.course.modules import all_modules, find_module
from cardwright.course.stages.wrong import write_wrong_engine, wrong_engines
from cardwright.engines.connection import connect
from cardwright.engines.spec import EngineSpec
from cardwright.grading.surprise.generating import generate
from cardwright.grading.surprise.proof import play_on, prove, references


def is_caught(wrong, proved):
    with TemporaryDirectory() as scratch:
        write_wrong_engine(wrong, src := Path(scratch, "src"))
        with connect(EngineSpec(src)) as engine:
            return not all(play.passed for play in play_on(engine, proved))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", nargs="*", type=find_module)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--cards", type=int, default=4)
    options = parser.parse_args()
    caught = total = 0
    for module in options.modules or (each for each in all_modules() if not each.exercise):
        with references(module.number) as engines:
            drop = generate(Path(module.label), module.number, options.seed, engines, options.cards)
            proved = prove(drop, engines)
        known = wrong_engines(module)
        missed = [wrong.name for wrong in known if not is_caught(wrong, proved)]
        caught, total = caught + len(known) - len(missed), total + len(known)
        print(f"{module.label}: {len(known) - len(missed)} of {len(known)}", *missed, flush=True)
    print(f"Caught {caught} of {total}.")


if __name__ == "__main__":
    main()
