from textwrap import dedent

import pytest

from cardwright.course.stages.derive import write_stage
from cardwright.engines.spec import EngineSpec, Limits


@pytest.fixture(scope="session")
def add_to_harness():
    """Appends code to a harness, whose definitions then replace the ones above."""

    def add(src, code):
        with (src / "harness.py").open("a", encoding="utf-8") as harness:
            harness.write(f"\n\n{dedent(code)}\n")

    return add


@pytest.fixture
def engine_with(tmp_path, add_to_harness):
    """A stage of the reference, with some more code in its harness."""

    def make(stage, code=""):
        write_stage(stage, tmp_path / "src")
        add_to_harness(tmp_path / "src", code)
        return EngineSpec(tmp_path / "src", limits=Limits(call_seconds=0.5))

    return make
