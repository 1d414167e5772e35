"""`cardwright balance`, with real games."""

import json
import shutil
from pathlib import Path

import pytest

from cardwright.course.layout import COURSE

OWN_GAMES = Path(__file__).parents[2] / "games"
MONSTER = '<b>Monster</b> & "co"'


def minion(name, cost, attack, health, **more):
    return {"name": name, "type": "minion", "cost": cost, "attack": attack, "health": health} | more


CARDS = [
    minion(MONSTER, 1, 8, 8, keywords=["charge"]),
    minion("Dud", 7, 1, 1),
    minion("Test Pup", 2, 3, 2),
    minion("Kennel", 3, 2, 3, battlecry=[{"summon": {"card": "Flea"}}]),
    minion("Flea", 1, 1, 1, token=True),
]


def save(folder, cards):
    folder.mkdir(parents=True, exist_ok=True)
    for number, card in enumerate(cards):
        (folder / f"{number}.json").write_text(json.dumps(card), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def report(cli, tmp_path_factory):
    home = tmp_path_factory.mktemp("balance")
    words = [save(home / "set", CARDS), "--reference", "--games", 159, "--jobs", 1, "--json"]
    return json.loads(cli("balance", *words, "--out", home / "page.html", expect=0).stdout)


def test_the_monster_is_first_and_the_dud_is_last(report):
    monster, *_, dud = cards = report["cards"]
    assert (monster["name"], monster["verdict"], dud["name"]) == (MONSTER, "strong", "Dud")
    assert (report["format"], report["games"], report["bot"]) == (1, 160, "greedy")
    assert (len(cards), report["not_measured"]) == (4, ["Flea"])
    assert all(-1 <= card["low"] < card["effect"] < card["high"] <= 1 for card in cards)
    assert monster["played"] > dud["played"] > 0
    assert monster["turn"] < 7 < dud["turn"]


@pytest.mark.parametrize(("width", "dark"), [(1366, False), (390, True)])
def test_the_page_plots_effect_against_cost(report, browse, width, dark):
    page = browse(Path(report["page"]), width=width, height=657, dark=dark)
    assert MONSTER in page.inner_text("#card-1")
    assert "greedy bot" in page.inner_text("header")
    monster, dud = (page.locator(f"[href='#card-{n}'] circle").bounding_box() for n in (1, 4))
    assert 0 < monster["x"] < dud["x"] < width
    assert 0 < monster["y"] < dud["y"] < 657
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_short_run_says_so_and_jobs_change_nothing(cli, tmp_path):
    cards = [*CARDS[1:3], minion("Whale", 30, 9, 9)]
    words = ["balance", save(tmp_path, cards), "--reference", "--games", 24, "--check"]
    words += ["--out", tmp_path / "page.html"]
    alone, together = (cli(*words, "--jobs", jobs, expect=3).stdout for jobs in (1, 2))
    assert alone == together
    assert "Too few games to tell whether any card is beyond 8 points." in alone
    assert "try --games" in alone
    assert "Never played, so measured only as a wasted draw: Whale." in alone


@pytest.mark.parametrize("game", ["stack", "heist"])
def test_the_later_games_are_measured(cli, tmp_path, game):
    words = [COURSE / "cards" / game, "--reference", "--games", 2, "--out", tmp_path / "page.html"]
    found = json.loads(cli("balance", *words, "--json", expect=0).stdout)
    assert found["games"] == 2
    assert any(card["played"] for card in found["cards"])


def test_a_workspaces_engine_plays_and_its_crashes_are_captured(cli, make_workspace):
    root = make_workspace(12)
    save(root / "drafts", CARDS)
    said = cli("balance", "drafts", "--games", 2, cwd=root, expect=0).stdout
    assert "on your engine" in said
    assert (root / ".cardwright/views/balance.html").is_file()
    with (root / "src/harness.py").open("a", encoding="utf-8") as harness:
        harness.write("\n\ndef act(game, action):\n    return 1 // 0\n")
    words = ["balance", "drafts", "--jobs", 1, "--json"]
    found = json.loads(cli(*words, cwd=root, expect=1).stdout)
    assert (found["verdict"], found["games"], found["errors"]) == ("errors", 0, 10)
    replayed = cli("repro", found["failures"][0]["capture"], cwd=root, expect=1)
    assert "ZeroDivisionError" in replayed.output


@pytest.mark.parametrize(("game", "games"), [("joust", 24), ("bazaar", 2)])
def test_a_learners_game_needs_no_costs_and_no_other_cards(cli, make_workspace, game, games):
    root = shutil.copytree(OWN_GAMES / game, make_workspace(), dirs_exist_ok=True)
    found = json.loads(cli("balance", "cards", "--games", games, "--json", cwd=root).stdout)
    assert (found["games"], found["errors"], found["whole_set"]) == (games, 0, None)
    assert {card["cost"] for card in found["cards"]} == {None}
    assert any(card["played"] for card in found["cards"])
    assert "Effect against rank" in Path(found["page"]).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("cards", "words", "said"),
    [
        ([], [], "no card files"),
        ([CARDS[-1]], [], "is a card that goes in a deck"),
        ([CARDS[1] | {"cost": "7"}], [], '0.json:1: "cost" must be a whole number'),
        ([CARDS[1]], ["--out", "0.json"], "use --json"),
        ([CARDS[1]], ["--copies", 16], "at most 15"),
        ([CARDS[1]], ["--game", "heist"], "no cards of the heist"),
    ],
)
def test_bad_input_is_refused_before_any_game(cli, tmp_path, cards, words, said):
    save(tmp_path, cards)
    assert said in cli("balance", ".", "--reference", *words, cwd=tmp_path, expect=2).output
