"""A learner's own words: in every game, of every kind, and with each mistake explained."""

import json
import re
from dataclasses import replace
from string import Template

import pytest

from cardwright.course.layout import GAMES, ROOT
from cardwright.course.levels import level_of
from cardwright.course.registry import course_games
from cardwright.course.templates import log_messages
from cardwright.documents.validation import Scope, validate_files
from cardwright.documents.words.folder import language_of_workspace
from cardwright.play.rules_text import reference_texts


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def keys(required, **properties):
    return {"type": "object", "properties": properties, "required": required.split()}


def word(name, kind, text, schema=None, **more):
    file = {"word": name, "kind": kind, "description": "It does.", "text": text, **more}
    return file | ({} if schema is None else {"schema": schema})


DRAIN = word(
    "drain",
    "effect",
    "drain {amount} from {to}",
    keys("to amount", to=ref("selector"), amount=ref("value")),
)
DRAW = {"draw": {"count": 1}}
# A game's key, a card that only has effects, and one that stays in play.
FRAMES = {
    "tavern": ({}, {"type": "spell"}, {"type": "minion", "attack": 1, "health": 1}),
    "stack": ({"game": "stack"}, {"type": "ritual"}, {"type": "relic"}),
    "heist": ({"game": "heist"}, {"type": "program"}, {"type": "unit", "power": 1}),
}


@pytest.fixture
def check(tmp_path):
    """Validates some word files, and a card if there is one. Gives its text, or the problems."""

    def run(words, card=None, module=None):
        files = {f"src/words/{at}/{each['word']}.json": each for at, each in enumerate(words)}
        files |= {"cards/card.json": {"name": "Mine", "cost": 1, **card}} if card else {}
        for path, file in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(json.dumps(file, indent=1), encoding="utf-8")
        with language_of_workspace(tmp_path):
            result = validate_files([tmp_path], lambda _: Scope(module))
            said = [each.describe() for each in result.problems]
            return "\n".join(said or reference_texts([each.value for each in result.valid_cards]))

    return run


@pytest.mark.parametrize("game", FRAMES)
def test_each_kind_of_word_is_valid_and_is_said(check, game):
    marker, spell, stays = FRAMES[game]
    words = [
        word("twice", "effect", "twice over, {twice}", {"type": "array", "items": ref("effect")}),
        word("mark", "effect", "mark {mark}", ref("selector")),
        word("cheap", "filter", "costing {cheap} or less", {"type": "integer"}),
        word("marksOn", "value", "the marks on {marksOn}", ref("selector")),
        word("lucky", "condition", "{lucky} is a lucky number", ref("value")),
        word("marked", "pattern", "whenever {marked} is marked", ref("filter")),
        word("dawn", "pattern", "at dawn"),
    ]
    words = [each | marker for each in words]
    cheap = {"each": {"side": "enemy", "cheap": 2}}
    draw = {"draw": {"count": {"marksOn": cheap}}}
    effects = [{"if": {"condition": {"lucky": 7}, "then": [{"twice": [{"mark": cheap}, draw]}]}}]
    assert re.fullmatch(
        r"If 7 is a lucky number, twice over, mark .*enem.* costing 2 or less.* "
        r"draw .*the marks on .*enem.* costing 2 or less\.",
        check(words, marker | spell | {"effects": effects}),
    )
    triggers = [
        {"on": {"marked": {"cheap": 1}}, "effects": [{"mark": "subject"}]},
        {"on": "dawn", "effects": [DRAW]},
    ]
    assert re.fullmatch(
        r"Whenever an? [a-z, ]+ costing 1 or less is marked, mark [a-z ]+\. At dawn, draw a card\.",
        check(words, marker | stays | {"triggers": triggers}),
    )


@pytest.mark.parametrize("game", course_games(), ids=lambda game: game.name)
def test_the_example_of_new_word_is_valid(tmp_path, game):
    names = {"word": "sap", "words": "sap", "slug": "sap", "Card": "Sap It", "Event": "SapUsed"}
    for name, folder in (("word", "src/words"), ("card", "cards"), ("scenario", "tests")):
        text = (GAMES / game.name / "new_word" / f"{name}.json").read_text(encoding="utf-8")
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "sap.json").write_text(Template(text).safe_substitute(names), "utf-8")
    with language_of_workspace(tmp_path):
        result = validate_files([tmp_path], lambda _: Scope())
        assert (result.problems, result.kinds) == ([], {"word": 1, "card": 1, "scenario": 1})
        assert reference_texts([result.valid_cards[0].value])[0].startswith("Sap 3 ")


