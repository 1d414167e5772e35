"""The table that is drawn from a game's definition, played by clicking."""

import json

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
