"""The catalog says what each shorthand is short for, from the schema. The reference must agree."""

import ast

from cardwright.course.layout import SOLUTION
from cardwright.course.registry import default_game
from cardwright.course.schema import whole_schema


def meanings_in(part):
    if isinstance(part, dict):
        for name, inner in part.items():
            if isinstance(inner, dict) and "x-means" in inner:
                yield name, inner["x-means"]
            yield from meanings_in(inner)


def test_the_schema_and_the_reference_give_each_shorthand_one_meaning():
    source = (SOLUTION / "src/engine/tavern/full_set/shorthands.py").read_text(encoding="utf-8")
    (table,) = (node for node in ast.parse(source).body if isinstance(node, ast.AnnAssign))
    played = {word.split(".")[1]: means for word, means in ast.literal_eval(table.value).items()}
    assert dict(meanings_in(whole_schema(default_game()))) == played
    assert {"becomeHero", "swapWith", "rollDamage", "attackIs", "leaveAtLeast"} <= set(played)
