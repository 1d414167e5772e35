"""Games played by clicking."""

import json
import re
import shlex

import pytest

HOSTILE = "<img src=x onerror=alert(1)></script>"
ENDINGS = {
    "stack": r"^(You|The bot) (ran out of life|had to draw from an empty deck)\.$",
    "heist": r"^(You|The bot) started a turn with \d+ dice in the haul\.$",
}
# The code of the word that `new word drain --game stack` starts, with more fields to its event.
DRAIN = """
@dataclass
class DrainUsed(Event):
    source: int
    target: int
    amount: int
    by_spell: bool = True


class Drain(Damage):
    def apply(self, game, context):
        for target in self.to.select(game, context):
            game.emit(DrainUsed(context.source, target, self.amount.evaluate(game, context)))
        super().apply(game, context)


RULES |= Ruleset(
    events=(DrainUsed,),
    words={"effect.drain": lambda r, it: Drain(r.selector(it["to"]), r.value(it["amount"]))},
)
"""

# Takes the first thing that the page offers until the game ends. It clicks from inside the page,
# because several hundred clicks from outside would take most of a minute.
PLAY_TO_THE_END = """async () => {
  const offers = [".options + .actions .primary", ".gap", ".confirm:enabled", ".far .target .body",
                  ".target .body", ".answer:not([aria-pressed=true])", ".ready .body",
                  "#buttons .primary", "#buttons .control:last-child"];
  while (!document.querySelector(".outcome, .crash")) {
    if (document.body.ariaBusy === "false") {
      const needsMore = document.querySelector(".actions .primary:disabled");
      const wanted = needsMore ? [".options .piece:not(.picked) .body"] : offers;
      wanted.map((each) => document.querySelector(each)).find(Boolean).click();
    }
    await new Promise((done) => setTimeout(done));
  }
}"""


@pytest.fixture
def sit(browse):
    def open_game(served, pace="Instant", **options):
        page = browse(served.address, **options)
        page.select_option("#pace", label=pace)
        return settled(page)

    return open_game


def settled(page):
    page.wait_for_selector("body[aria-busy=false]", timeout=60_000)
    return page


def click(page, selector):
    page.locator(selector).first.click()
    settled(page)


def held(name):
    return f".near .hand .body:has(.name:text-is({json.dumps(name)}))"


def write_decks(root, yours, bots, **more):
    decks = {"p0": {"deck": yours}, "p1": {"deck": bots}, **more}
    (root / "decks.json").write_text(json.dumps(decks), encoding="utf-8")
    return "--decks", "decks.json", "--seed", 1


def replay(cli, root, command, expect):
    words = shlex.split(command)
    assert words[0] == "cardwright"
    return cli(*words[1:], cwd=root, expect=expect).output


def test_a_whole_game_on_the_reference_and_its_capture(serve, sit, browse, cli, make_workspace):
    root = make_workspace()
    page = sit(serve(root, "--reference", "--seed", 5))
    page.evaluate(PLAY_TO_THE_END)
    outcome = page.inner_text(".outcome")
    assert outcome in ("You win", "The bot wins")
    assert page.inner_text(".sheet .ending").endswith(" hero has no Health left.")
    assert "You attack" in page.inner_text("#log") and "The bot plays" in page.inner_text("#log")
    click(page, "#save")
    said = replay(cli, root, page.inner_text(".command"), expect=0)
    assert "events are as captured" in said
    viewer = browse(root / said.rpartition(" open ")[2].strip())
    viewer.keyboard.press("End")
    assert viewer.inner_text("#caption") == f"Player {int(outcome != 'You win')} wins"
    click(page, ".actions .primary")
    assert page.inner_text("#game") == "seed 6"


@pytest.mark.parametrize(
    ("game", "logged"),
    [
        ("stack", ["You cast", "You attack", "The bot casts", "resolves"]),
        ("heist", ["You called", "Your rival played", "came up", "You stole"]),
    ],
)
def test_a_whole_later_game_and_its_capture(game, logged, serve, sit, browse, cli, tmp_path):
    # With dealt decks, a stack game is a long one.
    short = ["Mudflat Courier", "Wisp Sting", "Parish Sexton", "Barley Courage"] * 2
    deal = write_decks(tmp_path, short, short, game=game) if game == "stack" else ("--seed", 1)
    page = sit(serve(tmp_path, "--reference", "--game", game, "--bot", "default", *deal))
    page.evaluate(PLAY_TO_THE_END)
    outcome, log = page.inner_text(".outcome"), page.inner_text("#log")
    assert [each for each in logged if each not in log] == []
    assert "passes" not in log
    assert re.search(ENDINGS[game], page.inner_text(".sheet .ending"))
    page.reload()
    assert settled(page).inner_text("#log") == log
    click(page, "#save")
    said = replay(cli, tmp_path, page.inner_text(".command"), expect=0)
    assert "events are as captured" in said
    viewer = browse(tmp_path / said.rpartition(" open ")[2].strip())
    viewer.keyboard.press("End")
    assert viewer.inner_text("#caption") == f"Player {int(outcome != 'You win')} wins"


