"""Stage 1: a card's price is worked out, like its Attack, whenever somebody asks."""

from itertools import permutations

from cardwright.testing import Damaged, minion, rule, spell


@rule("cost.modifier", "aura.silence")
def test_the_apprentice_discounts_her_own_players_spells_while_her_text_works(new_game):
    for player in (0, 1):
        game = new_game()
        mine, yeti = game.give(player, "Fireball"), game.give(player, "Chillwind Yeti")
        theirs = game.give(1 - player, "Fireball")
        apprentice = game.summon(player, "Sorcerer's Apprentice")
        assert [game.cost(card) for card in (mine, yeti, theirs)] == [3, 4, 4]
        game.play("Silence", target=apprentice)
        assert game.cost(mine) == 4


@rule("cost.modifier", "cost.pay", "action.legal")
def test_discounts_add_up_and_stop_at_nothing(new_game):
    game = new_game(p0={"mana": 2})
    game.summon(0, "Sorcerer's Apprentice")
    game.summon(0, "Sorcerer's Apprentice")
    fireball, whirlwind = game.give(0, "Fireball"), game.give(0, "Whirlwind")
    assert [game.cost(fireball), game.cost(whirlwind)] == [2, 0]
    assert game.play_action(fireball, target=game.hero(1)) in game.legal_actions()
    game.play(fireball, target=game.hero(1))
    game.play(whirlwind)
    assert game.mana(0) == 0


@rule("cost.modifier", "cost.pay")
def test_mana_wraith_taxes_the_minions_in_both_hands_and_none_on_the_board(new_game):
    game = new_game(p0={"mana": 4})
    yetis = [game.give(0, "Chillwind Yeti"), game.give(1, "Chillwind Yeti")]
    wraith = game.summon(1, "Mana Wraith")
    assert [game.cost(card) for card in (*yetis, wraith)] == [5, 5, 2]
    assert game.can_play(yetis[0]) == "NotEnoughMana"


@rule("cost.modifier")
def test_rises_then_floors_then_other_discounts_whoever_arrived_first(new_game):
    """A floor stops its own discount. It lifts nothing, and binds no other discount."""
    coupon = {"to": {"each": {"zone": "hand"}}, "cost": {"less": 1}}
    cards = [minion(f"Costs {cost}", cost=cost) for cost in (0, 1, 3, 5)]
    for arrivals in permutations(["Summoning Portal", "Mana Wraith", "Coupon"]):
        game = new_game(cards=[*cards, minion("Coupon", auras=[coupon])])
        hand = [game.give(0, card["name"]) for card in cards]
        for name in arrivals:
            game.summon(0, name)
        assert [game.cost(card) for card in hand] == [0, 0, 1, 3], f"They arrived as {arrivals}."

    game = new_game(cards=cards)
    hand = [game.give(0, card["name"]) for card in cards]
    game.summon(0, "Summoning Portal")
    assert [game.cost(card) for card in hand] == [0, 1, 1, 3]


@rule("cost.self", "aura.zone")
def test_mountain_giant_follows_the_hand_and_is_paid_for_before_it_leaves(new_game):
    game = new_game()
    giant = game.give(0, "Mountain Giant")
    game.give(1, "Test Filler")
    assert game.cost(giant) == 12
    fillers = [game.give(0, "Test Filler") for _ in range(5)]
    assert game.cost(giant) == 7
    game.play(fillers[0])
    game.play(giant)
    assert (game.mana(0), game.cost(giant)) == (10 - 1 - 8, 12)


@rule("values.computed", "targeting.filter")
def test_a_filter_with_a_zone_looks_there_and_nowhere_else(new_game):
    """A spell is in the graveyard by the time that its text runs, so it counts itself."""
    counts = [{"count": {"zone": zone}} for zone in ("hand", "weapon", "graveyard")]
    census = spell("Census", *({"damage": {"to": "enemyHero", "amount": n}} for n in counts))
    game = new_game(p0={"draw": 1}, p1={"draw": 2}, cards=[census])
    game.equip(0, "Fiery War Axe")
    game.equip(1, "Fiery War Axe")
    game.play("Census")
    assert [event.amount for event in game.log(Damaged)] == [3, 2, 1]
