"""What pytest loads at every start. Outside a workspace and the course it only adds options."""

import os
from pathlib import Path

import pytest

from cardwright.course.layout import COURSE
from cardwright.support.errors import CardwrightError
from cardwright.workspace.layout import Workspace, is_workspace


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("cardwright", "cardwright: the engine to test")
    group.addoption("--engine-src", metavar="DIR", help="the engine whose harness.py is in DIR")
    group.addoption("--engine-stage", metavar="NN", help="the reference as of module NN")
    group.addoption("--engine-wrong", metavar="NN/NAME", help="a known-wrong engine of module NN")
    group.addoption(
        "--engine-reference",
        action="store_true",
        help="the finished reference (the default outside a workspace)",
    )
    group.addoption(
        "--engine-child",
        action="store_true",
        help="run the engine in a child process under a time limit, as `cardwright check` does",
    )


def pytest_configure(config: pytest.Config) -> None:
    here = config.invocation_params.dir
    targets = [Path(os.path.abspath(here / target.partition("::")[0])) for target in config.args]
    folders = [folder for target in targets for folder in (target, *target.parents)]
    workspace = next((Workspace(each) for each in folders if _is_workspace(each)), None)
    chosen = [
        name
        for name in ("src", "stage", "wrong", "reference")
        if config.getoption(f"engine_{name}") not in (None, False)
    ]
    if len(chosen) > 1:
        raise pytest.UsageError(f"Give only one of --engine-{' and --engine-'.join(chosen)}.")
    if workspace is None and not chosen and COURSE not in folders:
        return

    from cardwright.workspace.pytest_setup import configure

    try:
        configure(config, workspace)
    except CardwrightError as error:
        raise pytest.UsageError(str(error)) from None


def _is_workspace(folder: Path) -> bool:
    try:
        return is_workspace(folder)
    except OSError:
        return False  # Somebody else's project may lie below a folder that we cannot read.
