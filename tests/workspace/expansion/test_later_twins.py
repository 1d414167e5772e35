import json
import re
from random import Random

from cardwright.course.modules import find_module
from cardwright.course.stages.derive import write_stage
from cardwright.engines.spec import EngineSpec
from cardwright.workspace.expansion import twin_cards as disguise
from cardwright.workspace.expansion.twin import check_twin

LEECH = "p0:Cellar Leech"
RECIPE = {
    "vary": {"Cellar Leech": {"/attack": [1, 4]}},
    "plays": [
        {
            "setup": {
                "p0": {
                    "health": 20,
                    "board": ["Cellar Leech"],
                    "hand": ["Tracking", "Wrath"],
                    "deck": ["Cellar Leech", "Test Filler"],
                    "weapon": "Fiery War Axe",
                },
                "p1": {"secrets": ["Ice Barrier"]},
            },
            "steps": [
                {"op": "attack", "attacker": LEECH, "target": "p1:hero"},
                {"op": "play", "card": "p0:Tracking"},
                {"op": "choose", "cards": ["Cellar Leech"]},
                {"op": "play", "card": "p0:Wrath", "modes": [1], "target": LEECH},
            ],
        }
    ],
}
KNOWS_ONE_KEYWORD = """
_load_cards = load_cards
def load_cards(cards, schema):
    blank = lambda card: card["type"] == "keyword" and card["name"] not in KNOWN
    cards = [{"name": c["name"], "type": "keyword"} if blank(c) else c for c in cards]
    return _load_cards(cards, schema)
KNOWN = ("thirst", "poison", "windfury")
"""


def test_a_twin_renames_its_keyword_and_so_catches_an_engine_that_knows_it(tmp_path, monkeypatch):
    monkeypatch.setattr(disguise, "_read_recipe", lambda module: RECIPE)
    card, definition = disguise.make_twin(find_module(20), "seed").cards
    assert card["keywords"] == [definition["name"]]
    assert "thirst" not in json.dumps([card, definition])

    write_stage(20, tmp_path)
    assert check_twin(20, EngineSpec(tmp_path), "seed").message == ""
    with (tmp_path / "harness.py").open("a", encoding="utf-8") as harness:
        harness.write(KNOWS_ONE_KEYWORD)
    assert "should be Triggered(" in check_twin(20, EngineSpec(tmp_path), "seed").message


def test_each_word_of_a_twins_name_has_letters_that_no_real_word_joins():
    names = [disguise.invent_name({"type": "unit"}, Random(seed)) for seed in range(200)]
    knot = re.compile(r"[aeiou]([bdfgmvzq]x|x[zvq]|[vfq]z|qv|[zv]q)[aeiou]")
    assert all(knot.search(word) for name in names for word in name.split())
