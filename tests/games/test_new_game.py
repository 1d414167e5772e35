"""`new game` gives a game that works in any Python workspace, and disturbs nothing there."""

import json
import re
import shutil

import pytest

from cardwright.course.layout import GAME_TEMPLATE
from cardwright.documents.own_game.reading import read_own_game
from cardwright.play.bots.strategies import blind_spot
from cardwright.support.trees import work_files

FOLDER = "src/games/sky-race"
DECKS = "decks/sky-race.json"


@pytest.fixture(scope="module")
def original(cli, copy_workspace, tmp_path_factory):
    root = copy_workspace(tmp_path_factory.mktemp("game") / "fresh")
    cli("new", "game", "sky-race", cwd=root, expect=0)
    return root


@pytest.fixture
def root(original, tmp_path):
    return shutil.copytree(original, tmp_path / "Zoë's game")


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def contents(root):
    return {path: (root / path).read_bytes() for path in work_files(root)}


def test_the_engine_is_short():
    files = (GAME_TEMPLATE / "src").rglob("*.py")
    lines = [line for file in files for line in file.read_text("utf-8").split("\n") if line]
    assert 120 < len(lines) < 170


def test_it_works_beside_an_engine_of_stubs(cli, git, root):
    assert git(root, "status", "--short") == ""
    assert "Ladder: Draw 1 card. Take back" in cli("validate", ".", cwd=root, expect=0).output
    listed = cli("cards", cwd=root / "cards/sky-race", expect=0).stdout.split("\n")
    assert listed[0].split() == ["Name", "Type", "Cost", "Lift", "String"]
    assert "Box Kite       kite      4     2       4" in listed
    assert "4 passed" in cli("scenario", "tests", cwd=root, expect=0).output
    words = ["simulate", DECKS, "--games", 3, "--json"]
    report = json.loads(cli(*words, "--capture", "games", cwd=root, expect=0).stdout)
    assert sum(each["games"] for each in report["wins"]) + report["draws"] == 3
    assert json.loads(cli(*words, "--jobs", 2, cwd=root).stdout)["head"] == report["head"]
    cli("repro", "games/seed-0-game-2.capture.json", cwd=root, expect=0)


def test_catch_up_and_reset_leave_it_as_it_is(cli, root):
    edit(root / FOLDER / "rules.py", "30, 24, 3, 3", "30, 20, 3, 3")
    before = contents(root / FOLDER)
    for command in (["catch-up", 1], ["reset"], ["catch-up", "--undo"], ["reset"]):
        cli(*command, cwd=root, expect=0)
        assert contents(root / FOLDER) == before
    assert "4 passed" in cli("scenario", "tests", cwd=root, expect=0).output


def test_a_drop_takes_no_notice_of_its_cards(cli, make_workspace):
    root = make_workspace(1)
    for name in ("sky-race", "second"):
        cli("new", "game", name, cwd=root, expect=0)
    namesake = root / "cards/second/boulderfist-ogre.json"
    (root / "cards/second/gust.json").rename(namesake)
    edit(namesake, "Gust", "Boulderfist Ogre")
    edit(root / "cards/second/box-kite.json", "Box Kite", "Chillwind Yeti")
    cli("drop", 1, "--answer", cwd=root, expect=0)
    assert namesake.is_file()
    cli("validate", "cards", cwd=root, expect=0)
    cli("expansion-check", root, cwd=root.parent, expect=0)
    assert "Drop 01 is open" in cli("new", "game", "third", cwd=root, expect=2).output


def test_a_game_in_pieces_stops_no_command_about_another(cli, root):
    edit(root / "cards/sky-race/gust.json", '"game": "sky-race",', "")
    edit(root / "tests/sky-race.json", '"game": "sky-race",', "")
    said = cli("validate", "cards", "tests", cwd=root, expect=2).output
    assert said.count('Add "game": "sky-race"') == 2
    (root / "cards/sky-race/half.json").write_text('{"name": ')
    edit(root / FOLDER / "game.toml", "[zones]", "[zone]")
    assert "sky-race/" not in cli("census", "card.cost", cwd=root, expect=0).output
    said = cli("validate", FOLDER, "cards", cwd=root, expect=2).output
    assert f'{FOLDER}/game.toml:30: "zone" is not a key' in said


