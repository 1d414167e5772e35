"""Judges a learner's test function by the known-wrong engines that it catches.

This runs the learner's code in this process, so it is for plain `pytest` and never for a stage.
"""

from collections.abc import Callable
from inspect import signature
from pathlib import Path
from runpy import run_path
from tempfile import TemporaryDirectory
from typing import Any

import pytest

from cardwright.course.card_sets import read_course_cards
from cardwright.course.levels import level_of
from cardwright.course.modules import card_files
from cardwright.course.stages.wrong import write_wrong_engine, wrong_engines
from cardwright.engines.connection import connect
from cardwright.engines.spec import REFERENCE, EngineSpec
from cardwright.play.driver.session import Session
from cardwright.support.files import shown_path
from cardwright.support.text import one_of

_FIXTURES = ("game", "new_game", "load_cards")


def faults_of_test(file: Path, name: str, module: int, pattern: str) -> list[str]:
    """Nothing if it passes on the reference, and fails on each of `wrong/PATTERN.toml`."""
    alone = f"pytest {shown_path(file)}::{name} --engine-reference"
    try:
        test = run_path(str(file)).get(name)
    except Exception as error:
        return [f"{shown_path(file)} does not load. {type(error).__name__}: {error}"]
    if not callable(test):
        return [f"{shown_path(file)} has no {name}. Keep each test's name."]
    if unknown := [each for each in signature(test).parameters if each not in _FIXTURES]:
        return [f"{name} takes `{unknown[0]}`. It may take only {one_of(_FIXTURES)}."]
    if not _passes(test, REFERENCE, module):
        return [f"{name} fails on a correct engine. To see how:", alone]
    faults = []
    for wrong in wrong_engines(module, pattern):
        with TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True) as scratch:
            write_wrong_engine(wrong, src := Path(scratch) / "src")
            if _passes(test, EngineSpec(src), module):
                faults.append(f"{name} passes on an engine that {wrong.title}. {wrong.hint}")
    return faults


def _passes(test: Callable[..., object], spec: EngineSpec, module: int) -> bool:
    with connect(spec) as engine:
        engine.begin_test()
        session = Session(engine, level_of(module), read_course_cards(card_files(module)))
        fixtures: dict[str, Any] = {
            "game": session.new_game(),
            "new_game": lambda *args, game=None, **keys: session.new_game(*args, **keys),
            "load_cards": lambda *args, game=None, **keys: session.load_cards(*args, **keys),
        }
        try:
            test(**{each: fixtures[each] for each in signature(test).parameters})
        except (Exception, pytest.fail.Exception):
            return False
    return True
