"""The Expansion Drop: Nosy Magpie."""

from cardwright.testing import Drawn, Triggered, rule, spell


@rule("triggers.summon", "cards.data")
def test_06x_nosy_magpie(new_game):
    """Nosy Magpie is a 2/1 Beast that costs 2, so a second one makes the first draw."""
    game = new_game()
    top = game.deck(0)[0]
    first = game.play("Nosy Magpie")
    assert game.mana(0) == 8, "It should cost 2 of the 10 mana."
    assert game.attack(first) == 2, "It should have 2 Attack."
    assert game.health(first) == 1, "It should have 1 Health."
    assert game.hand(0) == [], "It should not draw for its own arrival."
    assert game.cast("Nosy Magpie").resolve().log[2:] == [
        Triggered(source=first, trigger="summoned"),
        Drawn(player=0, id=top),
    ]


@rule("triggers.summon", "triggers.scope")
def test_06x_nosy_magpie_draws_for_each_friendly_beast_and_nothing_else(new_game):
    game = new_game(cards=[spell("Whistle", {"summon": {"card": "River Crocolisk", "count": 2}})])
    game.summon(0, "Nosy Magpie")
    assert game.cast("Chillwind Yeti").resolve().drawn(0) == [], "A Yeti is no Beast."
    assert len(game.cast("Whistle").resolve().drawn(0)) == 2, "Two Beasts are two cards."

    game = new_game()
    game.summon(1, "Nosy Magpie")
    outcome = game.cast("Bloodfen Raptor").resolve()
    assert [event.kind for event in outcome.log] == ["Played", "Summoned"]