@pytest.mark.parametrize(
    ("name", "in_the_way", "said"),
    [
        ("Sky Race!", None, "`cardwright new game sky-race`"),
        ("../up", None, "small letters"),
        ("heist", None, "The course has a game"),
        ("sky-race", None, f"already a {FOLDER}"),
        ("dice", "decks/dice.json", "already a decks/dice.json"),
        ("dice", "cards/dice/mine.json", "already a cards/dice"),
        ("dice", "src/engine.toml", "is in Python"),
        ("dice", "src/games.py", "would hide"),
    ],
)
def test_a_refusal_changes_nothing(cli, git, root, name, in_the_way, said):
    if in_the_way:
        (root / in_the_way).parent.mkdir(exist_ok=True)
        (root / in_the_way).write_text("{}")
    before = contents(root), git(root, "rev-parse", "HEAD")
    assert said in cli("new", "game", name, cwd=root, expect=2).output
    assert (contents(root), git(root, "rev-parse", "HEAD")) == before


@pytest.mark.parametrize(
    ("file", "old", "new", "declared_by", "said"),
    [
        (
            "rules.py",
            "    cheers: int\n",
            "    cheers: int\n    gold: int = 0\n",
            "view.player",
            '"gold"',
        ),
        ("game.toml", '"wind", "sky"', '"wind", "gold", "sky"', "view.player", 'no key "gold"'),
        ("game.toml", '"name", "cost"', '"name", "cots"', "view.card", 'no key "cots"'),
        ("rules.py", 'tell("Fell"', 'tell("Fel"', "events.TurnStarted", 'Did you mean "Fell"?'),
        ("rules.py", '"Fell", id=', '"Fell", card=', "events.Fell", 'no key "id"'),
        ("rules.py", '{"action": "end_turn"}]', '{"action": "rest"}]', "[actions]", '"rest"'),
        ("rules.py", '{"target": kite', '{"victim": kite', "play = {", '"victim"'),
        ("game.toml", "sky = { shown", 'sky = { holds = "one", shown', "sky = {", "a dict"),
    ],
)
def test_an_engine_that_disagrees_with_the_definition_is_shown_the_line(
    cli, root, file, old, new, declared_by, said
):
    edit(root / FOLDER / file, old, new)
    if "victim" in new:
        edit(root / FOLDER / file, '"target" in action', '"victim" in action')
    text = (root / FOLDER / "game.toml").read_text("utf-8")
    line = text[: text.index(f"\n{declared_by}")].count("\n") + 2
    output = cli("simulate", DECKS, "--games", 1, cwd=root, expect=1).output
    assert f"{FOLDER}/game.toml:{line}." in output
    assert said in output


def test_a_win_is_counted_though_no_event_tells_of_it(cli, root):
    edit(root / FOLDER / "rules.py", 'self.tell("GameEnded", winner=self.winner)', "pass")
    edit(root / FOLDER / "rules.py", "30, 24, 3, 3", "0, 24, 3, 3")
    edit(root / FOLDER / "game.toml", "{ wind = 3 }", "{ cheers = 1 }")
    for more in ([], ["--capture", "games"]):
        said = cli("simulate", DECKS, "--games", 2, "--json", *more, cwd=root, expect=0).stdout
        assert [each["games"] for each in json.loads(said)["wins"]] == [2, 0]


def run_scenarios(cli, root, setup, *plays, expect):
    """Each play is a list of steps and what to expect after them."""
    scenarios = [
        {"name": f"s{at}", "why": "So.", "rules": [], "setup": setup, "steps": do, "expect": [want]}
        for at, (do, want) in enumerate(plays)
    ]
    (root / "tests/s.json").write_text(json.dumps({"game": "sky-race", "scenarios": scenarios}))
    return " ".join(cli("scenario", "tests/s.json", cwd=root, expect=expect).output.split())


