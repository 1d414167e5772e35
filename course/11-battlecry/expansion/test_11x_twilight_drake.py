"""The Expansion Drop: Twilight Drake."""

from cardwright.testing import Triggered, rule


@rule("battlecry.from-hand", "values.computed", "enchant.health", "play.leaves-hand")
def test_11x_twilight_drake(new_game):
    """A 4-mana 4/1 whose Battlecry gives it 1 more Health for each card left in your hand."""
    game = new_game(p0={"draw": 3}, p1={"draw": 5})
    placed = game.summon(0, "Twilight Drake")
    drake = game.play("Twilight Drake")
    assert game.log(Triggered) == [Triggered(source=drake, trigger="battlecry")]
    assert (game.stats(drake), game.max_health(drake), game.mana(0)) == ((4, 4), 4, 6)
    game.play(game.hand(0)[0])
    assert (game.stats(drake), game.stats(placed)) == ((4, 4), (4, 1))
    game.play("Silence", target=drake)
    assert game.stats(drake) == (4, 1)


@rule("battlecry.doubled", "values.computed")
def test_11x_twilight_drake_gains_it_all_again_beside_brann(new_game):
    game = new_game(p1={"draw": 5})
    game.summon(1, "Brann Bronzebeard")
    game.end_turn()
    assert game.stats(game.play("Twilight Drake")) == (4, 13)
