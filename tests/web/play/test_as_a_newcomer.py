"""What someone new to the page, or to card games, trips on. Each game has one server."""

import json
import re
from functools import cache
from pathlib import Path

import pytest

from cardwright.play.captures.capture import read_capture

LAPTOP, PHONE = {"width": 1366, "height": 657}, {"width": 390, "height": 720}


def minion(name, **more):
    return {"name": name, "type": "minion", "cost": 0, "attack": 1, "health": 3} | more


def creature(name, **more):
    return minion(name, game="stack", type="creature", **more)


def of_heist(name, kind, **more):
    return {"name": name, "game": "heist", "type": kind, "cost": 0} | more


def on_entering(*effects):
    return [{"on": {"entered": {"self": True}}, "effects": list(effects)}]


DRAW = {"draw": {"count": 1}}
DISCARD = {
    "from": {"each": {"zone": "hand", "side": "friendly"}},
    "effects": [{"discard": {"cards": "it"}}],
}
CARDS = {
    "tavern": [
        minion("Wall", keywords=["taunt"]),
        minion("Adder", keywords=["poison", "divineShield"], deathrattle=[DRAW]),
        minion("Fan", triggers=[{"on": {"afterCast": {}}, "effects": []}]),
        minion(
            "Crowd",
            battlecry=[{"summon": {"card": "Wall", "count": 6}}, {"draw": {"count": 7}}],
        ),
        {
            "name": "Rummage",
            "type": "spell",
            "cost": 0,
            "modes": [
                {"effects": [{"gainArmor": {"amount": 2}}]},
                {"effects": [{"choose": DISCARD}]},
            ],
        },
    ],
    "stack": [
        creature("Runner", keywords=["swift"], triggers=on_entering({"gainLife": {"amount": 1}})),
        creature("Straw", keywords=["swift"]),
        creature("Bystander", attack=0, keywords=["soaring"]),
        creature(
            "Crowd",
            attack=0,
            triggers=on_entering(
                {"summon": {"card": "Bystander", "count": 6}}, {"draw": {"count": 3}}
            ),
        ),
    ],
    "heist": [
        of_heist("Lookout", "unit", power=1, keywords=["blocker"], triggers=on_entering(DRAW)),
        of_heist("Cap", "gear", auras=[{"to": "host", "keywords": ["eager"]}]),
        of_heist(
            "Pep", "program", target={"side": "friendly"}, effects=[{"ready": {"to": "chosen"}}]
        ),
    ],
}
# The bot can afford none of these in the first turns.
IDLE = {"tavern": "War Golem", "stack": "Grandfather Pike", "heist": "Big Marguerite"}
LEADERS = ["Old Sluice", "Captain Ebb", "Dame Ottoline"]

# Costs a fraction of a real click, which the tests of pointing use.
CLICK = "(node) => node.click()"
# As a browser that does not count taps reports them.
TAP_TWICE = """(node) => {
  const { x, y } = node.getBoundingClientRect();
  const tap = { bubbles: true, detail: 1, pointerType: "touch", clientX: x + 20, clientY: y + 9 };
  for (const _ of [1, 2]) {
    const under = document.elementFromPoint(tap.clientX, tap.clientY);
    under.dispatchEvent(new PointerEvent("click", tap));
  }
}"""


class Player:
    """A tab, and what a person does in it."""

    def __init__(self, page, served=None):
        self.page, self.served = page, served
        page.select_option("#pace", label="Instant")
        self.wait()

    def wait(self):
        self.page.wait_for_selector("body[aria-busy=false]", timeout=60_000)

    def click(self, *selectors):
        for each in selectors:
            self.page.locator(each).first.evaluate(CLICK)
            self.wait()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait()

    def read(self, selector):
        return self.page.inner_text(selector)

    def names(self, selector):
        return self.page.locator(f"{selector} .name").all_inner_texts()

    def focus(self):
        return self.page.evaluate(
            "document.activeElement.ariaLabel ?? document.activeElement.innerText"
        )


def card(name, within=".near .hand"):
    return f"{within} .body:has(.name:text-is({json.dumps(name)}))"


def button(label):
    return f"button.control:visible:text-is({json.dumps(label)})"