def test_the_rival_can_be_asked_for_two_cards_and_give_them_in_any_order(cli, root):
    rules = root / FOLDER / "rules.py"
    edit(rules, "c for c in me.grass", "c for c in self.players[1].grass")
    edit(rules, 'self.current, "min": 1, "max": 1', '1, "min": 2, "max": 2')
    setup = {"p0": {"hand": ["Long Ladder"]}, "p1": {"grass": ["Bin Bag", "Box Kite"]}}
    cards, ladder = ["p1:Bin Bag", "p1:Box Kite"], {"op": "play", "card": "p0:Long Ladder"}
    plays = [
        ([ladder, {"op": "choose", "cards": each}], {"player": "p1", "hand_size": 2})
        for each in (cards, cards[::-1])
    ]
    assert "2 passed" in run_scenarios(cli, root, setup, *plays, expect=0)


def test_a_refused_step_is_explained(cli, root):
    edit(root / FOLDER / "game.toml", '["target"]', '["target", "victim"]')
    edit(root / FOLDER / "game.toml", '"NotEnoughWind", ', "")
    setup = {"p0": {"hand": ["Seagull", "Long Dragon"], "wind": 2}, "p1": {"sky": ["Box Kite"]}}
    gull, on = {"op": "play", "card": "p0:Seagull"}, {"winner": None}
    steps = [gull, gull | {"victim": "p1:Box Kite"}, gull | {"card": "p0:Long Dragon"}]
    said = run_scenarios(cli, root, setup, *(([step], on) for step in steps), expect=1)
    assert re.search(r"BadTarget. The action sent: play\(player=0, card=Seagull #\d\)", said)
    assert re.search(r"legal actions: play\(player=0, card=Seagull #\d, target=Box Kite", said)
    assert '"p1:Box Kite" names a card, but the tools do not look for one under "victim"' in said
    assert 'the code "NotEnoughWind", which is not declared' in said


def test_a_word_with_no_text_is_spelt_out(cli, root):
    words = '"tangle": {}, "shy": {}, "dive": {}, "artist": {"x-text": ""}, "wind":'
    edit(root / FOLDER / "card.schema.json", '"wind":', words)
    keys = '"artist": "Al", "tangle": 2, "shy": true, "dive": {"at": ["a", "b"]}, "lift"'
    edit(root / "cards/sky-race/box-kite.json", '"lift"', keys)
    said = cli("validate", "cards", cwd=root, expect=0).output
    assert "Box Kite: Tangle 2. Shy. Dive at a, b.\n" in said


def test_advice_is_about_this_game(cli, root):
    edit(root / FOLDER / "game.toml", '"name", "cost"', '"name", "tired"')
    said = cli("simulate", DECKS, "--games", 1, cwd=root, expect=1).output
    assert 'tired = "boolean?"' in said
    assert "misnamed" not in said
    assert "dearest" not in blind_spot("greedy", read_own_game(root / FOLDER))
    edit(root / DECKS, "Gust", "Zeppelin")
    assert "`cardwright cards --game sky-race`" in cli("validate", DECKS, cwd=root, expect=2).output


FRAYED, PAID_BACK = {"card": "p1:Box Kite", "string": 1}, {"player": "p0", "wind": 10}


def add_card(root, expect=(FRAYED, PAID_BACK)):
    card = {"game": "sky-race", "name": "Crow", "type": "trick", "cost": 1, "fray": 3, "wind": 1}
    (root / "cards/sky-race/crow.json").write_text(json.dumps(card))
    scenario = {
        **{"name": "crow", "why": "It frays.", "rules": [], "expect": list(expect)},
        "setup": {"p0": {"hand": ["Crow"]}, "p1": {"sky": ["Box Kite"]}},
        "steps": [{"op": "play", "card": "p0:Crow", "target": "p1:Box Kite"}],
    }
    if expect:
        (root / "tests/crow.json").write_text(
            json.dumps({"game": "sky-race", "scenarios": [scenario]})
        )