def test_casting_in_steps_looking_and_casting_from_the_graveyard(serve, sit, cli, make_workspace):
    root = make_workspace(24)
    hit = {"damage": {"to": {"target": 1}, "amount": 1}}
    modes = [
        {"targets": [{"type": "player"}], "effects": [hit]},
        {"effects": [{"gainLife": {"amount": "x"}}]},
        {"effects": [{"look": {"count": 2}}]},
    ]
    spell = {"name": "Big Spell", "type": "trick", "x": True, "muster": True, "echo": True}
    imp = {"name": "Imp", "type": "creature", "attack": 1, "health": 1}
    imp["triggers"] = [
        {"on": {"cast": {"type": "trick"}}, "effects": [{"gainLife": {"amount": 1}}]}
    ]
    imp["triggers"] *= 2
    for card in (spell | {"choose": 3, "modes": [*modes, modes[1]]}, imp):
        text = json.dumps({"game": "stack", "cost": 0} | card)
        (root / f"cards/{card['type']}.json").write_text(text, encoding="utf-8")
    yours = ["Big Spell"] * 4 + ["Imp"] * 4
    page = sit(serve(root, *write_decks(root, yours, ["Grandfather Pike"] * 9, game="stack")))

    for selector in (held("Imp"), "text=Cast it", held("Imp")):
        click(page, selector)
    assert "stack.timing" in page.inner_text(".refusal")
    for selector in ("text=Let it resolve", held("Big Spell"), "text=Cast it"):
        click(page, selector)
    assert page.is_disabled(".confirm")
    for selector in (*(f".answer >> nth={at}" for at in range(3)), ".confirm"):
        click(page, selector)
    assert page.locator(".answer").all_inner_texts() == ["X = 0", "X = 1", "X = 2"]
    click(page, ".answer >> nth=2")
    assert page.locator(".target .name").all_inner_texts() == ["The bot", "You"]
    click(page, ".unit .body")
    assert "stack.slots" in page.inner_text(".refusal")
    for selector in (".far .target .body", ".unit.target .body"):
        click(page, selector)
    assert page.locator("[data-zone=waiting] .target").count() == 2
    click(page, ".target .body")
    assert page.locator("[data-zone=stack] .name").all_inner_texts() == ["Imp", "Imp", "Big Spell"]
    assert "X = 2" in page.inner_text("[data-zone=stack] [data-aims]")

    click(page, "text=Pass until something happens")
    assert "bottom of your deck" in page.inner_text(".sheet h1")
    for selector in (".options .body", ".actions .primary"):
        click(page, selector)
    assert page.locator(".life").all_inner_texts() == ["19", "24"]
    assert page.inner_text(".hand .ready .banner") == "graveyard"
    for selector in ("#buttons >> text=On to combat", "text=Pass until something happens"):
        click(page, selector)
    assert page.inner_text(".standing") == "Your turn 3 · You have priority"
    click(page, "#save")
    command = page.inner_text(".command").removesuffix(" --view")
    assert "events are as captured" in replay(cli, root, command, expect=0)


def test_an_event_of_ones_own_word_is_told_in_words(serve, sit, cli, make_workspace):
    root = make_workspace(24)
    cli("new", "word", "drain", "--game", "stack", cwd=root, expect=0)
    with (root / "src/engine/stack/effects.py").open("a", encoding="utf-8") as file:
        file.write(DRAIN)
    with (root / "src/engine/stack/view.py").open("a", encoding="utf-8") as file:
        file.write('_SHOWN |= {"by_spell"}\n')
    word = json.loads((file := root / "src/words/stack-drain.json").read_bytes())
    word["events"]["DrainUsed"] += ["source", "by_spell"]
    file.write_text(json.dumps(word), encoding="utf-8")
    decks = write_decks(root, ["Drain Example"] * 9, ["Grandfather Pike"] * 9, game="stack")
    page = sit(serve(root, *decks), width=390, height=720)
    for selector in (held("Drain Example"), "text=Cast it", "#more"):
        click(page, selector)
    told = "Drain used by Drain Example on the bot (amount 3, by spell)"
    assert f"Drain Example resolves\n{told}\nThe bot takes 3 damage" in page.inner_text("#log")


