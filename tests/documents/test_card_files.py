import json
import random
import shutil
import subprocess
import sys
import unicodedata

import pytest

from cardwright.course.card_sets import read_course_cards
from cardwright.course.catalog import handed_out_cards
from cardwright.course.layout import COURSE
from cardwright.course.levels import FULL_SET, level_of
from cardwright.course.modules import all_modules
from cardwright.documents.cards import read_cards
from cardwright.documents.problems import BadFiles

MINION = {"name": "Sparring Dummy", "type": "minion", "cost": 2, "attack": 1, "health": 3}
DRAW = {"draw": {"count": 1}}


def spell(*effects, **keys):
    return {"name": "Practice Spell", "type": "spell", "cost": 1, "effects": list(effects), **keys}


def hit(to="enemyHero", amount=1):
    return {"damage": {"to": to, "amount": amount}}


def on_damage(*effects):
    return {"triggers": [{"on": "selfDamaged", "effects": list(effects)}]}


def save(folder, card, name="card.json"):
    (folder / name).write_text(json.dumps(card, indent=2, ensure_ascii=False), encoding="utf-8")
    return folder / name


def problems_in(path, module=FULL_SET):
    with pytest.raises(BadFiles) as caught:
        read_cards([path], level_of(module or FULL_SET))
    return caught.value.problems


