"""The Expansion Drop: Mad Bomber."""

from cardwright.testing import Damaged, rule


@rule("targeting.split", "save.resume")
def test_21x_mad_bomber(new_game):
    """A 2-mana 3/2 whose Battlecry splits 3 damage among all other characters, and replays."""
    game = new_game(rolls=[0, 1, 2])
    yeti, bomber = game.summon(0, "Chillwind Yeti"), game.give(0, "Mad Bomber")
    loaded = game.load(game.save())
    for each in (game, loaded):
        each.play(bomber)
        hit = (each.hero(0), yeti, each.hero(1))
        assert each.log(Damaged) == [Damaged(target=target, amount=1) for target in hit]
        assert (each.mana(0), each.stats(bomber)) == (8, (3, 2))
