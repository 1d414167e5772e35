"""`--cards`, and a workspace's own cards, on the reference."""

import json

import pytest

from cardwright.analysis.dealer import deal
from cardwright.cli.engine_choice import chosen_subject
from cardwright.course.card_sets import find_set
from cardwright.course.registry import default_game, find_game
from cardwright.play.engine_under_test import reference_subject


def minion(name, **more):
    return {"name": name, "type": "minion", "cost": 1, "attack": 1, "health": 1, **more}


PICK = [{"addToHand": {"card": {"random": {"set": "Pond"}}}}]
DECK = {"class": "mage", "deck": ["Angler"] * 6}
POND = {"name": "Pond", "type": "set", "collectible": True, "cards": {"Newt": {}, "Wisp": {}}}
SCENARIO = {
    "name": "a-wisp-is-stronger-here",
    "why": "The set has a Wisp of its own.",
    "rules": ["set.random-card"],
    "setup": {"p0": {"board": ["Wisp"], "hand": ["Angler"]}},
    "steps": [{"op": "play", "card": "p0:Angler"}],
    "expect": [{"card": "p0:Wisp", "attack": 7}, {"player": "p0", "hand_size": 1}],
}


def write(folder, **files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / f"{name}.json").write_text(json.dumps(content), encoding="utf-8")
    return folder


@pytest.fixture
def pond(tmp_path):
    """A whole set, with its scenario and its decks in the same folder."""
    folder = write(tmp_path / "pond", duel={"p0": DECK, "p1": DECK}, test={"scenarios": [SCENARIO]})
    cards = {"angler": minion("Angler", battlecry=PICK), "newt": minion("Newt"), "pond": POND}
    write(folder / "cards", **cards, wisp=minion("Wisp", attack=7))
    return folder


def listed(result):
    return {card["name"]: card for card in json.loads(result.stdout)["cards"]}


def test_a_new_set_is_tried_with_no_workspace(cli, pond):
    cli("scenario", "test.json", "--reference", "--cards", ".", cwd=pond, expect=0)
    assert (
        "Pond: A collectible set of 2 cards." in cli("validate", "cards/pond.json", cwd=pond).output
    )
    cards = listed(cli("cards", "--reference", "--cards", pond, "--json", expect=0))
    assert cards["Wisp"]["attack"] == 7
    assert {"Angler", "Onyxia", "Rusty Horn"} <= cards.keys()
    assert not {"Pond", "Classic"} & cards.keys()


def test_a_capture_carries_its_cards_and_its_pool(cli, pond):
    simulate = ("simulate", "duel.json", "--reference", "--cards", ".", "--games", 1)
    cli(*simulate, "--capture", "games", cwd=pond, expect=0)
    [file] = (pond / "games").iterdir()
    assert {"Newt", "Wisp", "the set Pond"} <= json.loads(file.read_bytes())["cards"].keys()
    assert "events are as captured" in cli("repro", file, "--reference", "--view", expect=0).output

    write(pond / "cards", pond=POND | {"cards": {"Onyxia": {}, "Wisp": {}, "Angler": {}}})
    output = cli("repro", file, "--reference", "--cards", pond).output
    assert "The pool that random cards are picked from has changed" in output


def test_they_are_dealt_to_the_person(pond):
    subject = chosen_subject(default_game(), True, card_paths=[pond])
    dealt = deal(subject, 0, None, None)
    assert {"Angler", "Newt"} <= set(dealt.opening.setup["players"][0]["deck"])
    assert POND in dealt.cards


def test_an_expansion_is_dealt_only_on_request():
    subject, members = reference_subject(default_game()), find_set("Goblins vs Gnomes").members
    by_name = {card["name"]: card for card in subject.cards}
    for featured, count in (((), 0), (members, 5)):
        for seat in deal(subject, 1, None, None, featured).opening.setup["players"]:
            dealt = [by_name[name] for name in set(seat["deck"]) & set(members)]
            assert len(dealt) >= count and bool(dealt) == bool(count)
            assert len({card.get("class", "neutral") for card in dealt} - {"neutral"}) <= 1


@pytest.mark.parametrize("game", ["stack", "heist"])
def test_the_other_games_take_them_too(cli, tmp_path, game):
    known = reference_subject(find_game(game)).cards[0]
    write(tmp_path, new=known | {"name": "Newcomer"})
    cards = listed(cli("cards", "--reference", "--cards", tmp_path, "--json", expect=0))
    assert {"Newcomer", known["name"]} <= cards.keys()


def test_a_workspaces_cards_are_added_unasked_and_given_ones_hide_them(cli, make_workspace, pond):
    root = make_workspace()
    write(root / "cards", a=minion("Wisp", attack=3), b=minion("Otter", keywords=["windfury"]))
    assert listed(cli("cards", "--reference", "--json", cwd=root, expect=0))["Wisp"]["attack"] == 3
    cards = listed(cli("cards", "--reference", "--cards", pond, "--json", cwd=root, expect=0))
    assert (cards["Wisp"]["attack"], "Otter" in cards) == (7, True)


@pytest.mark.parametrize(
    "files, said",
    [
        ({"a": minion("Eel", helth=2)}, "a.json:1"),
        ({"a": minion("Eel"), "b": minion("Eel")}, "Rename one card"),
        ({"a": POND | {"cards": {"Wisp": {}}}, "b": POND | {"cards": {"Wisp": {}}}}, "one set"),
        ({"a": minion("Angler", battlecry=PICK)}, '"Pond"'),
        ({"a": [1]}, "holds a list"),
        ({}, "There are no card files in"),
    ],
)
def test_bad_files_are_refused(cli, tmp_path, files, said):
    assert said in cli("cards", "--reference", "--cards", write(tmp_path, **files), expect=2).output


def test_a_wrong_path_or_engine_is_refused(cli, pond):
    assert "no folder or file" in cli("cards", "--reference", "--cards", "nowhere", expect=2).output
    assert "Add --reference" in cli("cards", "--cards", pond, expect=2).output


def test_cards_that_loop_are_blamed_and_not_the_engine(cli, tmp_path):
    armor = [{"gainArmor": {"amount": 1}}]
    card = minion(
        "Angler", battlecry=armor, triggers=[{"on": {"armorGained": {}}, "effects": armor}]
    )
    write(tmp_path, angler=card, test={"scenarios": [SCENARIO]})
    said = cli(
        "scenario", "test.json", "--reference", "--cards", ".", cwd=tmp_path, expect=1
    ).output
    assert "the cards loop" in said and "setting each other off: Angler." in said
    assert ".py" not in said


def test_a_token_is_shown_by_the_name_that_players_see(cli, tmp_path):
    forms = {form: minion(f"Newt ({form})", shownAs="Newt") for form in ("Red", "Blue")}
    red, blue = ({"summon": {"card": form["name"], "count": 2}} for form in forms.values())
    write(tmp_path, **forms, a=minion("A", battlecry=[red]), b=minion("B", battlecry=[red, blue]))
    cards = listed(cli("cards", "--reference", "--cards", tmp_path, "--json", expect=0))
    assert cards["A"]["text"] == "Battlecry: Summon 2 Newts."
    assert "Newt (Red)" in cards["B"]["text"] and "Newt (Blue)" in cards["B"]["text"]
    assert "A: Battlecry: Summon 2 Newts." in cli("validate", tmp_path, expect=0).output
