"""The Expansion Drop: Twilight Drake."""

from cardwright.testing import Triggered, rule


@rule("battlecry.from-hand", "values.computed", "enchant.health", "play.leaves-hand")
def test_11x_twilight_drake(new_game):
    """A 4-mana 4/1 whose Battlecry gives it 1 more Health for each card left in your hand."""
    game = new_game(p0={"draw": 3}, p1={"draw": 5})
    placed = game.summon(0, "Twilight Drake")
    drake = game.play("Twilight Drake")
    assert game.log(Triggered) == [Triggered(source=drake, trigger="battlecry")]
    assert game.mana(0) == 6, "It should cost 4 of the 10 mana."
    assert game.attack(drake) == 4, "With 3 cards in hand, it should have 4 Attack."
    assert game.health(drake) == 4, "With 3 cards in hand, it should have 4 Health."
    assert game.max_health(drake) == 4, "Its maximum Health should rise too."
    game.play(game.hand(0)[0])
    assert game.attack(drake) == 4, "After the hand shrinks, it should have 4 Attack."
    assert game.health(drake) == 4, "After the hand shrinks, it should have 4 Health."
    assert game.attack(placed) == 4, "A copy that was not played should have 4 Attack."
    assert game.health(placed) == 1, "A copy that was not played should have 1 Health."
    game.play("Silence", target=drake)
    assert game.attack(drake) == 4, "Silenced, it should have 4 Attack."
    assert game.health(drake) == 1, "Silenced, it should have 1 Health."


@rule("battlecry.doubled", "values.computed")
def test_11x_twilight_drake_gains_it_all_again_beside_brann(new_game):
    game = new_game(p1={"draw": 5})
    game.summon(1, "Brann Bronzebeard")
    game.end_turn()
    drake = game.play("Twilight Drake")
    assert game.attack(drake) == 4, "With Brann and 6 cards in hand, it should have 4 Attack."
    assert game.health(drake) == 13, "With Brann and 6 cards in hand, it should have 13 Health."
