import json

from cardwright.analysis.queries.project import reference_project, set_project
from cardwright.analysis.queries.support import set_score
from cardwright.analysis.queries.words import dictionary
from cardwright.course.card_sets import full_set
from cardwright.course.catalog import catalog, use_counts
from cardwright.course.levels import FULL_SET, level_of
from cardwright.course.registry import default_game
from cardwright.course.stages.derive import write_stage
from cardwright.engines.connection import connect
from cardwright.engines.spec import EngineSpec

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
    assert "comes after module" in cli("full-set", cwd=root, expect=2).output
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
    alone = [word for word in words if use_counts(default_game())[word.name] == 1]
    assert [word.name for word in alone if "x-why" not in word.schema] == []
    page = catalog(level_of(FULL_SET))
    assert [word.name for word in alone if word.schema["x-why"] not in page] == []


def test_the_catalog_counts_the_set_too():
    count = sum("battlecry" in card for card in reference_project(default_game()).cards)
    assert (
        f"On {count} cards in all"
        in catalog(level_of(11)).partition("### `battlecry`")[2].split("###")[0]
    )
