import subprocess
import sys
from dataclasses import replace
from textwrap import dedent

import pytest

from cardwright.course.modules import find_module
from cardwright.course.stages import imports
from cardwright.course.stages.derive import derive_text, file_owners, stage_sources, write_sources
from cardwright.course.stages.imports import tidy_imports
from cardwright.course.stages.symbols import excerpt
from cardwright.support.errors import BadInput, CannotVerify


def derived(text, stage=4, earlier=None):
    text, earlier = (each and dedent(each).lstrip("\n") for each in (text, earlier))
    return tidy_imports({"x.py": derive_text(text, stage, "engine/x.py", earlier)})["x.py"]


def code(text):
    return dedent(text).lstrip("\n")


CLASS = '''
    """A file."""

    from dataclasses import dataclass, field


    @dataclass
    class Card:
        name: str
        tags: list[str] = field(default_factory=list)  # module 09

        # Only auras need this.
        @property
        def tagged(self) -> bool:  # module 09
            return bool(self.tags)

        def shout(self) -> str:  # module 04
            return self.name.upper()  # Loudly.  # module 04

        # module 09
        def whisper(self) -> str:
            return self.name.lower()


    def last(
        card: Card,
    ) -> str:  # module 09
        return card.name
'''


def test_later_members_go_with_their_comments_decorators_and_imports():
    assert derived(CLASS) == code('''
        """A file."""

        from dataclasses import dataclass


        @dataclass
        class Card:
            name: str

            def shout(self) -> str:
                return self.name.upper()  # Loudly.
    ''')


def test_at_its_own_stage_only_the_marker_goes():
    expected = code(CLASS).replace("    # module 09\n    def", "    def")
    assert derived(CLASS, 9) == expected.replace("  # module 09", "").replace("  # module 04", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('T = {\n    "a": 1,\n    "b": 2,  # module 09\n}\n', 'T = {\n    "a": 1,\n}\n'),
        ('T = {\n    "b": f(\n        2,\n    ),  # module 09\n}\n', "T = {}\n"),
        ('T = {\n    "b": f(  # module 09\n        2,\n    ),\n}\n', "T = {}\n"),
        ('T = [\n    "é",\n    "ü",  # module 09\n]\n', 'T = [\n    "é",\n]\n'),
        ("f(\n    1,\n    b=2,  # module 09\n    **c,  # module 09\n)\n", "f(\n    1,\n)\n"),
        ("a = 1\nb = f(\n    2\n)  # module 09\n", "a = 1\n"),
        ("a = 1\nb = (\n    long  # module 09\n)\n", "a = 1\n"),
        ("a = (\n    b\n    or c  # module 09\n    or d\n)\n", "a = (\n    b\n    or d\n)\n"),
        ("def f(\n    a,\n    b=1,  # module 09\n): ...\n", "def f(\n    a,\n): ...\n"),
        (
            "if a:\n    b\nelif c:  # module 09\n    d\nelse:\n    e\n",
            "if a:\n    b\nelse:\n    e\n",
        ),
        ("if a:\n    b\nelse:  # module 09\n    e\n", "if a:\n    b\n"),
        (
            "match a:\n    case 1:  # module 09\n        b\n    case _:\n        c\n",
            "match a:\n    case _:\n        c\n",
        ),
        ("for a in b:\n    c\n    d  # module 09\n", "for a in b:\n    c\n"),
        ("def f():\n    a  # module 09\n\n    b\n", "def f():\n    b\n"),
        ('a = "# module 09"\n', 'a = "# module 09"\n'),
        ("a = 1\nb = 2  # module 99\n", "a = 1\n"),
    ],
)
def test_what_a_marker_marks(text, expected):
    assert derived(text) == expected


def test_an_emptied_type_checking_block_goes():
    text = """
        from typing import TYPE_CHECKING

        if TYPE_CHECKING:
            from engine.auras import Aura

        LIMIT = 7


        def f(aura: "Aura") -> None: ...  # module 09
    """
    assert derived(text) == "LIMIT = 7\n"
    assert derived(text, 9) == code(text).replace("  # module 09", "")


def test_a_local_of_the_same_name_does_not_keep_an_import():
    text = """
        from engine.verbs import damage


        def hurt(damage, table):
            return damage + table["damage"]


        VERBS = [damage]  # module 09
    """
    assert derived(text).startswith("def hurt")


FINAL = """
    from engine.auras import fold
    from engine.cards import Card


    class Game:
        # Derived on read.
        def attack(self, card: Card) -> int:
            return fold(card)
"""
EARLIER = """
    import math

    from engine.cards import BASE, Card


    class Game:
        def attack(self, card: Card) -> int:  # until module 09
            total = math.floor(BASE)
            total += 1  # module 08
            return total

        def attack(self, card: Card) -> int:  # until module 04
            return BASE
"""