def test_mulligan_modes_places_targets_and_refusals(serve, sit, tmp_path):
    yours = ["Wisp", "Wisp", "Argent Squire", "Power of the Wild"]
    page = sit(serve(tmp_path, "--reference", *write_decks(tmp_path, yours, ["Shieldbearer"] * 9)))
    page.keyboard.press("Enter")
    assert page.inner_text(".actions .primary") == "Swap 1 card"
    click(page, ".actions .primary")
    assert "You swap " in page.inner_text("#log")
    assert page.locator(".near .hand .ready").count() == 3

    click(page, held("Power of the Wild"))
    assert "enough mana" in page.inner_text(".refusal") and "cost.pay" in page.inner_text(
        ".refusal"
    )
    page.locator(held("Wisp")).first.press("Enter")
    page.keyboard.press("Enter")
    click(settled(page), held("Argent Squire"))
    click(page, ".gap")
    assert page.locator(".near .unit .name").all_inner_texts() == ["Argent Squire", "Wisp"]
    click(page, ".near .unit .body")
    assert "only arrived this turn" in page.inner_text(".refusal")

    page.select_option("#pace", label="Steady")
    page.click("text=End turn")
    page.wait_for_selector("#spotlight :text('Shieldbearer')")
    page.select_option("#pace", label="Instant")
    click(settled(page), ".near .unit .body")
    assert set(page.locator(".target .name").all_inner_texts()) == {"Shieldbearer"}
    click(page, ".far .leader .body")
    assert "combat.taunt" in page.inner_text(".refusal")
    page.keyboard.press("Escape")

    click(page, held("Power of the Wild"))
    modes = page.locator(".answer").all_inner_texts()
    assert len(modes) == 2 and "Panther" in modes[1]
    click(page, ".answer >> nth=0")
    assert page.locator(".near .unit .attack").all_inner_texts() == ["2", "2"]


def test_picking_an_ability_playing_from_the_deck_and_aiming_a_trigger(serve, sit, cli, tmp_path):
    yours = ["Odd-Job Cellarman", "Paid Heckler", "Under the Floorboards"] * 6
    page = sit(serve(tmp_path, "--reference", *write_decks(tmp_path, yours, ["Shieldbearer"] * 20)))
    click(page, ".actions .primary")
    for _ in range(5):
        click(page, "text=End turn")
    for _ in range(2):
        click(page, held("Odd-Job Cellarman"))
    click(page, ".near .unit .body")
    labels = page.locator(".answer").all_inner_texts()
    assert len(labels) == 2 and "1 damage" in labels[0] and "3 Armor" in labels[1]
    click(page, ".answer >> nth=1")
    assert "Odd-Job Cellarman, choosing “Once a turn" in page.inner_text("#log")
    click(page, "text=End turn")

    click(page, ".near .hand .ready .body:has-text('Under the Floorboards')")
    click(page, "text=Play it")
    assert "You play Under the Floorboards" in page.inner_text("#log")
    click(page, held("Paid Heckler"))
    click(page, ".gap")
    click(page, "text=End turn")
    assert "Paid Heckler" in page.inner_text("#message")
    click(page, ".far .target .body")
    assert "takes 2 damage" in page.inner_text("#log")

    click(page, "#save")
    [capture] = tmp_path.rglob("play-seed-1*")
    cli("repro", capture, "--reference", expect=0)


def test_a_crash_says_where_and_is_captured_and_names_stay_text(serve, sit, cli, make_workspace):
    root = make_workspace(12)
    card = {"name": HOSTILE, "type": "minion", "cost": 0, "attack": 1, "health": 1}
    (root / "cards").mkdir(exist_ok=True)
    (root / "cards/odd.json").write_text(json.dumps(card), encoding="utf-8")
    calls = root / "src/engine/calls/actions.py"
    sound = calls.read_text(encoding="utf-8")
    line = f"    if action['action'] == 'end_turn': raise KeyError({HOSTILE!r})\n"
    acts = "    refusal = commands.act("
    calls.write_text(sound.replace(acts, line + acts), encoding="utf-8")
    # From here, the command that replays the capture has the workspace's awkward name in it.
    (inner := root / "notes/today").mkdir(parents=True)
    page = sit(serve(inner, *write_decks(inner, [HOSTILE] * 9, ["Wolfrider"] * 9)), width=360)
    for _ in range(2):
        click(page, held(HOSTILE))
    assert page.inner_text(".unit .name") == HOSTILE
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    click(page, "text=End turn")
    assert page.inner_text(".crash h1") == "The engine crashed"
    assert HOSTILE in page.inner_text(".cause")
    number = sound[: sound.index(acts)].count("\n") + 1
    assert page.inner_text(".frames .place") == f"src/engine/calls/actions.py:{number} in act"
    assert page.locator("img").count() == 0
    command = page.inner_text(".command")
    assert root.name in shlex.split(command)[2]
    assert "crash is still there" in replay(cli, inner, command, expect=1)

    calls.write_text(sound, encoding="utf-8")
    click(page, ".crash .primary")
    click(page, "text=End turn")
    assert "Turn 3" in page.inner_text(".standing")
