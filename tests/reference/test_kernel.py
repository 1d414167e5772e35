"""The kernel's own promises: it knows no game, loses no argument and replaces no rule unasked."""

import json
import re
from importlib import import_module

import pytest

from cardwright.course.layout import SOLUTION
from cardwright.testing import minion

GAME_WORDS = re.compile("tribe|hero|discount|minion|weapon|secret|tavern|heist", re.IGNORECASE)


@pytest.fixture
def kernel(harness):
    return lambda name: import_module(f"engine.kernel.{name}")


@pytest.fixture
def rules(kernel):
    return kernel("ruleset").Ruleset


def tavern_game(harness, *cards):
    library = harness.load_cards(list(cards), {})
    seat = {"deck": [], "shuffle": False, "draw": 0, "mana": 9, "health": 30, "armor": 0}
    return library, harness.new_game(library, {"seed": 1, "rolls": [], "players": [seat, seat]})


def test_the_kernel_has_no_word_of_any_game():
    files = sorted((SOLUTION / "src/engine/kernel").rglob("*.py"))
    found = {file.name: GAME_WORDS.findall(file.read_text(encoding="utf-8")) for file in files}
    assert "state.py" in found
    assert {name: words for name, words in found.items() if words} == {}


def test_a_frame_keeps_its_arguments_through_a_save(harness, kernel):
    library, game = tavern_game(harness)
    frames, health = kernel("frames"), import_module("engine.tavern.health")
    question = kernel("open_choice").Choice(0, (0,), 0, 1)
    then = frames.frame(health.deal_damage, 0, 1, 5)
    game.push(frames.frame(kernel("choices").ask, question, then))
    frames.resolve(game)
    loaded = harness.load(library, json.loads(json.dumps(harness.save(game))))
    assert harness.act(loaded, {"action": "choose", "player": 0, "cards": []}) is None
    assert harness.view(loaded)["players"][1]["hero"]["health"] == 25


def test_nothing_may_be_defined_twice(kernel, rules):
    drawn, choose = kernel("decks").Drawn, kernel("choices").Choose
    for table, message in [
        (rules(words={"effect.draw": print}), "The word effect.draw is defined twice"),
        (rules(commands={"choose": choose}), "The command choose is defined twice"),
        (rules(events=(drawn,)), "The event Drawn is defined twice"),
        (rules(in_play=print), "`in_play` is defined twice"),
    ]:
        with pytest.raises(ValueError, match=message):
            table | rules() | table


def test_an_extension_is_built_on_the_word_before_it(rules):
    def adding(suffix):
        return rules(extensions={"a": lambda word: lambda read, it: word(read, it) + suffix})

    base = rules(words={"a": lambda read, it: it})
    assert (base | adding("b") | (adding("c") | rules())).words["a"](None, "a") == "abc"
    assert base.words["a"](None, "a") == "a"
    with pytest.raises(ValueError, match="The word a is extended before it is defined"):
        rules() | adding("b")


@pytest.mark.parametrize(
    ("file", "word", "argument"),
    [
        ("state_changes", "effect.damage", {"to": "self", "amount": 1}),
        ("card_creation", "effect.draw", {"count": 1}),
    ],
)
def test_the_full_set_leaves_a_plain_effect_to_the_word_that_it_extends(
    rules, file, word, argument
):
    full_set = import_module(f"engine.tavern.full_set.{file}").RULES
    lessons = dict.fromkeys(full_set.extensions, lambda read, it: "the lesson's")
    combined = rules(words=lessons) | full_set
    assert combined.words[word](None, argument) == "the lesson's"


def test_a_rebuilt_game_explains_a_granted_discount(harness):
    aura = {"to": {"each": {"zone": "hand"}}, "cost": {"less": 1}}
    card = minion("Haggler", cost=2, battlecry=[{"grant": {"to": "self", "auras": [aura]}}])
    library, game = tavern_game(harness, card)
    where = {"name": "Haggler", "player": 0, "zone": "hand"}
    played, _ = harness.place(game, where), harness.place(game, where)
    harness.act(game, {"action": "play", "player": 0, "card": played})
    [cost] = harness.explain(harness.rebuild(library, json.loads(json.dumps(harness.log(game)))))
    assert [(each["kind"], each["value"]) for each in cost["contributions"]] == [("discount", 1)]