# card, module, what is on the line that is blamed, cause, fix
MISTAKES = [
    (MINION | {"cost": "2"}, 1, '"cost"', 'whole number, not "2"', "Write 2, with no quotes."),
    (MINION | {"cost": 2.0}, 1, '"cost"', "whole number, not 2.0", "Write 2."),
    (MINION | {"cost": True}, 1, '"cost"', "whole number, not true", "a whole number"),
    (MINION | {"cost": None}, 1, '"cost"', "whole number, not null", "Give it a value"),
    (MINION | {"health": 0}, 1, '"health"', "too low", "1 or more"),
    (MINION | {"name": ""}, 1, '"name"', "is empty", "Fill it in"),
    (MINION | {"name": "A\u00a0Dummy "}, 1, '"name"', "\\u00a0", 'Write "A Dummy".'),
    (MINION | {"type": "Minion"}, 1, '"type"', 'cannot be "Minion"', 'mean "minion"?'),
    (MINION | {"flavour": "x"}, 1, '"flavour"', "not a key of a card", 'mean "flavor"?'),
    (MINION | {"tribe": "Beast"}, 2, '"tribe"', 'cannot be "Beast"', 'mean "beast"?'),
    (MINION | {"tribe": "beast"}, 1, '"tribe"', "arrives in module 02", "until module 02"),
    (MINION | {"Tribe": "beast"}, 1, '"Tribe"', "not a key", '"tribe", which arrives in module 02'),
    (MINION | {"effects": [{"x": 1}]}, 4, '"effects"', "not belong on a minion", "What a spell"),
    (MINION | {"taunt": True}, 7, '"taunt"', "not a key", "one of the keyword words"),
    (MINION | {"keywords": "taunt"}, 7, '"keywords"', "must be a list", "[ and ]"),
    (MINION | {"keywords": ["charge"]}, 7, '"charge"', "arrives in module 12", "until module 12"),
    (MINION | {"target": {}}, 5, '"target"', 'needs "battlecry"', "arrives in module 11"),
    ({"name": "A", "type": "minion", "cost": 1, "attack": 1}, 1, "{", 'no "health"', "printed"),
    (
        {"name": "A", "type": "minion", "cost": 1, "attack": 1, "helth": 1},
        *(1, '"helth"', "not a key", 'mean "health"?'),
    ),
    (spell(DRAW, attack=1), 4, '"attack"', "does not belong on a spell", 'change "type"'),
    (spell(), 4, '"effects"', "too few entries", "at least 1"),
    (spell({}), 4, "{}", "says nothing", '"gainArmor"'),
    (spell("draw"), 4, '"draw"', "always the key", 'Write {"draw": {"count": ...}}.'),
    (spell({"type": "draw", "count": 1}), 4, "{", "always the key", '{"draw": {"count": ...}}'),
    (spell({"draw": 2}), 4, '"draw"', "must be an object, not 2", 'Write {"count": ...}.'),
    (spell({"draw": {"amount": 1}}), 4, '"amount"', 'key of "draw"', 'mean "count"?'),
    (spell({"gain_armor": {"amount": 1}}), 4, "gain_armor", "not a key", 'mean "gainArmor"?'),
    (spell({"gain_attack": {}}), 8, "gain_attack", "not a key", 'mean "gainAttack"?'),
    (spell({"gainAttack": {}}), 4, "gainAttack", "arrives in module 08", "until module 08"),
    (spell(hit() | DRAW), 4, '"draw"', '"damage" and "draw" are in one object', "its own { }"),
    (spell(hit(amount="2")), 4, '"amount"', 'whole number, not "2"', "Write 2, with no quotes."),
    (spell(hit(amount=2.0)), None, '"amount"', "whole number, not 2.0", "Write 2."),
    (spell(hit(amount=-1)), None, '"amount"', "too low", "0 or more"),
    (spell(hit(amount="Remembered")), None, '"amount"', "cannot be", 'mean "remembered"?'),
    (spell(hit(amount={"count": {}})), 4, '"count"', "arrives in module 10", "until module 10"),
    (spell(hit("enemy_hero")), 4, '"to"', 'cannot be "enemy_hero"', 'mean "enemyHero"?'),
    (spell(hit("chosen")), 4, '"to"', '"chosen" arrives in module 05', "until module 05"),
    (spell(hit("chosen")), 5, '"to"', 'no "target"', 'Add "target": {}'),
    (spell(hit("self")), 6, '"to"', "does nothing with a spell", '"friendlyHero"'),
    (spell(hit("it")), None, '"to"', 'of a "forEach"', "Move it"),
    (spell({"forEach": {"of": "it", "effects": [DRAW]}}), None, '"of"', '"forEach"', "Move it"),
    (spell({"summon": {"card": "Watch recruit"}}), 4, '"card"', "No card", '"Watch Recruit"?'),
    (spell({"summon": {"card": "Mind Blast"}}), 4, '"card"', "is a spell", "Name a minion."),
    (
        MINION | {"target": {}, "battlecry": [DRAW]} | on_damage(hit("chosen")),
        *(None, '"to"', 'Nothing is chosen for "triggers"', "another selector"),
    ),
    (
        MINION | {"auras": [{"to": "self", "spellDamage": 1}]},
        *(None, "spellDamage", "does nothing with a minion", '"friendlyHero"'),
    ),
    (
        MINION | {"auras": [{"to": {"random": {}}, "attack": 1}]},
        *(None, '"to"', 'cannot use "random"', "Any selector but"),
    ),
    ([MINION], 1, "[", "holds a list", "a file of its own"),
    ({"cards": [MINION]}, 1, "{", "holds a list", "a file of its own"),
    ({"scenarios": []}, 1, "{", "is a scenario file", "tests/"),
    ("Wisp", 1, "Wisp", 'must be an object, not "Wisp"', '{"name": ..., "type": ...'),
]


@pytest.mark.parametrize(
    ("card", "module", "line", "cause", "fix"), MISTAKES, ids=[each[3] for each in MISTAKES]
)
def test_one_mistake_gets_one_problem_on_its_line(tmp_path, card, module, line, cause, fix):
    file = save(tmp_path, card)
    [problem] = problems_in(file, module)
    assert line in file.read_text(encoding="utf-8").split("\n")[problem.line - 1]
    assert cause in problem.cause
    assert fix in problem.fix


def test_slips_and_wrong_words_are_reported_together(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.json").write_text(
        '{\n"name": "A", // mine\n"type": "minion",\n"cost": "2",\n"Attack": 1,\n"health": 1,\n}',
        encoding="utf-8",
    )
    with pytest.raises(BadFiles) as caught:
        read_cards([tmp_path], level_of(1))
    assert str(caught.value).splitlines() == [
        "a.json:2: JSON has no comments.",
        "    Delete the comment.",
        'a.json:4: "cost" must be a whole number, not "2".',
        "    Write 2, with no quotes.",
        'a.json:5: "Attack" is not a key of a card.',
        '    Did you mean "attack"?',
        "a.json:6: There is a trailing comma before the closing }.",
        "    Delete the comma.",
    ]