def write_cards(folder, cards):
    folder.mkdir(exist_ok=True)
    for at, each in enumerate(cards):
        (folder / f"{at}.json").write_text(json.dumps(each), encoding="utf-8")


@pytest.fixture(scope="module")
def deal(serve_for_module, tmp_path_factory):
    """Starts a game between these decks, on that game's server, which reads them afresh."""
    root = tmp_path_factory.mktemp("play")

    @cache
    def server(game):
        write_cards(root / game, CARDS[game])
        given = "--cards", game, "--decks", f"{game}.json"
        return serve_for_module(root, "--reference", "--bot", "default", "--seed", 1, *given)

    started = set()

    def start(game, *seated):
        beside = {"leaders": LEADERS} if game == "heist" else {}
        decks = {f"p{at}": {"deck": each} | beside for at, each in enumerate(seated)}
        marker = {} if game == "tavern" else {"game": game}
        (root / f"{game}.json").write_text(json.dumps(decks | marker), encoding="utf-8")
        if game in started:
            assert "error" not in server(game).ask("/new")
        started.add(game)
        return server(game)

    return start


@pytest.fixture
def sit(deal, browse):
    """A deck no larger than the opening hand is all in that hand, whatever the seed."""

    def start(game, yours, bots=None, **options):
        served = deal(game, yours, bots or [IDLE[game]] * 20)
        player = Player(browse(served.address, **LAPTOP | options), served)
        if game == "tavern":
            player.click(button("Keep them all"))
        return player

    return start


@pytest.mark.parametrize(
    ("game", "name", "goal", "gloss", "rule"),
    [
        (
            "tavern",
            "Wall",
            "enemy hero's Health",
            "Taunt: Enemies must attack this",
            "combat.taunt",
        ),
        ("stack", "Straw", "opponent's life", "Swift: It can attack", "stack.priority"),
        ("heist", "Lookout", "7 dice", "Blocker: While it is ready", "heist.steal"),
    ],
)
def test_a_finger_finds_the_goal_a_keywords_meaning_and_the_rules(
    game, name, goal, gloss, rule, deal, browse
):
    served = deal(game, [name] * 9, [IDLE[game]] * 9)
    player = Player(browse(served.address, **PHONE, has_touch=True))
    page, word = player.page, gloss.partition(":")[0]
    assert goal in player.read("#detail .goal")
    page.locator(card(name, ".options" if game == "tavern" else ".hand")).first.tap()
    assert gloss in player.read("#detail .glossary")
    assert word not in "".join(page.locator("#detail p").all_inner_texts())
    page.tap("#help")
    page.wait_for_selector("#guide[open]")
    assert goal in player.read("#guide") and gloss in player.read("#guide")
    assert page.locator("#guide .lessons li").count() >= 5
    rules = page.locator("#guide details code:first-child").all_text_contents()
    assert rule in rules and (game == "stack") == ("stack.priority" in rules)
    page.tap("#guide >> text=Close")
    assert not page.is_visible("#guide")


def test_a_keyword_that_a_card_file_defines_is_explained_by_its_own_text(sit):
    player = sit("tavern", ["Adder"] * 4)
    table = player.page.locator("main").bounding_box()
    player.page.hover(card("Adder"))
    assert player.page.locator("main").bounding_box() == table
    lines = player.page.locator("#detail .glossary li").all_inner_texts()
    entries = dict(each.split(": ", 1) for each in lines)
    assert entries.keys() == {"Poison", "Divine Shield", "Deathrattle"}
    assert "destroy" in entries["Poison"]
    assert player.read("#detail p:nth-child(2)") == "Deathrattle: Draw a card."


def test_the_page_lists_ones_own_cards(serve, browse, tmp_path):
    write_cards(tmp_path / "cards", [minion("Test Card"), minion("Chick", token=True)])
    served = serve(tmp_path, "--reference", "--cards", "cards", "--seed", 1)
    player = Player(browse(served.address))
    assert player.read("#dealt .held") == "Your own cards in this deck: Test Card"
    player.click("#dealt .lacking summary")
    assert player.read("#dealt li") == "Chick: a token is made by another card."
    capture = read_capture(Path(served.ask("/capture")["capture"]["path"]))
    assert capture.opening.setup["players"][0]["deck"].count("Test Card") == 2


