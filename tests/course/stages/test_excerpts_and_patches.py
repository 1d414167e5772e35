import ast
from dataclasses import replace

import pytest

from cardwright.course.layout import TEMPLATE
from cardwright.course.modules import find_module
from cardwright.course.stages.derive import stage_sources, write_stage
from cardwright.course.stages.source import Source
from cardwright.course.stages.symbols import excerpt, symbol_text
from cardwright.course.stages.wrong import write_wrong_engine, wrong_engines, wrong_sources
from cardwright.support.errors import BadInput


def test_stage_zero_is_the_template(tmp_path):
    write_stage(0, tmp_path)
    assert (tmp_path / "harness.py").read_bytes() == (TEMPLATE / "src/harness.py").read_bytes()


def test_an_excerpt_comes_from_the_stage_asked_for():
    assert ast.parse(excerpt(3, "engine/kernel/game.py::Game.copy")).body[0].name == "copy"
    assert excerpt(3, "harness.py") == stage_sources(3)["harness.py"]
    with pytest.raises(BadInput, match=r"no `Game\.push` in engine/kernel/game\.py at stage 02"):
        excerpt(2, "engine/kernel/game.py::Game.push")
    with pytest.raises(BadInput, match=r'Did you mean "harness\.py"'):
        excerpt(2, "harnes.py")


def test_a_method_comes_dedented_with_its_comment_and_decorator():
    source = Source("class A:\n    x = 1\n\n    # Why.\n    @cache\n    def f(self): ...\n", "a.py")
    assert symbol_text(source, "A.f") == "# Why.\n@cache\ndef f(self): ...\n"


def wrong_engine(tmp_path, text):
    (tmp_path / "wrong").mkdir()
    (tmp_path / "wrong" / "odd.toml").write_text(text, encoding="utf-8")
    return wrong_engines(replace(find_module(1), folder=tmp_path))[0]


def patch(find, file="harness.py"):
    return f'title = "T"\nhint = "H"\n[[patch]]\nfile = "{file}"\nfind = "{find}"\nreplace = "X"\n'


def test_a_patch_changes_one_place_and_leaves_the_stage_alone(tmp_path):
    write_wrong_engine(wrong_engine(tmp_path, patch("def view(")), tmp_path / "src")
    right = stage_sources(1)["harness.py"]
    assert "def view(" in right
    assert (tmp_path / "src/harness.py").read_text("utf-8") == right.replace("def view(", "X")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (patch("def act("), "patch 1: `find` matches 0 times in harness.py"),
        (patch("def "), r"matches \d+ times.*\n.*to be unique"),
        (patch("x", file="nowhere.py"), "stage 01 has no file nowhere.py"),
        (patch("x").replace('hint = "H"', 'hint = " "'), "`hint` is missing or empty"),
        ('title = "T"\nhint = "H"\n', r"there is no \[\[patch\]\]"),
    ],
)
def test_a_faulty_wrong_engine_is_explained(tmp_path, text, message):
    with pytest.raises(BadInput, match=message):
        wrong_sources(wrong_engine(tmp_path, text))
