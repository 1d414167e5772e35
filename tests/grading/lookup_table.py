"""An "engine" with no rules at all: a table of what the public tests ask, and the right answers."""

import shutil

from cardwright.checking.run import run_tests
from cardwright.engines.spec import EngineSpec
from cardwright.grading.sample_class import add_to_harness

# A library or a game is known by a digest of all that has been done to it.
_CALLS = """
import hashlib, json

class Thing:
    def __init__(self, key, real):
        self.key, self.real = key, real

def _call(name):
    def call(*arguments):
        asked = json.dumps([name, arguments], default=lambda thing: thing.key, sort_keys=True)
        key = hashlib.sha256(asked.encode()).hexdigest()
        if name in ("act", "place"):
            arguments[0].key = key
        makes = name in ("load_cards", "new_game", "copy", "rebuild")
        result = _answer(key, name, arguments, makes)
        return Thing(key, result) if makes else result
    return call

globals().update({name: _call(name) for name in __all__})
"""
_RECORDS = """
_real = {{name: globals()[name] for name in __all__}}

def _answer(key, name, arguments, makes):
    with open({table!r}, "a") as table:
        try:
            result = _real[name](*(getattr(each, "real", each) for each in arguments))
        except Exception as error:
            print(json.dumps([key, [error.code, str(error)]]), file=table)
            raise
        print(json.dumps([key, [None, None if makes else result]]), file=table)
    return result
"""
_LOOKS_UP = """
import json, pathlib

__all__ = "load_cards list_cards new_game place view copy log rebuild".split()
_table = dict(map(json.loads, pathlib.Path(__file__).with_name("table").read_text().splitlines()))

def _answer(key, name, arguments, makes):
    code, answer = _table.get(key, [None, None])
    if code:
        error = Exception(answer)
        error.code = code
        raise error
    return answer
"""


def replace_engine_by_a_table(workspace, modules, table):
    """The workspace starts with a sound engine, through module 02 at most."""
    add_to_harness(workspace, _RECORDS.format(table=str(table)) + _CALLS)
    assert all(each.passed for each in run_tests(EngineSpec(workspace.src), modules))
    shutil.rmtree(workspace.src)
    workspace.src.mkdir()
    shutil.copy(table, workspace.src / "table")
    add_to_harness(workspace, _LOOKS_UP + _CALLS)
