"""A fault in a rule that a drop's card does not use is its module's to charge, and no drop's."""

import json
from dataclasses import replace

import pytest

from cardwright.checking.run import run_tests
from cardwright.course.modules import find_module
from cardwright.course.stages.wrong import write_wrong_engine, wrong_engines
from cardwright.engines.spec import EngineSpec
from cardwright.workspace.expansion.twin import check_twin


@pytest.mark.parametrize(
    ("module", "name", "drop"),
    [
        (1, "zero-is-no-position", 3),
        (1, "zero-is-no-position", 7),
        (3, "crystals-from-the-turn", 6),
        (4, "armor-blocks-the-whole-hit", 5),
        (4, "death-at-once", 7),
        (4, "fatigue-skips-armor", 4),
        (4, "text-runs-backwards", 7),
    ],
)
def test_the_drop_passes(tmp_path, module, name, drop):
    [wrong] = (each for each in wrong_engines(module) if each.name == name)
    write_wrong_engine(replace(wrong, module=drop), tmp_path / "src")
    spec = EngineSpec(tmp_path / "src")
    cards = [json.loads(file.read_bytes()) for file in find_module(drop).drop.answer_files]
    results = run_tests(spec, [], drop=drop, learner_cards=cards)
    assert {result.passed for result in results} == {True}
    assert check_twin(drop, spec, "s").message == ""
