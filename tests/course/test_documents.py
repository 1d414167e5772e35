"""The rulebook, the contract, the schema and the catalog, as each module hands them out."""

import json
import re

import pytest
from jsonschema import Draft202012Validator

from cardwright.course.catalog import catalog, handed_out_cards, whole_catalog
from cardwright.course.documents import staged_documents
from cardwright.course.layout import COURSE
from cardwright.course.levels import level_of
from cardwright.course.modules import all_modules, modules_of
from cardwright.course.registry import default_game
from cardwright.course.rulebook import Rule, rules
from cardwright.course.schema import whole_schema, words_in
from cardwright.course.vocabulary import groups

each_module = pytest.mark.parametrize("module", all_modules(), ids=lambda module: module.label)


def test_a_rule_knows_its_module_and_its_first_sentence():
    assert rules()["effects.heal-cap"].module == 4
    assert Rule("a.b", 1, "It stops, e.g. at 30. `heal` says so.").brief == "It stops, e.g. at 30."


@each_module
def test_a_module_gets_its_own_sections_and_rules_and_no_later_ones(module):
    documents = staged_documents(module.number)
    for name in ("rulebook.md", "harness-contract.md"):
        assert re.findall(r"^## (\d\d) ", documents[name], re.MULTILINE)[-1] == module.label
    listed = re.findall(r"^\| `(\S+\.\S+)` \|", documents["rulebook.md"], re.MULTILINE)
    assert listed == [rule.id for rule in rules().values() if rule.module <= module.number]


@each_module
def test_the_staged_schema_is_whole_and_holds_nothing_later(module):
    text = staged_documents(module.number)[module.game.cards.schema]
    schema = json.loads(text)
    Draft202012Validator.check_schema(schema)
    assert set(re.findall(r'"#/\$defs/(\w+)"', text)) <= set(schema["$defs"])
    assert max(map(int, re.findall(r'"x-module": (\d+)', text)), default=1) <= module.number
    assert Draft202012Validator(schema).is_valid(
        json.loads(module.drop.answer_files[0].read_bytes())
    )


def test_editors_are_offered_an_effects_required_keys():
    schema = json.loads(staged_documents(4)["card.schema.json"])
    [snippet] = schema["$defs"]["effect"]["properties"]["damage"]["defaultSnippets"]
    assert snippet["body"] == {"to": "^$1", "amount": "^$2"}


def test_words_are_qualified_by_their_group():
    to = {"each": {"type": "minion", "tribe": "beast"}}
    card = {"type": "spell", "effects": [{"damage": {"to": to, "amount": 1}}, {"nonsense": 1}]}
    assert words_in(card) == {
        *("card.type", "card.type.spell", "card.effects"),
        *("effect.damage", "effect.damage.to", "effect.damage.amount"),
        *("selector.each", "filter.type", "filter.type.minion", "filter.tribe"),
    }


def test_the_committed_catalog_is_current():
    stale = "Run `cardwright verify-course --only cards --write`."
    assert (COURSE / "catalog.md").read_text(encoding="utf-8") == whole_catalog(default_game()), (
        stale
    )


@each_module
def test_the_catalog_has_every_word_so_far_working_links_and_no_answer(module):
    page = catalog(level_of(module.number))
    words = [word for group in groups(whole_schema(module.game)).values() for word in group.parts]
    so_far = [word.spelling for word in words if word.module <= module.number]
    assert re.findall(r"^### `(\w+)`", page, re.MULTILINE) == so_far
    assert all(f"\n## {name.capitalize()}\n" in page for name in re.findall(r"\(#(\w+)\)", page))
    handed_out = {
        file.relative_to(COURSE).as_posix() for file in handed_out_cards(level_of(module.number))
    }
    assert set(re.findall(r"\((cards/\S+)\)", page)) <= handed_out
    assert not [each.drop.card for each in modules_of(module.game) if each.drop.card in page]


def test_the_catalog_shows_a_real_example_and_says_what_is_not_live_yet():
    assert '{"damage": {"to": "enemyHero", "amount": 5}}' in catalog(level_of(4))
    assert "it does nothing until module 12" in catalog(level_of(7))
    assert "it does nothing until module 12" not in catalog(level_of(12))


@pytest.mark.parametrize("number", [1, 4, 8, 14, 20])
def test_a_learners_catalog_and_schema_hold_no_notes_for_authors_and_no_later_module(number):
    documents = staged_documents(number)
    text = documents["catalog.md"] + documents["card.schema.json"]
    notes = re.findall(r'"x-why": "(.*)"', (COURSE / "card.schema.json").read_text("utf-8"))
    assert notes
    assert [note for note in notes if note in text] == []
    assert [n for n in re.findall(r"[Ff]rom module (\d+)", text) if int(n) > number] == []
    assert ("From module 14, heroes and weapons too." in text) == (number >= 14)


def test_the_table_for_log_for_has_every_public_event_through_its_module():
    table = staged_documents(18)["harness-contract.md"].partition("public events that have them")[2]
    listed = {
        event: re.findall(r"`(\w+)`", fields)
        for fields, events in re.findall(r"^\| (`.*) \| (.*) \|$", table, re.MULTILINE)
        for event in re.findall(r"`(\w+)`", events)
    }
    assert listed == {name: list(fields) for name, fields in level_of(18).contract.events.items()}
