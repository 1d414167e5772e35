"""What a learner hears about a drop without asking, and whom a failure blames."""

import json

from cardwright.course.modules import find_module
from cardwright.workspace.drops import finish_drop, open_drop
from cardwright.workspace.layout import Workspace


def words(result):
    return " ".join(result.output.split())


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def test_a_drop_opens_on_a_failing_engine_with_a_warning(make_workspace, cli):
    root = make_workspace()
    said = words(cli("drop", 1, cwd=root, expect=0))
    assert "Opened drop 01" in said
    assert "the tests of module 01 fail at stage 1" in said
    assert "cannot pass" not in said
    assert "FAILED" not in words(cli("start-module", 2, cwd=root, expect=0))
    assert "(drop not attempted)" in words(cli("status", cwd=root, expect=0))


def test_a_failed_drop_is_announced_shown_and_can_be_redone(make_workspace, cli):
    root = make_workspace(1)
    card = root / "cards" / "boulderfist-ogre.json"
    assert "Warning" not in words(cli("drop", 1, "--answer", cwd=root, expect=0))
    edit(card, '"cost": 6', '"cost": 5')
    said = words(cli("start-module", 2, cwd=root, expect=0))
    assert "Drop 01 FAILED. The card is at fault" in said
    assert "cardwright drop 01 --restart" in said
    assert "(drop FAILED" in words(cli("status", cwd=root, expect=0))

    cli("drop", 1, "--restart", cwd=root, expect=0)
    cli("drop", 1, cwd=root, expect=0)
    edit(card, '"cost": 5', '"cost": 6')
    assert "Drop 01 PASSED" in words(cli("drop", 1, "--finish", cwd=root, expect=0))
    (root / ".cardwright" / "verdicts.json").write_text("{", encoding="utf-8")
    document = json.loads(cli("status", "--json", cwd=root, expect=0).stdout)
    assert [each["drop"]["verdict"] for each in document["modules"]] == ["passed", None]


def test_check_notices_an_engine_edit_during_a_drop(make_workspace, cli):
    root = make_workspace(1, drop=1)
    assert "engine has changed" not in words(cli("check", cwd=root, expect=0))
    (root / "src" / "engine" / "extra.py").write_text("X = 1\n", encoding="utf-8")
    assert "engine has changed since drop 01" in words(cli("check", cwd=root, expect=0))


def test_a_card_with_its_effects_swapped_reads_as_a_swap_on_the_reference(make_workspace, cli):
    root = make_workspace(4, drop=4)
    card = json.loads(find_module(4).drop.answer_files[0].read_bytes())
    card["effects"].reverse()
    (root / "cards" / "card.json").write_text(json.dumps(card), encoding="utf-8")
    said = words(cli("expansion-check", cwd=root, expect=1))
    assert "This is your card on the reference engine" in said
    assert "Items 2 and 3 are swapped" in said
    assert "(nothing)" not in said


def test_a_failed_replay_points_at_the_rule_and_lesson_for_replays(make_workspace, cli):
    root = make_workspace(3)
    edit(
        root / "src" / "engine" / "tavern" / "setup.py",
        "game.emit(CounterSet(hero(player), name, value))",
        "CounterSet(hero(player), name, value).apply(game.state)",
    )
    said = words(cli("check", cwd=root, expect=1))
    assert "Rule events.only:" in said
    assert 'course/02-events/README.md, "Stage 4' in said
    assert "effects.board-limit" not in said
    assert "Module 02, stage 4" in words(cli("hint", cwd=root, expect=0))


def test_status_in_a_new_clone_judges_every_drop(make_workspace, cli):
    root = make_workspace(2)
    for number in (1, 2):
        open_drop(Workspace(root), number, answer=True)
        finish_drop(Workspace(root), number)
    document = json.loads(cli("status", "--json", cwd=root, expect=0).stdout)
    assert [each["drop"]["verdict"] for each in document["modules"]] == ["passed", "passed"]