def test_a_second_click_does_not_land_on_what_the_first_put_there(sit):
    player = sit("tavern", ["Wall"] * 4)
    page = player.page
    player.click(card("Wall"))
    page.dblclick(button("Cancel"))
    player.wait()
    assert "Turn 1" in player.read(".standing") and player.names(".unit") == []
    player.click(card("Wall"))
    page.locator(button("Cancel")).evaluate(TAP_TWICE)
    player.wait()
    assert "Turn 1" in player.read(".standing")
    page.locator(card("Wall")).first.dblclick()
    player.wait()
    assert player.names(".unit") == ["Wall"]


def test_saving_and_dealing_again_while_the_bot_moves(sit):
    player = sit("tavern", ["Wall"] * 9, ["Wall"] * 9)
    page, seed = player.page, player.read("#game")
    page.on("dialog", lambda asked: asked.accept())
    # So slow that the bot is still moving however long this test takes.
    page.eval_on_selector("#pace option:checked", "(option) => (option.value = 1000)")
    page.click(button("End turn"))
    page.click("#save")
    assert "cardwright repro" in player.read("#notice .command")
    assert page.get_attribute("body", "aria-busy") == "true"
    page.route("**/new", lambda route: route.fulfill(json={"error": "No deal."}), times=1)
    page.click("#again")
    page.wait_for_selector("#notice >> text=No deal.")
    assert page.get_attribute("body", "aria-busy") == "true"
    page.click("#again")
    player.wait()
    assert player.read("#game") != seed and player.read(".sheet h1") == "Your opening hand"


def test_the_keyboard_goes_to_the_next_thing_to_pick(sit):
    player = sit("tavern", ["Wall", "Wall", "War Golem", "War Golem"])
    assert re.fullmatch(r"Wall, .*Taunt, playable", player.focus())
    stops = []
    for _ in range(2):
        player.press("Tab")
        stops.append(player.focus().split(",")[0])
    assert stops == ["Wall", "End turn"]
    player.press("Shift+Tab", "Enter")
    assert player.focus() == "Play it"
    player.press("Enter")
    assert player.focus().endswith("playable")
    player.press("Enter")
    assert player.focus() == "Place 2 in the row"
    player.press("Escape")
    assert player.focus().startswith("Wall")
    player.press("Enter", "Enter")
    assert player.focus() == "End turn"
    player.press("Enter")
    while not player.focus().startswith("Wall"):
        player.press("Tab")
    player.press("Enter")
    assert re.fullmatch(r"Hero, .*can be picked", player.focus())
    player.press("Enter", "ArrowUp")
    assert "You attack the bot's hero" in player.read("#log")
    # The arrows reach what Tab passes over, and the panel follows them.
    assert player.focus().split(",")[0] in player.read("#detail")
    assert not player.focus().endswith("playable")


def test_a_wrong_target_is_told_what_the_card_wants(sit):
    player = sit("tavern", ["Shattered Sun Cleric", "Wall", "Wall", "Execute"])
    player.click(card("Execute"))
    assert player.read(".refusal b") == "It needs a damaged enemy minion to aim at, and has none."
    player.click(card("Wall"), button("Play it"), button("End turn"), button("End turn"))
    player.click(card("Shattered Sun Cleric"), ".gap", ".far .leader .body")
    assert player.read(".refusal b") == "The target must be a friendly minion."
    assert "filter must pass" not in player.read(".refusal")

    player = sit("stack", ["Open the Sluices"] * 9)
    player.click(card("Open the Sluices"), button("Cast it"), button("X = 0"), ".hand .body")
    assert player.read(".refusal b") == "The target must be a creature or player."

    player = sit("heist", ["Lookout", "Pep"] * 2 + ["Pep"])
    player.click(card("Pep"))
    assert player.read(".refusal b") == "It needs a friendly unit to aim at, and has none."


def test_the_numbers_of_the_card_being_read_follow_the_game(sit):
    player = sit("tavern", ["Moonfire"] * 9)
    player.click(card("Moonfire"), ".far .leader .body")
    assert "Health 29 of 30" in player.read("#detail")


