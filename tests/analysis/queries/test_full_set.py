import json
import re
from collections import Counter

from cardwright.analysis.queries.project import reference_project, set_project
from cardwright.analysis.queries.support import set_score
from cardwright.analysis.queries.words import dictionary
from cardwright.course.card_sets import every_card_file, full_set
from cardwright.course.registry import default_game
from cardwright.course.schema import matches, whole_schema
from cardwright.course.stages.derive import write_stage
from cardwright.engines.connection import connect
from cardwright.engines.spec import EngineSpec
from cardwright.workspace.record_file import read_record

GIFT = {"name": "Gift", "type": "spell", "cost": 1, "effects": [{"addToHand": {"card": "Wisp"}}]}


def test_the_first_engine_passes_just_the_vanilla_minions(tmp_path):
    write_stage(2, tmp_path / "src")
    frame = {"name", "type", "class", "tribe", "flavor", "cost", "attack", "health"}
    vanilla = [
        card
        for card in set_project(reference_project(default_game()), full_set()).cards
        if set(card) <= frame
    ]
    with connect(EngineSpec(tmp_path / "src")) as engine:
        assert set_score(engine, full_set())[0] == len(vanilla) > 0


def test_it_waits_for_the_last_module(cli, make_workspace):
    root = make_workspace(4)
    assert "comes with module" in cli("full-set", cwd=root, expect=2).output
    assert not (root / "course" / "classic").exists()


def test_it_hands_out_the_words_and_the_cards(cli, make_workspace):
    root = make_workspace(started=22)
    (root / "cards" / "gift.json").write_text(json.dumps(GIFT), encoding="utf-8")
    cli("validate", "cards", cwd=root, expect=2)

    cli("full-set", cwd=root, expect=0)

    assert "against the full set: no problems" in cli("validate", "cards", cwd=root).output
    assert (root / "course" / "classic" / "scenarios" / "brawl.json").is_file()
    assert "`set.clock`" in (root / "course" / "rulebook.md").read_text(encoding="utf-8")
    for name in ("catalog.md", "harness-contract.md", "card.schema.json"):
        assert "cannotAttack" in (root / "course" / name).read_text(encoding="utf-8"), name


def test_each_word_that_only_one_card_uses_is_explained():
    # A required key stands or falls with the word that it belongs to.
    words = [word for word in dictionary(default_game()).values() if not word.required]
    # The card's own `allOf` only forbids things, and is by far the slowest part to walk.
    schema = {**whole_schema(default_game()), "allOf": []}
    cards = (json.loads(file.read_bytes()) for file in every_card_file(default_game()))
    used = ({match.name for match in matches(card, schema) if match.is_word} for card in cards)
    counts = Counter(name for names in used for name in names)
    alone = [word for word in words if counts[word.name] == 1]
    assert alone
    assert [word.name for word in alone if "x-why" not in word.schema] == []


def test_an_expansion_is_handed_out_after_the_sets_before_it(cli, make_workspace):
    root = make_workspace(started=22)
    own = {"name": "Zombie Chow", "type": "spell", "cost": 1, "effects": [{"draw": {"count": 1}}]}
    (root / "cards" / "own.json").write_text(json.dumps(own), encoding="utf-8")
    assert "expansions" not in json.loads((root / "cardwright.json").read_bytes())
    assert '"naxxramas"?' in cli("full-set", "naxramas", cwd=root, expect=2).output

    assert "course/naxxramas/" in cli("full-set", "Naxxramas", cwd=root, expect=0).output

    assert [each.name for each in read_record(root).sets] == ["classic", "naxxramas"]
    assert (root / "course" / "naxxramas" / "scenarios" / "zombie-chow.json").is_file()
    assert not (root / "course" / "goblins-vs-gnomes").exists()
    page = (root / "course" / "catalog.md").read_text(encoding="utf-8")
    links = re.findall(r"\]\(([^)]+\.json)\)", page)
    assert any(link.startswith("naxxramas/") for link in links)
    assert [link for link in links if not (root / "course" / link).is_file()] == []
    cli("validate", "cards", cwd=root, expect=0)
    assert (
        json.loads(cli("census", "--set", "naxxramas", "--json", "taunt", cwd=root).stdout)["of"]
        == 30
    )
    assert "already handed out" in cli("full-set", "naxxramas", cwd=root, expect=0).output


def test_support_tries_an_expansion_before_it_is_out_and_by_default_after(cli, make_workspace):
    root = make_workspace(22)
    before = json.loads(cli("support", "--set", "naxxramas", "--json", cwd=root, expect=0).stdout)
    cards = {card["name"]: card for card in before["cards"]}
    assert 0 < before["passed"] < before["of"] == 30
    assert cards["Zombie Chow"]["passed"]
    assert "newCard.random" in cards["Webspinner"]["lacks"]
    # A weapon's Deathrattle is an old word in a new place, and needs the full set's schema.
    assert "InvalidCard" not in cards["Death's Bite"]["cause"]

    cli("full-set", "naxxramas", cwd=root, expect=0)

    after = json.loads(cli("support", "--json", cwd=root, expect=0).stdout)
    assert (after["set"], after["passed"]) == ("naxxramas", before["passed"])
