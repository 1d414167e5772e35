"""Is each planted bug real? Its witness must pass on the sound stage, and fail with the bug.

python tests/benchmarks/unseen/witnesses.py
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from planted import FAULTS, SETS, planted_in

from cardwright.course.stages.derive import write_sources


def run(*command, cwd):
    return subprocess.run([sys.executable, "-m", *command], cwd=cwd, capture_output=True).returncode


def workspace_for(name, scratch):
    root, folder = Path(scratch, name), FAULTS / name
    assert run("cardwright", "init", root, cwd=scratch) == 0
    assert run("cardwright", "catch-up", str(SETS[name][0]), cwd=root) == 0
    shutil.copytree(folder / "cards", root / "cards", dirs_exist_ok=True)
    for file in folder.glob("witnesses*"):
        shutil.copy(file, root / "tests" / f"test_{file.name}")
    return root


def main():
    unproved = []
    with TemporaryDirectory() as scratch:
        for name in SETS:
            root = workspace_for(name, scratch)
            unproved += [f"{name}, with no bug"] if run("pytest", "tests", cwd=root) else []
            for bug in planted_in(name):
                write_sources(bug.sources(), root / "src")
                chosen = f"{bug.name} or {bug.name.replace('-', '_')}"
                unproved += (
                    [bug.name] if run("pytest", "tests", "-k", chosen, cwd=root) != 1 else []
                )
    print(f"Not proved: {json.dumps(unproved)}" if unproved else "Every witness tells.")
    return 1 if unproved else 0


if __name__ == "__main__":
    sys.exit(main())