def test_the_log_is_in_plain_words(sit):
    player = sit("tavern", ["Fan", "Rummage", "Wall", "Wall"])
    player.click(card("Fan"), button("Play it"), card("Rummage"), ".answer >> nth=1")
    player.click(".options .body", button("Confirm"))
    lines = player.read("#log").splitlines()
    assert "You keep the opening hand" in lines
    assert re.fullmatch(r"You play Rummage, choosing “.*discard.*”", lines[-3])
    assert lines[-2:] == ["You discard Wall", "Fan reacts to a spell"]


def test_a_stale_tab_is_refused_and_brought_up_to_date(sit, browse):
    player = sit("tavern", ["Wall"] * 9)
    stale = Player(browse(player.served.address))
    player.click(button("End turn"))
    stale.click(button("End turn"))
    assert "moved on in another tab" in stale.read(".refusal")
    assert stale.read(".standing") == player.read(".standing") == "Turn 3 · Your move"
    assert stale.read("#log") == player.read("#log")


def test_a_spell_can_be_taken_back_until_it_is_paid_for(sit, cli, tmp_path):
    player = sit("stack", ["Open the Sluices"] * 9)
    before = player.read("#table"), player.read("#log")
    begin = card("Open the Sluices"), button("Cast it")
    player.click(*begin, button("Cancel"))
    assert (player.read("#table"), player.read("#log")) == before
    player.click(*begin, button("X = 0"))
    player.press("Escape")
    assert (player.read("#table"), player.read("#log")) == before
    player.click(*begin, button("X = 0"), ".far .target .body")
    assert player.read("#log").count("You cast") == 1
    assert "too late" in player.served.ask("/take-back")["refusal"]["sentence"]
    capture = player.served.ask("/capture")["capture"]["path"]
    assert "are as captured" in cli("repro", capture, "--reference", cwd=tmp_path, expect=0).output


def test_attackers_and_blockers_can_be_taken_back_until_confirmed(sit):
    player = sit("stack", ["Straw"] * 20, ["Straw"] * 20)
    for _ in range(2):
        player.click(card("Straw"), button("Cast it"))
    player.click(button("On to combat"), ".near .unit.ready .body", ".near .unit.ready .body")
    assert player.page.locator(".banner").all_inner_texts() == ["Attacking"] * 2
    player.click(button("Cancel"), ".near .unit.ready .body", ".near .unit.ready .body")
    player.click(".near .unit .body")
    assert "You attack" not in player.read("#log")
    player.click(button("Attack with 1"))
    assert player.read("#log").count("You attack") == 1 and player.read(".far .life") == "19"
    while "Declare blockers" not in player.read("#message"):
        player.click("#buttons .control")
    player.click(".near .unit.ready .body", ".far .target .body")
    assert player.read(".near .banner") == "Blocking"
    player.click(".near .acting .body", button("No block"))
    assert "You block" not in player.read("#log")


def test_waiting_keeps_ones_main_step_and_a_reload_keeps_the_log(sit):
    player = sit("stack", ["Runner"] * 9)
    player.click(card("Runner"), button("Cast it"))
    assert player.page.locator("#buttons .control").all_inner_texts() == ["On to combat"]
    waited = player.served.ask("/wait", {"action": "pass", "player": 0})
    assert waited["refusal"] and (waited["view"]["turn"], waited["view"]["step"]) == (1, "main")
    log = player.read("#log")
    assert "Runner's trigger resolves" in log
    player.page.reload()
    player.wait()
    assert player.read("#log") == log


# The parts that are not wholly on the screen, or are covered there.
OUT_OF_VIEW = """(selectors) => selectors.flatMap((selector) =>
  [...document.querySelectorAll(selector)]
  .filter((node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const panelOf = (each) => each?.closest("main, #prompt, #detail, #story");
    const isShown = (y) => panelOf(document.elementFromPoint(left + 9, y)) === panelOf(node);
    return left < 0 || right > innerWidth || !isShown(top + 2) || !isShown(bottom - 2);
  }).map((node) => `${selector} ${node.innerText}`))"""


# The words of the log that its box shows just now.
LOG_IN_VIEW = """(log) => {
  const box = log.getBoundingClientRect();
  return [...log.querySelectorAll(".sentence")].filter((each) => {
    const { top, bottom, height } = each.getBoundingClientRect();
    return height > 0 && top > box.top - 1 && bottom < Math.min(box.bottom, innerHeight) + 1;
  }).map((each) => each.textContent);
}"""