def test_the_manuals_examples_are_sound(check):
    page = (ROOT / "docs/reference/words.md").read_text(encoding="utf-8")
    drain, phrases = map(json.loads, re.findall(r"```json\n(.*?)```", page, re.DOTALL))
    drain["schema"]["properties"] |= {"times": {"type": "integer"}, "armorToo": {"type": "boolean"}}
    rows = re.findall(r"^\| (\w+) \| `(.+?)` \| (?:`(.+?)`|none) \| `(.+?)` \|$", page, re.M)
    words = [drain | {"text": phrases}]
    for kind, use, schema, text in rows:
        words.append(word(re.search(r"\w+", use)[0], kind, text, json.loads(schema or "null")))
    assert len(words) == 6
    aim = {"to": "enemyHero", "amount": "deckSize"}
    effects = [{"drain": aim | more} for more in ({"armorToo": True}, {"times": 2}, {})]
    start = "Drain the number of cards in your deck Health"
    assert check(words, {"type": "spell", "effects": effects}) == (
        f"{start} or Armor from the enemy hero. {start} from the enemy hero, 2 times. "
        f"{start} from the enemy hero."
    )


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"word": "freeze"}, 'its own effect "freeze", in module 16'),
        ({"word": "swap"}, 'its own effect "swap", in the full set'),
        ({"word": "drain life"}, "cannot be a word"),
        ({"kind": "efect"}, 'Did you mean "effect"?'),
        ({"game": "stak"}, 'Did you mean "stack"?'),
        ({"format": 2}, "Upgrade cardwright"),
        ({"schema": None}, 'has no "schema"'),
        ({"schema": {"type": "int"}}, '"integer"'),
        ({"schema": {"oneOf": [{}]}}, 'Write "anyOf"'),
        ({"schema": ref("selectr")}, '"#/$defs/selector"'),
        ({"schema": {"$ref": "other.json"}}, "not one of the card schema's definitions"),
        ({"schema": keys("too", to={})}, 'is not among the "properties"'),
        ({"text": "drain {amout} from {to}"}, 'Did you mean "amount"?'),
        ({"text": "drain {to}"}, "Put {amount} in the text"),
        ({"schema": {"type": "boolean"}, "text": "drain"}, '{"when": {"drain": true}, "say"'),
        ({"schema": ref("effects")}, '"type": "array"'),
        (
            {"schema": keys("to", to=ref("selector"), amount=ref("value"))},
            'square brackets: "[, and {amount}]"',
        ),
        ({"schema": keys("to amount", to=ref("selector"), amount={})}, "cannot be put into words"),
        ({"events": {"Died": []}}, "its own event Died, in module 07"),
        ({"events": {"drained": []}}, "cannot name an event"),
        ({"events": {"Drained": ["event"]}}, "cannot be a field"),
    ],
)
def test_a_mistake_in_a_word_is_explained_and_its_card_points_there(check, changes, said):
    broken = {key: value for key, value in (DRAIN | changes).items() if value is not None}
    use = {broken["word"]: {"whom": "enemyHero"}}
    problems = check([broken], {"type": "spell", "effects": [use]})
    assert re.search(rf"words.*\.json:\d+: .*\n?.*{re.escape(said)}", problems), problems
    assert ".json, which has a problem" in problems


def test_no_key_goes_unsaid_and_nested_effects_are_bracketed(check):
    effects = {"type": "array", "items": ref("effect")}
    schema = keys("win", win=effects, lose=effects)
    bet = {"bet": {"win": [{"bet": {"win": [DRAW]}}], "lose": [{"gainArmor": {"amount": 2}}]}}
    for text in (
        "bet: on a win, {win}[; on a loss, {lose}]",
        ["bet: on a win, {win}", "bet: on a win, {win}; on a loss, {lose}"],
    ):
        said = check([word("bet", "effect", text, schema)], {"type": "spell", "effects": [bet]})
        assert said == "Bet: on a win, (bet: on a win, draw a card); on a loss, gain 2 Armor."
    apart = word("bet", "effect", ["win {win}", "lose {lose}"], schema)
    assert 'a card with {"win": ..., "lose": ...} does' in check([apart])


def test_each_value_of_a_key_may_have_a_phrase_or_fill_a_hole(check):
    phrases = [{"when": {"row": "back"}, "say": "in the rear"}, "in the {row} row"]
    row = word("row", "filter", phrases, {"enum": ["front", "back"]})
    for value, said in (("back", "in the rear"), ("front", "in the front row")):
        effects = [{"destroy": {"to": {"each": {"type": "minion", "row": value}}}}]
        assert check([row], {"type": "spell", "effects": effects}) == f"Destroy all minions {said}."


def test_the_action_log_is_given_a_message_for_an_own_event():
    events = (("ArmorStolen", ("player",)),)
    assert log_messages(replace(level_of(24), events=events))["ArmorStolen"] == "Armor stolen."
    assert log_messages(replace(level_of(12), events=events)) == {}


def test_two_words_must_not_disagree(check):
    assert "is also defined in" in check([DRAIN, DRAIN])
    one, other = DRAIN | {"events": {"Sapped": ["id"]}}, DRAIN | {"events": {"Sapped": ["amount"]}}
    assert "gives the event Sapped other fields" in check([one, other | {"word": "sap"}])


def test_a_card_is_still_checked_inside_and_around_the_word(check):
    def spell(**drain):
        return {"type": "spell", "effects": [{"drain": {"to": "enemyHero", "amount": 1} | drain}]}

    assert 'The card has no "target"' in check([DRAIN], spell(to="chosen"))
    assert "Write 2, with no quotes" in check([DRAIN], spell(amount="2"))
    assert 'add "binds": ["it"]' in check([DRAIN], spell(to="it"))
    assert check([DRAIN | {"binds": ["it"]}], spell(to="it")) == "Drain 1 from it."


def test_a_pattern_binds_for_its_whole_trigger(check):
    drained = word("drained", "pattern", "whenever {drained} is drained", ref("filter"))
    trigger = {"on": {"drained": {}}, "effects": [{"gainArmor": {"amount": "thatMuch"}}]}
    card = FRAMES["tavern"][2] | {"triggers": [trigger]}
    assert "means nothing when the trigger is on" in check([drained], card)
    assert check([drained | {"binds": ["thatMuch"]}], card).endswith("that much Armor.")


def test_a_word_waits_for_all_that_it_takes(check):
    unless = word("unless", "effect", "stop if {unless}", ref("condition"))
    card = {"type": "spell", "effects": [{"unless": {"exists": {}}}]}
    assert '"unless" arrives in module 10' in check([unless], card, module=9)
    assert check([unless], card, module=10).startswith("Stop if")


def test_an_unknown_effect_is_offered_as_a_new_word(check):
    said = check([], {"type": "spell", "effects": [{"bamboozle": {}}]})
    assert "`cardwright new word bamboozle`" in said
    assert "Delete it" not in said
