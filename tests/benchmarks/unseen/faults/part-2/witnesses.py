"""Witnesses that no scenario can express."""

from cardwright.testing import AddedToHand, minion, rule, spell, templates


@rule("action.legal")
def test_unpayable_ability_is_listed(new_game):
    """An ability whose costs cannot be paid is not a legal action."""
    ability = {"cost": 0, "costs": [{"health": 5}], "effects": [{"gainArmor": {"amount": 1}}]}
    card = minion("Plant Bloodletter", attack=0, activated=ability)
    game = new_game(p0={"health": 5}, cards=[card])
    doctor = game.summon(0, "Plant Bloodletter")
    assert game.can_activate(doctor) == "CannotPay"
    assert game.legal_actions() == [game.end_turn_action()]


@rule("hidden.log")
def test_log_shows_card_taken_from_graveyard(new_game):
    """The opponent's log hides a card taken into a hand, wherever it came from."""
    dead = {"each": {"zone": "graveyard", "type": "minion", "side": "friendly"}}
    cards = [
        minion("Plant Mayfly"),
        spell("Plant Swat", {"destroy": {"to": {"each": {"type": "minion"}}}}),
        spell("Plant Exhume", {"putInHand": {"cards": dead}}),
    ]
    game = new_game(cards=cards)
    game.summon(0, "Plant Mayfly")
    game.play("Plant Swat")
    game.play("Plant Exhume")
    assert game.log_for(1, AddedToHand) == [AddedToHand(player=0, id=None)]


@rule("text.context")
def test_let_overrides_own_hole(load_cards):
    """A slot means the rule's hole, even if the rule lets the same name for what it renders."""
    library = load_cards([minion("Plant Mayfly")])
    rules = templates(
        card=[({"name": "$who", "...": "$rest"}, "{who}: {rest:body}", {"who": "this minion"})],
        body=[("$_", "{who} waits")],
    )
    assert library.text("Plant Mayfly", rules) == "Plant Mayfly: this minion waits"
