"""Each check is shown a sound part of the real course, and then the same part spoiled."""

import shutil
from copy import copy
from dataclasses import replace

import pytest

from cardwright.authoring.module_engines import Bench
from cardwright.course.modules import find_module


@pytest.fixture(scope="session")
def _proven(tmp_path_factory):
    bench = Bench(find_module(4), tmp_path_factory.mktemp("bench"))
    assert bench.results
    assert bench.previous_results
    return bench


@pytest.fixture
def module(tmp_path):
    """Module 04, in a folder that the test may spoil. Its tests still run from the real one."""
    real = find_module(4)
    folder = shutil.copytree(real.folder, tmp_path / real.folder.name)

    def moved(files):
        return tuple(folder / file.relative_to(real.folder) for file in files)

    stages = tuple(
        replace(each, test_files=moved(each.test_files), scenario_files=moved(each.scenario_files))
        for each in real.stages
    )
    drop = replace(real.drop, folder=folder / "expansion")
    return replace(real, folder=folder, stages=stages, drop=drop)


@pytest.fixture
def bench(_proven, module, tmp_path):
    bench = copy(_proven)
    bench.module, bench.scratch = module, tmp_path
    return bench


@pytest.fixture
def finds():
    """`finds(problems, "text", ...)` asserts that some one problem says all of that."""

    def assert_found(problems, *texts):
        problems = list(problems)
        assert any(all(text in problem for text in texts) for problem in problems), problems

    return assert_found
