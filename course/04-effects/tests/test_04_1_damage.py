"""Stage 1: each player has a hero, and a spell can hurt one."""

from cardwright.testing import Damaged, Played, rule, spell


@rule("effects.damage")
def test_a_hero_starts_with_the_health_of_its_seat(new_game):
    game = new_game(p1={"health": 12})
    mine, theirs = game.hero(0), game.hero(1)
    assert (game.health(mine), game.max_health(mine)) == (30, 30)
    assert (game.health(theirs), game.max_health(theirs)) == (12, 30)
    assert len({mine, theirs, *game.deck(0), *game.deck(1)}) == 22


@rule("cards.data")
def test_a_spell_has_a_cost_but_no_attack_or_health(load_cards):
    library = load_cards()
    listing = library.cards()["Mind Blast"]
    assert (listing["type"], listing["attack"], listing["health"]) == ("spell", None, None)
    game = library.new_game()
    blast = game.give(0, "Mind Blast")
    assert (game.cost(blast), game.stats(blast), game.max_health(blast)) == (2, (None, None), None)


@rule("effects.spell", "effects.damage")
def test_mind_blast_is_paid_for_deals_5_and_ends_in_the_graveyard(new_game):
    game = new_game()
    outcome = game.cast("Mind Blast").resolve()
    assert (outcome.life_delta(0), outcome.life_delta(1)) == (0, -5)
    assert (game.mana(0), game.hand(0), game.graveyard(0)) == (8, [], [outcome.card])
    assert outcome.log == [
        Played(player=0, id=outcome.card),
        Damaged(target=game.hero(1), amount=5),
    ]


@rule("effects.in-order", "effects.damage")
def test_effects_run_in_printed_order_from_the_casters_side(new_game):
    """Player 1 casts this, so the enemy hero is player 0's."""
    fight = spell(
        "Bar Fight",
        {"damage": {"to": "enemyHero", "amount": 4}},
        {"damage": {"to": "friendlyHero", "amount": 2}},
        {"damage": {"to": "enemyHero", "amount": 1}},
    )
    game = new_game(cards=[fight])
    game.end_turn()
    outcome = game.cast("Bar Fight").resolve()
    assert game.log(Damaged) == [
        Damaged(target=game.hero(0), amount=4),
        Damaged(target=game.hero(1), amount=2),
        Damaged(target=game.hero(0), amount=1),
    ]
    assert (outcome.life_delta(0), outcome.life_delta(1)) == (-5, -2)


@rule("effects.spell", "action.legal", "cost.pay")
def test_a_spell_needs_mana_but_neither_room_nor_a_position(new_game):
    game = new_game(p0={"mana": 3})
    for _ in range(7):
        game.summon(0, "Test Filler")
    blast = game.give(0, "Mind Blast")
    assert game.legal_actions() == [game.play_action(blast), game.end_turn_action()]
    assert game.try_play(blast, position=99) is None
    assert game.try_play("Mind Blast") == "NotEnoughMana"
