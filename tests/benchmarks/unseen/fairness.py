"""Do correct engines differ from the reference? None may, on any seed.

    python tests/benchmarks/unseen/fairness.py --seeds 20

The TypeScript engine plays every module's cases and some games. So does each stage of the
reference, for its own module and for one earlier module, which changes with the seed.
It needs Node, and installs the track's two packages.
"""

import argparse
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.analysis.unseen.batches import make_batch, orders_for_cells, orders_for_games
from cardwright.analysis.unseen.cells import has_cells
from cardwright.analysis.unseen.trying import failing_trials
from cardwright.course.modules import all_modules
from cardwright.course.stages.derive import write_stage
from cardwright.engines.connection import connect
from cardwright.engines.launch import engine_spec
from cardwright.engines.spec import EngineSpec
from cardwright.workspace.creation import create_workspace

TYPESCRIPT = Path(__file__).parents[2] / "engines" / "languages" / "typescript"
MODULES = [module.number for module in all_modules() if has_cells(module.number)]
GAMES = 10


def typescript(folder):
    workspace = create_workspace(folder, "typescript")
    shutil.copytree(TYPESCRIPT, workspace.src, dirs_exist_ok=True)
    install = [shutil.which("npm"), "install", "--no-package-lock", "--no-audit", "--no-fund"]
    subprocess.run(install, cwd=workspace.root, check=True, capture_output=True)
    return engine_spec(workspace.root)


def stage(number, folder):
    write_stage(number, folder / "src")
    return EngineSpec(folder / "src")


def players_of(module, seed):
    """Over as many seeds as there are modules, each stage meets every earlier module."""
    later = [each for at, each in enumerate(MODULES) if at and MODULES[seed % at] == module]
    return ["TypeScript", module, *later]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--modules", type=int, nargs="+", default=MODULES, help="just their cases")
    options, counts = parser.parse_args(), Counter()
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        specs = {number: stage(number, Path(scratch, str(number))) for number in MODULES}
        specs["TypeScript"] = typescript(Path(scratch, "typescript"))
        engines = {name: stack.enter_context(connect(spec)) for name, spec in specs.items()}
        for seed in range(options.first_seed, options.first_seed + options.seeds):
            for module in options.modules:
                for order in (
                    *orders_for_cells(seed, module),
                    *orders_for_games(seed, [module], GAMES),
                ):
                    batch = make_batch(order)
                    counts.update(
                        cases=len(batch.trials), idle=len(batch.idle), cells=len(order.cells)
                    )
                    counts["differences"] += len(batch.crashes)
                    for name in players_of(module, seed):
                        for trial, _ in failing_trials(engines[name], batch.trials):
                            counts["differences"] += 1
                            print(f"{name} differs: {order}, {trial.name}", flush=True)
            print(f"seed {seed}: {dict(counts)}", flush=True)
    return 1 if counts["differences"] else 0


if __name__ == "__main__":
    sys.exit(main())