def test_the_engine_gets_the_card_without_the_files_own_keys(tmp_path):
    save(tmp_path, {"$schema": "../course/card.schema.json", "format": 1, **MINION})
    assert read_cards([tmp_path], level_of(1)) == [MINION]


@pytest.mark.parametrize("name", ["Tinker \U0001f468\u200d\U0001f52c", "\U0001fae8", "火球", "a/b"])
def test_a_name_may_be_in_any_script(tmp_path, name):
    assert read_cards([save(tmp_path, MINION | {"name": name})], level_of(1))[0]["name"] == name


def test_a_name_in_two_files_is_reported_in_both_however_its_accents_are_written(tmp_path):
    save(tmp_path, MINION | {"name": "Zoë"}, "a.json")
    save(tmp_path, MINION | {"name": unicodedata.normalize("NFD", "Zoë")}, "b.json")
    first, second = problems_in(tmp_path)
    assert (first.path.name, second.path.name) == ("a.json", "b.json")
    assert first.cause.endswith("b.json:2.")
    assert second.cause.endswith("a.json:2.")


def test_a_course_cards_name_is_taken_once_that_card_is_handed_out(tmp_path):
    save(tmp_path, MINION | {"name": "Mind Blast"})
    assert len(read_cards([tmp_path], level_of(3))) == 1
    [problem] = problems_in(tmp_path, 4)
    assert problem.cause == 'The name "Mind Blast" is taken by course/cards/mind-blast.json.'


def test_only_the_copy_in_course_cards_may_repeat_a_course_card(tmp_path):
    for folder in ("course/cards", "cards"):
        (tmp_path / folder).mkdir(parents=True)
        shutil.copy(COURSE / "cards" / "test-filler.json", tmp_path / folder)
    assert [each.path.parent for each in problems_in(tmp_path)] == [tmp_path / "cards"]


def test_a_card_may_summon_a_token_from_another_file(tmp_path):
    cards = [spell({"summon": {"card": "Sparring Dummy"}}), MINION | {"token": True}]
    for index, card in enumerate(cards):
        save(tmp_path, card, f"{index}.json")
    assert read_cards([tmp_path], level_of(4)) == cards


@pytest.mark.parametrize("module", all_modules(), ids=lambda module: module.label)
def test_a_modules_cards_and_answer_are_valid_at_that_module(module):
    files = [file for stage in module.stages for file in stage.card_files]
    files += module.drop.answer_files
    assert read_cards(files, level_of(module.number)) == read_course_cards(files)


def test_any_value_in_any_place_gets_a_verdict_and_never_a_crash(tmp_path):
    rng, refused = random.Random(1), 0
    odd = [None, True, 1.5, -1, "", "chosen", "it", [], [[]], [1, 1], {}, {"each": 1}, DRAW]
    for card in list(handed_out_cards(level_of(FULL_SET)).values())[:80]:
        card = parent = json.loads(json.dumps(card))
        key = list(card)[-1]
        while isinstance(parent[key], dict | list) and parent[key] and rng.random() < 0.8:
            parent = parent[key]
            key = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        card["name"] = "Odd"
        parent[key] = rng.choice(odd)
        try:
            assert read_cards(
                [save(tmp_path, card)], level_of(rng.choice([FULL_SET, FULL_SET, 4]))
            ) == [card]
        except BadFiles as error:
            assert all(each.cause and each.fix for each in error.problems)
            refused += 1
    assert refused > 50


def test_reading_the_courses_own_cards_does_not_import_jsonschema():
    program = (
        "import sys; from cardwright.course.card_sets import read_course_cards as read;"
        "from cardwright.course.layout import COURSE;"
        "print(len(read([COURSE / 'cards'])) > 0, 'jsonschema' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8")
    assert done.stdout.split() == ["True", "False"], done.stderr
