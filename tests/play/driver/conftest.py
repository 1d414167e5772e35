import shutil
from contextlib import ExitStack
from textwrap import dedent

import pytest

from cardwright.course.card_sets import read_course_cards
from cardwright.course.levels import level_of
from cardwright.course.modules import card_files
from cardwright.engines.connection import connect
from cardwright.engines.spec import REFERENCE, EngineSpec
from cardwright.play.driver.session import Session


def _session(engine, module):
    engine.begin_test()
    return Session(engine, level_of(module), read_course_cards(card_files(module)))


@pytest.fixture(scope="module")
def reference():
    with connect(REFERENCE) as engine:
        yield engine


@pytest.fixture
def session(reference):
    """`session(4)` sees the whole reference as a test of module 04 does."""
    return lambda module: _session(reference, module)


@pytest.fixture
def altered(tmp_path):
    """Like `session`, with some calls redefined. `real` is the reference's harness."""
    with ExitStack() as engines:

        def altered(module, source):
            src = shutil.copytree(REFERENCE.src, tmp_path / "src")
            (src / "harness.py").rename(src / "real.py")
            harness = f"import real\nfrom real import *\n{dedent(source)}"
            (src / "harness.py").write_text(harness, encoding="utf-8")
            engine = engines.enter_context(connect(EngineSpec(src), in_process=True))
            return _session(engine, module)

        yield altered
