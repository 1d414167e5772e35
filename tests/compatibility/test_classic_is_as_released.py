"""Expansions and optional stages change nothing that the first release dealt, counted or saved."""

import json
import lzma
from pathlib import Path

import pytest

from cardwright.analysis.dealer import deal
from cardwright.course.registry import default_game, find_game
from cardwright.engines.connection import connect
from cardwright.engines.spec import REFERENCE
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.rules_text import unchecked_schema

THEN = json.loads(lzma.decompress(Path(__file__).with_name("sets-of-0.1.0.json.xz").read_bytes()))
CORRECTED = ["Cenarius", "Onyxia", "Redemption", "Shadowform"]


@pytest.mark.parametrize("game", THEN["deals"])
def test_a_seed_deals_the_same_decks(game):
    subject, then = reference_subject(find_game(game)), THEN["deals"][game]
    assert [deal(subject, seed, None, None).opening.setup for seed in range(len(then))] == then


def test_the_census_of_classic_is_the_same(cli):
    now = cli("census", "--reference", "--classic", "--json", "battlecry", expect=0)
    assert json.loads(now.stdout) == THEN["census"]


def test_a_capture_with_corrected_cards_plays_until_one_differs_and_names_them(cli, tmp_path):
    (file := tmp_path / "old.capture.json").write_text(THEN["capture"], encoding="utf-8")
    output = cli("repro", file, "--reference", expect=1).output
    assert "captured:  Summoned(" in output
    assert f"Changed or missing since the capture: {', '.join(CORRECTED)}.\n" in output
    assert "pool" not in output


def test_a_save_with_corrected_cards_loads():
    game = default_game()
    with connect(REFERENCE, in_process=True) as engine:
        library = engine.load_cards(reference_subject(game).cards, unchecked_schema(game))
        hand = engine.view(engine.make("load", library, THEN["save"]))["players"][0]["hand"]
    assert sorted(card["name"] for card in hand) == CORRECTED
