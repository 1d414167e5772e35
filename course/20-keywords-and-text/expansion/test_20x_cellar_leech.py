"""The Expansion Drop: Thirst, and Cellar Leech."""

from cardwright.testing import minion, rule, spell


@rule("keyword.defined")
def test_20x_cellar_leech(new_game):
    """A 3-mana 2/4 Beast with Thirst, which heals its hero by the damage that it deals."""
    game = new_game(p0={"health": 10}, p1={"health": 10})
    leech = game.summon(0, "Cellar Leech")
    assert (game.cost(leech), game.stats(leech)) == (3, (2, 4))
    assert game.keywords(leech) == ["thirst"]

    game.summon(0, "Timber Wolf")
    assert game.attack(leech) == 3, "The Leech should be a Beast."
    game.order_attack(leech, game.hero(1))
    assert (game.health(game.hero(0)), game.health(game.hero(1))) == (13, 7)

    # It drinks in defence too, and only from the damage that it deals itself.
    game.end_turn()
    game.order_attack(game.summon(1, "River Crocolisk"), leech)
    assert (game.health(game.hero(0)), game.health(game.hero(1))) == (16, 7)


@rule("keyword.defined", "keyword.granted")
def test_20x_cellar_leech_shares_its_keyword_with_any_card(new_game):
    """The healing must be in the definition of Thirst, and not on the Leech."""
    nip = {"damage": {"to": {"each": {"type": "minion", "other": True}}, "amount": 1}}
    bat = minion("Bat", keywords=["thirst"], battlecry=[nip])
    bite = spell("Bite", {"gainKeyword": {"to": "chosen", "keyword": "thirst"}}, target={})
    game = new_game(p0={"health": 10}, cards=[bat, bite])
    yeti = game.summon(0, "Chillwind Yeti")
    game.summon(1, "River Crocolisk")
    assert game.cast("Bat").resolve().life_delta(0) == 2

    game.play("Bite", target=yeti)
    game.order_attack(yeti, game.hero(1))
    assert game.health(game.hero(0)) == 16
