"""From `new word` on: every command honours the word, and the course never meets it."""

import json
import shutil
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

from cardwright.course.modules import find_module

DRAIN = """

from engine.kernel.events import Event


@dataclass
class DrainUsed(Event):
    target: int
    amount: int
    by_spell: bool = True


@dataclass(frozen=True)
class Drain(Heal):
    def apply(self, game, context):
        amount = self.amount.evaluate(game, context)
        for target in self.to.select(game, context):
            game.emit(DrainUsed(target, amount))
            deal_damage(game, context.source, target, amount)
            heal(game, hero(context.player), amount)


RULES |= Ruleset(
    events=(DrainUsed,),
    words={"effect.drain": lambda r, it: Drain(r.selector(it["to"]), r.value(it["amount"]))},
)
"""
EXAMPLE = "Drain Example"


def write(file, value):
    file.parent.mkdir(exist_ok=True)
    file.write_text(value if isinstance(value, str) else json.dumps(value), encoding="utf-8")
    return file


def decks(root, name):
    side = {"class": "mage", "deck": [name, "Chillwind Yeti"] * 5}
    return write(root / "notes" / "decks.json", {"p0": side, "p1": side})


def scenario_with(name):
    setup, expect = {"p0": {"hand": [name]}}, [{"player": "p0", "hand_size": 1}]
    return {
        "scenarios": [
            {"name": "held", "why": "It is.", "rules": [], "setup": setup, "expect": expect}
        ]
    }


