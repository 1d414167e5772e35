"""The library on a workspace's engine, which runs in a child process."""

import gc
import json
import shutil
from random import Random

import psutil
import pytest

from cardwright import CardwrightError, Engine, EngineFaultError
from cardwright.authoring.workshop_steps import Reader
from cardwright.course.layout import COURSE, ROOT
from cardwright.course.lesson_directives import find_directives
from cardwright.course.lesson_page import LessonPage
from cardwright.course.workshops import all_workshops

BRAWL = COURSE / "decks" / "12-brawl.json"
OGRE = {"name": "Big Ogre", "type": "minion", "cost": 1, "attack": 8, "health": 8}


def children():
    return {each.pid for each in psutil.Process().children(recursive=True)}


def play_out(game):
    chance = Random(1)
    while game.outcome is None:
        action = chance.choice(game.legal_actions)
        assert game.act(str(action)) == action
    return game


def test_it_plays_with_added_cards_and_its_saves_open_on_the_reference(make_workspace, tmp_path):
    (tmp_path / "ogre.json").write_text(json.dumps(OGRE), encoding="utf-8")
    root, before = make_workspace(12), children()
    with Engine(root / "src", cards=tmp_path / "ogre.json") as engine:
        game = engine.new_game(seed=2)
        assert "Big Ogre" in json.dumps(game.view()["players"][0])
        play_out(game)
        with pytest.raises(CardwrightError, match="arrives in module 23"):
            engine.new_game("stack")
    assert children() <= before
    with pytest.raises(CardwrightError, match="has been closed"):
        game.copy()
    game.save(file := tmp_path / "game.capture.json")
    assert Engine().load_game(file).outcome == game.outcome


def test_its_process_ends_with_its_last_game_and_frees_the_others(make_workspace):
    root, before = make_workspace(12), children()
    game = Engine(root).new_game(decks=BRAWL, seed=1)
    for _ in range(120):
        game.copy().act("end turn")
    assert len(game._running._child._handles) < 60
    game.act("end turn")
    assert children() - before
    del game
    gc.collect()
    assert children() <= before


def test_a_crash_shows_its_line_and_is_saved_for_repro(make_workspace, cli):
    root = make_workspace(12)
    with (root / "src" / "harness.py").open("a", encoding="utf-8") as harness:
        harness.write("\n\ndef act(game, action):\n    return 1 / 0\n")
    with Engine(root) as engine:
        game = engine.new_game(decks=BRAWL, seed=1)
        with pytest.raises(EngineFaultError, match=r"(?s)ZeroDivisionError.*harness.py.*1 / 0"):
            game.act("end turn")
        with pytest.raises(EngineFaultError, match="cannot go on"):
            game.act("end turn")
        game.save(root / "crash.capture.json")
        assert engine.load_game(root / "crash.capture.json", at=0).turn == 1
    said = cli("repro", "crash.capture.json", cwd=root, expect=1).output
    assert "The captured crash is still there" in said


def test_an_engine_that_cannot_play_yet_says_when_it_will(make_workspace):
    with pytest.raises(CardwrightError, match=r"needs module 12, and .* is in module 01"):
        Engine(make_workspace()).new_game()


@pytest.mark.parametrize("name", ["joust", "bazaar"])
def test_a_learners_own_game_is_played_and_saved(make_workspace, cli, name):
    root = shutil.copytree(ROOT / "tests" / "games" / name, make_workspace(), dirs_exist_ok=True)
    with Engine(root) as engine:
        assert engine.new_game(name).legal_actions
        game = play_out(engine.new_game(decks=root / "decks.json", seed=1))
        game.save(root / "game.capture.json")
        assert str(engine.load_game(root / "game.capture.json")) == str(game)
    assert "are as captured" in cli("repro", "game.capture.json", cwd=root, expect=0).output


def test_a_learners_own_word_is_played_and_a_bad_card_stops_only_its_deck(make_workspace, cli):
    root = make_workspace(12)
    cli("new", "word", "drain", cwd=root, expect=0)
    [workshop] = (each for each in all_workshops() if each.name == "invent-a-mechanic")
    for step in find_directives(LessonPage(workshop.page.read_text(encoding="utf-8")), "page"):
        if step.kind in ("edit", "write"):
            Reader(workshop, root).follow(step, "")
    name = json.loads((root / "cards" / "drain-example.json").read_bytes())["name"]
    (root / "cards" / "ogre.json").write_text(json.dumps(OGRE | {"cost": -1}), encoding="utf-8")
    with Engine(root) as engine:
        with pytest.warns(UserWarning, match=r"Leaving out .*ogre\.json"):
            game = play_out(engine.new_game(decks=[[name, "Chillwind Yeti"] * 5] * 2, seed=1))
        assert "Drained" in [event.kind for event in game.log]
        game.save(root / "game.capture.json")
        assert engine.load_game(root / "game.capture.json").log == game.log
        with pytest.raises(CardwrightError, match=r"ogre\.json:1"):
            engine.new_game(decks=[["Big Ogre"] * 9] * 2)
    assert "are as captured" in cli("repro", "game.capture.json", cwd=root, expect=0).output