def crowded(state):
    """The bots are given copies of the person's board, as they would seldom build one like it."""
    view = state["view"]
    yours, *bots = view["players"]
    for each in yours.get("gear", ()):
        each["host"] = yours["board"][0]["id"]
    for seat, side in enumerate(bots, 1):
        for zone in yours.keys() & {"board", "gear", "leaders"}:
            side[zone] = [
                each | {key: each[key] + 1000 * seat for key in ("id", "host") if each.get(key)}
                for each in yours[zone]
            ]
    if len(bots) > 1:
        view["stack"] = [
            {"id": 9000 + at, "name": each["name"], "player": 1, "source": each["id"]}
            | {"targets": [yours["board"][at]["id"]]}
            for at, each in enumerate(bots[0]["board"][:4])
        ]
        state["can_wait"] = True
    return state


@pytest.mark.parametrize(
    ("game", "bots", "deck", "plays"),
    [
        ("tavern", 1, ["Crowd"] * 30, ["Crowd"]),
        ("stack", 1, ["Crowd"] * 30, ["Crowd"]),
        ("stack", 2, ["Crowd"] * 30, ["Crowd"]),
        ("heist", 1, ["Lookout"] * 10 + ["Cap"] * 3, ["Lookout"] * 7 + ["Cap"] * 2),
    ],
)
def test_full_boards_the_prompt_a_cards_text_and_the_log_share_one_screen(
    game, bots, deck, plays, deal, browse
):
    served = deal(game, deck, *[[IDLE[game]] * 9] * bots)
    state = served.ask("/state")
    for name in [None] * state["mulligan"] + plays:
        named = (a for a in state["actions"] if state["names"].get(str(a.get("card"))) == name)
        state = served.ask("/act", next(named))
        while state["goes_on"]:
            state = served.ask("/go-on")
    page = browse(served.address)
    page.route("**/state", lambda route: route.fulfill(json=crowded(state)))
    page.reload()
    parts = ["#message", "#buttons .control", "#detail *", "#log"]
    parts += [".unit", ".item", ".worn", ".bar", ".die", ".near .hand"]
    for size in (LAPTOP, PHONE):
        page.set_viewport_size(size)
        page.locator(".far .unit .body").last.click()
        assert page.locator(".unit").count() == 7 * (1 + bots)
        assert page.is_visible("#buttons .control")
        assert page.evaluate(OUT_OF_VIEW, parts) == []
        assert page.evaluate("scrollY + document.querySelector('main').scrollTop") == 0
        assert page.locator(".unit").last.bounding_box()["height"] > 40


def test_a_phone_shows_what_the_bot_just_did_and_opens_the_whole_log(sit):
    player = sit("tavern", ["Wall"] * 30, ["Wall"] * 30, **PHONE)
    log = player.page.locator("#log")
    player.click(card("Wall"), button("Play it"))
    assert log.evaluate(LOG_IN_VIEW)[-2:] == ["You play Wall", "Wall is summoned"]
    while not player.names(".far .unit"):
        player.click(button("End turn"))
    *deeds, ending = log.evaluate(LOG_IN_VIEW)
    assert "The bot plays Wall" in deeds and ending == "The bot ends the turn"
    assert player.page.evaluate(OUT_OF_VIEW, ["#log", "#more"]) == []
    player.click(button("More"))
    assert {"Wall is summoned", "You draw Wall"} <= set(log.evaluate(LOG_IN_VIEW))
    assert player.page.is_visible("#goal") and "Wall" in player.read("#dealt")
    player.click(button("End turn"))
    assert player.page.evaluate(OUT_OF_VIEW, [".unit", "#log"]) == []


@pytest.mark.parametrize(
    ("game", "name", "logged"),
    [("stack", "Straw", "You attack"), ("heist", "Lookout", "You played")],
)
def test_the_keyboard_alone_plays_the_later_games(game, name, logged, sit):
    player = sit(game, [name] * 20)
    for _ in range(40):
        if logged in player.read("#log"):
            break
        assert player.page.evaluate("document.activeElement.matches('button:enabled')")
        player.press("Enter")
    assert logged in player.read("#log")