def run_pytest(root, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-rA", *arguments]
    return subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8").stdout


@pytest.fixture(scope="module")
def original(copy_workspace, cli, tmp_path_factory):
    root = copy_workspace(tmp_path_factory.mktemp("words") / "engine", 12)
    cli("new", "word", "drain", cwd=root, expect=0)
    return root


@pytest.fixture
def untaught(original, tmp_path):
    return shutil.copytree(original, tmp_path / "engine")


@pytest.fixture
def taught(untaught):
    with (untaught / "src/engine/tavern/effects.py").open("a", encoding="utf-8") as file:
        file.write(DRAIN)
    word = untaught / "src/words/drain.json"
    write(word, word.read_text("utf-8").replace('["target", ', '["by_spell", "target", '))
    return untaught


def test_every_tool_honours_the_word(taught, cli):
    def said(*arguments):
        return cli(*arguments, cwd=taught, expect=0).stdout

    text = "Drain 3 Health from the enemy hero."
    assert text in said("validate", "src/words", "cards", "tests")
    assert text in cli("validate", taught / "cards", cwd=taught.parent, expect=0).stdout
    assert text in said("cards")
    assert "1 passed" in said("scenario", "tests")
    assert EXAMPLE in said("census", "effect.drain")
    assert "The ratchet holds" in said("ratchet")
    said("simulate", decks(taught, EXAMPLE), "--games", 2, "--jobs", 2, "--capture", "games")
    capture = taught / "games" / "seed-0-game-2.capture.json"
    assert "DrainUsed" in said("repro", capture, "--list")
    assert "as captured" in said("repro", capture)
    effects = taught / "src/engine/tavern/effects.py"
    write(
        effects,
        effects.read_text("utf-8").replace("DrainUsed(target, amount)", "DrainUsed(target, 0)"),
    )
    assert "DrainUsed" in cli("repro", capture, cwd=taught, expect=1).stdout


def test_the_editor_follows_the_words_file(untaught, cli, git):
    settings = json.loads((untaught / ".vscode/settings.json").read_bytes())
    chooser = untaught / settings["json.schemas"][0]["url"]
    card = json.loads((untaught / "cards/drain-example.json").read_bytes())

    def is_valid():
        schema = chooser.with_name(json.loads(chooser.read_bytes())["$ref"])
        return Draft202012Validator(json.loads(schema.read_bytes())).is_valid(card)

    assert is_valid()
    assert git(untaught, "status", "--porcelain") == ""
    word = untaught / "src/words/drain.json"
    write(word, word.read_text("utf-8").replace('"drain"', '"sap"'))
    cli("validate", word, cwd=untaught, expect=0)
    assert not is_valid()
    assert "drain" not in (untaught / "course/card.schema.json").read_text("utf-8")


def test_a_bad_card_stops_only_what_needs_it(untaught, cli):
    write(untaught / "cards/slip.json", '{"name": "Odd One", "type": "minion" "cost": 1,')
    summon = {"type": "spell", "cost": 1, "effects": [{"summon": {"card": "Odd One"}}]}
    write(untaught / "cards/caller.json", {"name": "Caller", **summon})
    for name in ("Caller", "Chillwind Yeti"):
        write(untaught / f"tests/{name}.json", scenario_with(name))
    write(
        untaught / "tests/test_mine.py",
        "def test_plain(new_game):\n    assert new_game().summon(0, 'Chillwind Yeti')\n"
        "def test_drain(new_game):\n    new_game().give(0, 'Drain Example')\n",
    )
    listed = cli("cards", cwd=untaught, expect=0)
    assert "Chillwind Yeti" in listed.stdout
    assert all(each in listed.stderr for each in ("slip.json:1", "caller.json", EXAMPLE))
    plain = decks(untaught, "Wolfrider")
    for options in ([], ["--reference"], ["--against-reference"]):
        cli("simulate", plain, "--games", 1, *options, cwd=untaught, expect=0)
    cli("census", "effect.summon", cwd=untaught, expect=0)
    cli("scenario", "tests/Chillwind Yeti.json", cwd=untaught, expect=0)
    for command in (
        ["scenario", "tests/Caller.json"],
        ["simulate", decks(untaught, "Odd One")],
        ["ratchet"],
    ):
        assert "slip.json:1" in cli(*command, cwd=untaught, expect=2).stderr
    assert (
        "effect.drain" in cli("simulate", decks(untaught, EXAMPLE), cwd=untaught, expect=1).output
    )
    said = run_pytest(untaught, "tests")
    assert "3 failed, 2 passed" in said
    assert "PASSED tests/test_mine.py" in said and "PASSED tests/Chillwind Yeti.json" in said
    assert "slip.json:1" in said and "not one of its cards" not in said


def test_the_reference_says_that_it_lacks_the_word(taught, cli):
    for option in ("--reference", "--against-reference"):
        said = cli("simulate", decks(taught, EXAMPLE), option, cwd=taught, expect=2).stderr
        assert '"drain"' in said and "your" in said


def test_the_word_cannot_slip_into_a_drop(taught, cli):
    cli("drop", 12, cwd=taught, expect=0)
    assert "is open" in cli("new", "word", "sap", cwd=taught, expect=2).stderr
    [answer] = find_module(12).drop.answer_files
    card = json.loads(answer.read_bytes())
    write(taught / "cards" / answer.name, card)
    assert " failed" not in run_pytest(taught, "course/12-combat/expansion")
    drain = [{"drain": {"to": "enemyHero", "amount": 0}}]
    write(
        taught / "cards" / answer.name,
        card | {"deathrattle" if card["type"] == "minion" else "effects": drain},
    )
    result = cli("expansion-check", cwd=taught)
    assert result.exit_code != 0 and "is a word of your own" in result.output
    assert "is a word of your own" in run_pytest(taught, "course/12-combat/expansion")


def test_new_word_refuses_before_it_writes(untaught, make_workspace, cli, git):
    write(untaught / "cards/sap-example.json", "mine")
    for name, said in {"drain": "already", "freeze": "module 16", "sap": "there already"}.items():
        assert said in cli("new", "word", name, cwd=untaught, expect=2).stderr
    assert (
        "module 23" in cli("new", "word", "tax", "--game", "stack", cwd=untaught, expect=2).stderr
    )
    assert git(untaught, "status", "--porcelain") == "?? cards/sap-example.json"
    assert "module 04" in cli("new", "word", "sap", cwd=make_workspace(), expect=2).stderr