def test_an_earlier_version_stands_in_with_its_own_imports_and_markers():
    assert derived(FINAL, 4, EARLIER) == code("""
        import math

        from engine.cards import BASE, Card


        class Game:
            def attack(self, card: Card) -> int:
                total = math.floor(BASE)
                return total
    """)
    assert "return BASE" in derived(FINAL, 3, EARLIER)
    assert "total += 1\n" in derived(FINAL, 8, EARLIER)
    assert derived(FINAL, 9, EARLIER) == code(FINAL)


def test_an_earlier_version_waits_for_its_function_to_arrive():
    final = "a = 1\n\n\ndef f():  # module 05\n    return 9\n"
    earlier = "def f():  # until module 09\n    return 5\n"
    assert "def f" not in derived(final, 4, earlier)
    assert "return 5" in derived(final, 5, earlier)


def test_merged_imports_are_in_the_order_that_ruff_wants(tmp_path):
    names = ["MAX_2", "MAX_10", "Zone", "apply", "T", *(f"a_long_name_{n}" for n in range(7))]
    uses = ", ".join([*names, "os", "Path", "jsonschema", "b", "c"])
    final = f"from engine.b import b\nfrom engine.a import {', '.join(names)}\n\ndef f(): ...\n"
    earlier = (
        "from engine import c\nimport jsonschema\nfrom pathlib import Path\nimport os\n"
        f"def f():  # until module 09\n    return {uses}\n"
    )
    text = derived(final, 4, earlier)
    write_sources({"engine/__init__.py": "", "engine/x.py": text}, tmp_path)
    options = ["--isolated", "--no-cache", "--select=I,F", "--line-length=100"]
    ruff = subprocess.run(
        [sys.executable, "-m", "ruff", "check", *options], cwd=tmp_path, capture_output=True
    )
    assert ruff.returncode == 0, text


@pytest.mark.parametrize(
    ("text", "earlier", "message"),
    [
        ("a = 1\n# module 09\n\nb = 2\n", None, "x.py:2: this marker marks nothing"),
        ("f(\n    a, b  # module 09\n)\n", None, "x.py:2: this marker marks nothing"),
        ("a = 1  # module 9\n", None, "x.py:1: '# module 9' is not quite a marker"),
        ("def f():\n    a  # module 09\n", None, r"stage 04 nothing is left under `def f\(\):`"),
        ("if a:\n    b\nelse:\n    c  # module 09\n", None, "nothing is left under `else:`"),
        ("def f(:  # module 09\n", None, "x.py:1: "),
        ("try:\n    a\nexcept E:  # module 09\n    b\n", None, "as derived for stage 04"),
        ("def f(): ...\n", "def f(): ...\n", "earlier/engine/x.py:1: `f` does not say when"),
        ("def f(): ...\n", "def g(): ...  # until module 09\n", "`g` is not in solution/src"),
    ],
)
def test_mistakes_are_explained(text, earlier, message):
    with pytest.raises(BadInput, match=message):
        derived(text, 4, earlier)


@pytest.mark.parametrize(
    ("first", "second", "extra", "message"),
    [
        (["a.py"], [], {}, "No module owns solution/src/b.py"),
        (["a.py", "b.py"], ["b.py"], {}, "b.py already belongs to module 01"),
        (["a.py", "b.py"], ["c.py"], {}, "lists c.py, which is not in solution/src"),
        (["a.py"], ["b.py"], {"earlier/c.py": ""}, "earlier/c.py has no file"),
    ],
)
def test_every_file_has_one_owner(tmp_path, first, second, extra, message):
    write_sources({"src/a.py": "", "src/b.py": "", "src/__pycache__/a.pyc": "", **extra}, tmp_path)
    modules = [
        replace(find_module(1), reference_files=first),
        replace(find_module(2), reference_files=second),
    ]
    with pytest.raises(BadInput, match=message):
        file_owners(tmp_path, modules)


def test_a_stage_takes_one_run_of_ruff_and_a_quotation_takes_none(monkeypatch):
    runs, run = [], subprocess.run
    monkeypatch.setattr(imports, "_tidied", {})
    monkeypatch.setattr(subprocess, "run", lambda *a, **k: runs.append(a) or run(*a, **k))
    assert excerpt(4, "engine/kernel/game.py::Game.emit").startswith("def emit")
    assert runs == []
    assert stage_sources(4) == stage_sources(4)
    assert len(runs) == 1


def test_a_ruff_that_fails_is_reported(monkeypatch):
    monkeypatch.setattr(imports, "_SETTINGS", "no-such-setting = 1")
    with pytest.raises(CannotVerify, match="ruff, which tidies"):
        tidy_imports({"x.py": "import this_was_never_tidied\n"})
