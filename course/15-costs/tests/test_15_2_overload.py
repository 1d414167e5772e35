"""Stage 2: mana borrowed from the next turn, and mana for this turn only."""

from cardwright.testing import Overloaded, minion, rule, spell, weapon

ARMOR = {"gainArmor": {"amount": 1}}


def purse(game, player):
    return game.mana(player), game.crystals(player), game.overload(player)


@rule("mana.overload")
def test_overload_adds_up_and_locks_crystals_for_one_turn(new_game):
    game = new_game(p0={"mana": 4}, p1={"mana": 4})
    game.play("Lightning Bolt", target=game.hero(1))
    game.play("Lightning Bolt", target=game.hero(1))
    assert purse(game, 0) == (2, 4, 2)
    game.end_turn()
    assert [purse(game, 0), purse(game, 1)] == [(2, 4, 2), (5, 5, 0)]
    game.end_turn()
    assert purse(game, 0) == (3, 5, 0)
    game.end_turn()
    game.end_turn()
    assert purse(game, 0) == (6, 6, 0)


@rule("mana.overload", "mana.extra")
def test_a_debt_too_big_to_collect_leaves_no_mana_and_is_forgotten(new_game):
    game = new_game(p1={"mana": 0}, cards=[spell("Bad Loan", ARMOR, overload=5)])
    game.end_turn()
    game.play("Bad Loan")
    assert game.log(Overloaded) == [Overloaded(player=1, amount=5)]
    game.end_turn()
    game.end_turn()
    assert purse(game, 1) == (0, 2, 0)
    game.play("The Coin")
    assert purse(game, 1) == (1, 2, 0)


@rule("mana.overload")
def test_overload_comes_before_a_spells_text_and_after_a_battlecry(new_game):
    text = {"overload": 2, "battlecry": [ARMOR]}
    game = new_game(cards=[minion("Debtor", **text), weapon("Pawned Axe", **text)])

    def story(outcome):
        return " ".join(event.kind for event in outcome.log)

    bolt = game.cast("Lightning Bolt").target(game.hero(1)).resolve()
    assert story(bolt) == "Played Overloaded Damaged"
    axe = game.cast("Pawned Axe").resolve()
    assert story(axe) == "Played Equipped Triggered ArmorGained Overloaded"
    game.summon(0, "Knife Juggler")
    debtor = game.cast("Debtor").resolve()
    assert story(debtor) == "Played Summoned Triggered ArmorGained Overloaded Triggered Damaged"


@rule("mana.extra")
def test_the_coin_gives_mana_but_no_crystal_and_never_an_eleventh(new_game):
    game = new_game(p0={"mana": 3})
    game.play("The Coin")
    assert purse(game, 0) == (4, 3, 0)
    game.end_turn()
    game.play("The Coin")
    assert purse(game, 1) == (10, 10, 0)
    game.end_turn()
    assert purse(game, 0) == (4, 4, 0)
