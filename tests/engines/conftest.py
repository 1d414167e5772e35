from contextlib import ExitStack
from itertools import count
from textwrap import dedent

import pytest

from cardwright.engines.connection import connect
from cardwright.engines.spec import EngineSpec, Limits

SMALLEST_HARNESS = """
def load_cards(cards, schema):
    return cards

def new_game(library, setup):
    return dict(setup)

def view(game):
    return game
"""


@pytest.fixture
def start(tmp_path):
    """`start(source)` connects to the smallest harness with `source` added to it."""
    numbers = count()
    with ExitStack() as engines:

        def start(source="", *, files=None, in_process=False, **limits):
            src = tmp_path / f"Zoë's engine {next(numbers)}" / "src"
            for name, text in {"harness.py": source, **(files or {})}.items():
                (src / name).parent.mkdir(parents=True, exist_ok=True)
                before = SMALLEST_HARNESS if name == "harness.py" else ""
                (src / name).write_text(before + dedent(text), encoding="utf-8")
            spec = EngineSpec(src, limits=Limits(**limits))
            engine = engines.enter_context(connect(spec, in_process))
            engine.src = src
            return engine

        yield start


@pytest.fixture
def game_of():
    return lambda engine, **setup: engine.new_game(engine.shared_library([], {}), setup)
