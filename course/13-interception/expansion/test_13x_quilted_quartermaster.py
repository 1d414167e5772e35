"""The Expansion Drop: Quilted Quartermaster."""

from cardwright.testing import Damaged, Prevented, rule


@rule("intercept.adjust", "intercept.moments")
def test_13x_quilted_quartermaster(new_game):
    """A 4-mana 2/5. Your minions, itself included, take 1 less damage from each hit."""
    game = new_game()
    enemy = game.summon(1, "Chillwind Yeti")
    friend = game.summon(0, "Chillwind Yeti")
    quartermaster = game.play("Quilted Quartermaster")
    assert (game.cost(quartermaster), game.stats(quartermaster)) == (4, (2, 5))
    assert game.keywords(quartermaster) == []

    game.play("Whirlwind")
    game.play("Hellfire")
    assert game.log(Damaged, Prevented) == [
        Damaged(target=enemy, amount=1),
        Damaged(target=game.hero(0), amount=3),
        Damaged(target=friend, amount=2),
        Damaged(target=quartermaster, amount=2),
        Damaged(target=game.hero(1), amount=3),
        Damaged(target=enemy, amount=3),
    ]

    # Blows are hits too, and it makes no difference whose card deals them.
    game.order_attack(friend, game.summon(1, "River Crocolisk"))
    assert game.health(friend) == 2
