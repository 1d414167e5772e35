"""The table that is drawn from a game's definition, played by clicking."""

import json
import re

import pytest

RULES = "src/games/kites/rules.py"


@pytest.fixture
def root(cli, make_workspace):
    cli("new", "game", "kites", cwd=(root := make_workspace()), expect=0)
    return root


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def test_the_starter_is_played_with_a_target_a_choice_and_a_refusal(root, serve, browse):
    """Four cards make the whole hand, and a Seagull is allowed to aim at nothing."""
    hand = ["Bin Bag", "Seagull", "Long Ladder", "Long Dragon"]
    decks = {"game": "kites", "p0": {"deck": hand}, "p1": {"deck": hand}}
    (root / "decks/kites.json").write_text(json.dumps(decks))
    edit(root / "src/games/kites/game.toml", "least = 10", "least = 4")
    edit(root / "src/games/kites/game.toml", "{ wind = 3 }", "{ wind = 7 }")
    edit(root / RULES, '!= ("target" in action)', '< ("target" in action)')
    page = browse(serve(root, "--decks", "decks/kites.json").address, width=390, height=720)

    def click(*selectors):
        for each in selectors:
            page.wait_for_selector("body[aria-busy=false]")
            page.locator(each).first.dispatch_event("click")

    def card(zone, name):
        return f".near [data-zone={zone}] .piece:has-text('{name}')"

    page.wait_for_selector(card("hand", "Bin Bag"))
    page.keyboard.press("Escape")
    page.select_option("#pace", label="Instant")
    assert page.locator(".far .hand .back").count() == 4
    assert page.inner_text(".near .facts").split() == ["0", "cheers", "7", "wind"]
    click(f"{card('hand', 'Bin Bag')} .body", ".answer")
    assert page.inner_text(f"{card('sky', 'Bin Bag')} [data-label=Lift]") == "3"
    click(f"{card('hand', 'Long Dragon')} .body")
    page.wait_for_selector("#message >> text=You have only 4 wind.")
    click(f"{card('hand', 'Seagull')} .body", ".answer:has-text('Yes')", ".target .body")
    page.wait_for_selector("#log >> text=You played Seagull on Bin Bag")
    click(f"{card('hand', 'Long Ladder')} .body", ".answer")
    assert page.inner_text("#overlay .options [data-label=String]") == "2"
    click("#overlay .options .body", "#overlay .primary")
    page.wait_for_selector("#log >> text=You took back Bin Bag")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    edit(root / "src/games/kites/game.toml", "deck = { seen", 'deck = { heading = "bag", seen')
    page.on("dialog", lambda dialog: dialog.accept())
    click("#again")
    page.wait_for_selector(".near .pile:has-text('bag')")


def test_a_shared_card_says_why_it_is_refused_and_every_card_can_be_read(root, serve, browse):
    """Kites are bought from a stall, beside a hand of them. To play one is no move at all."""
    toml, rules = root / "src/games/kites/game.toml", root / RULES
    deck = {"deck": ["Message Kite"] * 10}
    (root / "decks/kites.json").write_text(json.dumps({"game": "kites", "p0": deck, "p1": deck}))
    edit(toml, "grass = { pile = true }", "grass = {}\n[shared]\nstall = {}\nbin = { pile = true }")
    edit(toml, '"players", "choice"', '"players", "choice", "stall", "bin"')
    edit(toml, '"lift", "string"]\nref', '"lift", "string", "colour"]\nref')
    edit(toml, "end_turn = {}", 'end_turn = {}\nbuy = { required = ["card"] }')
    edit(root / "src/games/kites/harness.py", '{"id": g', '{"colour": "red", "id": g')
    zones = "".join(f"\n    {key}: list = field(default_factory=list)" for key in ("stall", "bin"))
    edit(rules, "choice: Json | None = None", f"choice: Json | None = None{zones}")
    edit(
        rules, "        hand, deck =", "        self.stall.append(deck.pop())\n        hand, deck ="
    )
    edit(rules, "[*plays, ", '[*({"action": "buy", "card": c["id"]} for c in self.stall), *plays, ')
    too_dear = 'if action["action"] == "buy": return {"code": "SkyFull", "message": "Too dear."}'
    edit(
        rules, 'if action["action"] == "play"', f'{too_dear}\n        if action["action"] == "play"'
    )
    edit(rules, "30, 24, 3, 3", "30, 1, 3, 3")
    page = browse(serve(root, "--decks", "decks/kites.json").address, width=1366, height=657)
    page.wait_for_selector("body[aria-busy=false] [data-zone=stall] .piece")
    page.keyboard.press("Escape")
    page.locator("[data-zone=stall] .body").first.dispatch_event("click")
    page.wait_for_selector("#message >> text=Too dear.")
    assert page.is_visible(".near .hand .tags >> text=Red")
    assert page.is_visible("[data-zone=stall] .text >> text=Draw 1 card.")
    assert page.eval_on_selector("main", "box => box.scrollHeight <= box.clientHeight")
    page.locator("#buttons >> text=End turn").dispatch_event("click")
    assert page.inner_text(".outcome") == "The game is a draw"
    assert "bin 0" in page.inner_text(".middle")


def test_the_viewers_plates_have_a_colour_and_an_empty_hand_its_heading(cli, root, browse):
    """There a plate is a button, and the page takes away a button's background."""
    edit(root / "src/games/kites/game.toml", "hand = { seen", 'hand = { heading = "bag", seen')
    said = cli("scenario", "tests/kites.json", "--view", cwd=root, expect=0).output
    page = browse(root / re.findall(r"\S+\.html", said)[0])
    page.wait_for_selector(".plate")
    colours = "all => all.map((each) => getComputedStyle(each).backgroundColor)"
    lift, string = "rgb(148, 98, 0)", "rgb(89, 98, 110)"
    assert page.eval_on_selector_all(".plate", colours) == [lift, string]
    page.keyboard.press("End")
    label = "row => getComputedStyle(row, '::before').content"
    assert page.eval_on_selector(".near .hand", label) == '"Empty bag"'