def failed_checks(cli, root, *more, expect):
    said = cli("expansion-check", "--card", "Crow", "--json", *more, cwd=root, expect=expect)
    return [each["check"] for each in json.loads(said.stdout)["checks"] if not each["passed"]]


def test_a_card_that_is_data_passes_whatever_became_of_the_courses_engine(cli, git, root):
    add_card(root)
    edit(root / "src/harness.py", "def load_cards", "def load_cards_later")
    git(root, "add", "-A")
    git(root, "commit", "-m", "Add a crow")
    said = cli("expansion-check", "--card", "cards/sky-race/crow.json", cwd=root, expect=0).output
    assert "PASSED. Crow was added without touching the engine." in said
    assert failed_checks(cli, root, "--since", "HEAD~2", expect=1) == ["changes"]
    assert failed_checks(cli, root, "--since", "no-such-commit", expect=3) == []


def test_a_card_that_needed_a_new_word_fails_until_that_is_the_base(cli, git, root):
    add_card(root)
    edit(root / FOLDER / "card.schema.json", '"wind":', '"gale":')
    edit(root / FOLDER / "rules.py", 'card.get("wind"', 'card.get("gale"')
    edit(root / "cards/sky-race/crow.json", "wind", "gale")
    assert failed_checks(cli, root, expect=1) == ["changes", "cards"]
    git(root, "commit", "-am", "Rename a word")
    assert failed_checks(cli, root, expect=0) == []


@pytest.mark.parametrize(
    ("test", "failed"), [('== "Crow"', ["name", "twin"]), ('.startswith("Cr")', ["twin"])]
)
def test_a_card_that_the_engine_knows_by_name_fails(cli, git, root, test, failed):
    edit(root / FOLDER / "rules.py", 'card.get("wind", 0)', f'(card["name"]{test})')
    git(root, "commit", "-am", "Know the crow")
    add_card(root)
    assert failed_checks(cli, root, expect=1) == failed


@pytest.mark.parametrize(
    ("expect", "said"),
    [((), "No scenario"), ([FRAYED], 'without its "wind"')],
)
def test_a_card_that_is_not_shown_to_work_gets_no_verdict(cli, root, expect, said):
    add_card(root, expect)
    assert said in cli("expansion-check", "--card", "Crow", cwd=root, expect=3).output


def test_a_card_of_the_courses_game_is_judged_in_the_same_way(cli, make_workspace):
    root = make_workspace(4)
    effects = [{"damage": {"to": "enemyHero", "amount": 4}}]
    card = {"name": "Crow", "type": "spell", "class": "neutral", "cost": 1, "effects": effects}
    scenario = {
        **{"name": "crow", "why": "It hurts.", "rules": [], "setup": {"p0": {"hand": ["Crow"]}}},
        "steps": [{"op": "play", "card": "p0:Crow"}],
        "expect": [{"player": "p1", "health": 26}],
    }
    (root / "cards/crow.json").write_text(json.dumps(card))
    (root / "tests/crow.json").write_text(json.dumps({"scenarios": [scenario]}))
    assert failed_checks(cli, root, expect=0) == []
    edit(root / "cards/crow.json", '"amount": 4', '"amount": 5')
    assert failed_checks(cli, root, expect=1) == ["test"]


def test_the_bot_weighs_the_stats_that_the_definition_names(cli, root):
    """Boosting changes no zone's size, so only "sky.lift" can tell it which kite to aim at."""
    deck = {"deck": ["Bin Bag", "Ribbon Tail"] * 5}
    (root / DECKS).write_text(json.dumps({"game": "sky-race", "p0": deck, "p1": deck}))
    words = ["--games", 1, "--p0", "look-ahead", "--p1", "look-ahead", "--capture", "games"]
    cli("simulate", DECKS, *words, cwd=root, expect=0)
    commands = json.loads((root / "games/seed-0-game-1.capture.json").read_text())["commands"]
    aims = {(each["player"], each["target"][:2]) for each in commands if "target" in each}
    assert aims == {(0, "p0"), (1, "p1")}
