"""The learner's loop in modules 23 and 24, beside a tavern that must not change."""

import json
import re

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry
from referencing.jsonschema import DRAFT202012

from cardwright.course.card_sets import full_set
from cardwright.course.catalog import handed_out_cards
from cardwright.course.levels import FULL_SET, level_of, level_reached
from cardwright.course.modules import card_files, find_module
from cardwright.course.registry import find_game
from cardwright.support.errors import BadInput
from cardwright.workspace.handout import course_files

TAVERN = find_game("tavern")
STACK = find_game("stack")
HEIST = find_game("heist")

EDITOR = ".vscode/settings.json"


def sections(files):
    return re.findall(r"^## (\d\d) ", files["course/rulebook.md"].decode(), re.MULTILINE)


def test_a_game_stands_where_its_own_modules_left_it():
    assert [level_reached(TAVERN, reached).module for reached in (4, 24, FULL_SET)] == [
        4,
        22,
        FULL_SET,
    ]
    assert [level_reached(STACK, 24).module, level_reached(HEIST).module] == [23, 24]
    with pytest.raises(BadInput, match="arrives in module 24"):
        level_reached(HEIST, 23)


def test_calls_carry_on_from_game_to_game_and_nothing_else_does():
    heist, tavern = level_of(24).contract, level_of(FULL_SET).contract
    assert heist.calls == (*tavern.calls, "action_log")
    assert heist.actions == tuple(find_module(24).contract["actions"])
    assert "Stolen" not in tavern.events
    assert {file.parent.name for file in card_files(24)} == {"heist"}
    assert {file.parent.name for file in level_of(FULL_SET).card_files} == {"cards"}


def test_each_game_is_handed_out_with_its_module_and_leaves_the_taverns_files_alone():
    tavern, stack, heist = map(course_files, (22, 23, 24))
    for game, before, after in ((STACK, tavern, stack), (HEIST, stack, heist)):
        new = after.keys() - before.keys()
        names = (game.cards.schema, game.cards.templates, game.cards.catalog, game.cards.messages)
        assert {f"course/{name}" for name in names if name} <= new
        assert any(path.startswith(f"course/cards/{game.name}/") for path in new)
        assert any(path.startswith(f"course/{game.name}/scenarios/") for path in new)
        assert any(path.startswith(f"course/decks/{game.first_module}-") for path in new)
    changed = {path for path in tavern if tavern[path] != heist[path]}
    assert changed == {"course/rulebook.md", "course/harness-contract.md", EDITOR}


def test_the_full_set_neither_brings_nor_hides_the_other_games():
    early, late = course_files(22, sets=[full_set()]), course_files(23, sets=[full_set()])
    assert sections(early)[-2:] == ["22", "99"]
    assert sections(late)[-3:] == ["22", "23", "99"]
    assert "course/stack.schema.json" in late.keys() - early.keys()
    assert early["course/card.schema.json"] == late["course/card.schema.json"]


def test_the_editor_checks_each_card_by_its_own_game():
    files = course_files(24)
    registry = Registry().with_resources(
        (path.removeprefix("course/"), DRAFT202012.create_resource(json.loads(content)))
        for path, content in files.items()
        if path.endswith(".schema.json")
    )
    url = json.loads(files[EDITOR])["json.schemas"][0]["url"].removeprefix("./course/")
    editor = Draft202012Validator({"$ref": url}, registry=registry)
    for number in (22, 23, 24):
        card = json.loads(card_files(number)[-1].read_bytes())
        assert editor.is_valid(card)
        assert not editor.is_valid(card | {"game": "heist" if number < 24 else "stack"})


def test_the_commands_of_a_learner_who_has_finished(cli, make_workspace):
    root = make_workspace(24)

    def run(*words):
        return json.loads(cli(*words, "--json", cwd=root, expect=0).stdout)

    for game in (STACK, HEIST):
        listed = {card["name"] for card in run("cards", "--game", game.name)["cards"]}
        assert game.cards.filler in listed
        assert TAVERN.cards.filler not in listed
        assert 0 < (found := run("census", "--game", game.name, "triggers"))["count"] < found["of"]
        assert run("support", game.cards.filler)["passed"] == 1
    assert "against module 23" in cli("validate", "course/cards/stack", cwd=root, expect=0).stdout
    assert "about the tavern" in cli("census", "--game", "stack", "random", expect=2).stderr
    assert "--game stack" in cli("census", "taunt", cwd=root, expect=0).stderr
    assert "--game heist" in cli("census", "gainCredits", cwd=root, expect=2).stderr


@pytest.mark.parametrize("game", [STACK, HEIST], ids=lambda game: game.name)
def test_support_finds_nothing_lacking_in_the_reference(cli, game):
    output = cli("support", "--reference", "--game", game.name, expect=0).stdout
    count = len(handed_out_cards(level_of(game.first_module)))
    assert output == f"Passing: {count} of {count} cards.\n"


def test_support_blames_the_missing_words_and_not_a_missing_rebuild(cli, make_workspace):
    root = make_workspace(23)
    removal, harness = root / "src/engine/stack/removal.py", root / "src/harness.py"
    source = removal.read_text(encoding="utf-8")
    removal.write_text(re.sub(r'.*"effect\.(blink|permit)".*', "", source), encoding="utf-8")
    with harness.open("a", encoding="utf-8") as file:
        file.write("\ndel rebuild\n")
    names = ("Duck Under", "Mudlark's Luck", "Peat Hauler", "Stilt Heron")
    output = cli("support", *names, cwd=root, expect=0).stdout
    assert re.search(
        r"Duck Under: does not load: .*\n    Not yet seen to work: effect.blink\n", output
    )
    assert "stage 3    effect.blink" in output
    assert "optional   effect.permit" in output
    assert "Passing: 2 of 4 cards." in output


def test_a_game_that_has_not_been_started_cannot_be_asked_about(cli, make_workspace):
    result = cli("cards", "--game", "stack", cwd=make_workspace(), expect=2)
    assert "start-module 23" in result.stderr
