"""Stage 2: text that is given to a card, and text that is used up."""

from cardwright.testing import Damaged, Drawn, Triggered, rule, spell

ARMOR = {"gainArmor": {"amount": 1}}
PADDING = {"on": "damageTaken", "to": {"type": "hero", "side": "friendly"}, "do": {"reduce": 1}}


def granting(name, **text):
    return spell(name, {"grant": {"to": "chosen", **text}}, target={})


@rule("enchant.granted", "silence.removes")
def test_blessing_of_wisdom_draws_for_its_caster_until_it_is_silenced(new_game):
    game = new_game()
    blessed, silenced = game.summon(1, "Chillwind Yeti"), game.summon(1, "Chillwind Yeti")
    game.play("Blessing of Wisdom", target=blessed)
    game.play("Blessing of Wisdom", target=silenced)
    game.play("Silence", target=silenced)
    game.end_turn()
    game.clear_log()
    top = game.deck(0)[0]
    game.order_attack(silenced, game.hero(0))
    game.order_attack(blessed, game.hero(0))
    assert game.log(Triggered, Drawn) == [
        Triggered(source=blessed, trigger="attacks"),
        Drawn(player=0, id=top),
    ]


@rule("enchant.granted", "lifetime.own")
def test_a_granted_aura_interceptor_and_deathrattle_work_for_the_holders_side(new_game):
    text = {"auras": [{"to": "friendlyHero", "attack": 2}], "interceptors": [PADDING]}
    cards = [
        granting("Loan", **text, lasts={"until": "endOfTurn"}),
        granting("Legacy", deathrattle=[ARMOR]),
    ]
    game = new_game(cards=cards)
    holder = game.summon(1, "Chillwind Yeti")
    game.play("Loan", target=holder)
    game.play("Legacy", target=holder)
    assert [game.attack(game.hero(player)) for player in (0, 1)] == [0, 2]
    assert game.cast("Mind Blast").resolve().life_delta(1) == -4
    game.end_turn()
    assert game.attack(game.hero(1)) == 0
    assert game.cast("Fireball").target(game.hero(1)).resolve().life_delta(1) == -6
    game.play("Fireball", target=holder)
    assert [game.armor(0), game.armor(1)] == [0, 1]


@rule("enchant.granted", "triggers.order")
def test_granted_triggers_take_their_holders_place_in_the_queue_and_heroes_go_first(new_game):
    game = new_game(cards=[granting("Alarm", triggers=[{"on": {"damaged": {}}, "effects": []}])])
    yeti, bell = game.summon(0, "Chillwind Yeti"), game.summon(0, "Test Bell")
    game.play("Alarm", target=yeti)
    game.play("Alarm", target=game.hero(1))
    game.play("Fireball", target=bell)
    assert [event.source for event in game.log(Triggered)] == [game.hero(1), yeti, bell]


@rule("lifetime.uses", "lifetime.own", "lifetime.first")
def test_each_grant_counts_its_own_uses_and_the_last_use_runs_to_its_end(new_game):
    """Whirlwind queues four answers for each grant. Those beyond its uses never resolve."""
    sting = {"on": {"damaged": {"type": "minion"}}, "effects": [ARMOR, ARMOR]}
    cards = [
        granting(f"{uses} Uses", triggers=[sting], lasts={"uses": uses, "until": "endOfTurn"})
        for uses in (1, 3, 9)
    ]
    game = new_game(cards=cards)
    yetis = [game.summon(0, "Chillwind Yeti") for _ in range(4)]
    for card in cards:
        game.play(card["name"], target=yetis[0])
    game.play("Whirlwind")
    assert game.armor(0) == 2 * (1 + 3 + 4)
    game.end_turn()
    game.clear_log()
    game.play("Whirlwind")
    assert game.log(Damaged, Triggered) == [Damaged(target=yeti, amount=1) for yeti in yetis]


@rule("cost.limited", "lifetime.first")
def test_preparation_ends_with_the_next_spell_or_with_the_turn(new_game):
    """A minion does not use it. A spell that was free anyway does."""
    game = new_game(p0={"hero": "Garrosh Hellscream"})
    first, second = game.give(0, "Fireball"), game.give(0, "Fireball")
    game.play("Preparation")
    game.play("Test Filler")
    game.use_power()
    game.play(first, target=game.hero(1))
    assert (game.mana(0), game.cost(second)) == (10 - 1 - 2 - 1, 4)
    game.play("Preparation")
    game.play("Preparation")
    assert game.cost(second) == 1
    game.end_turn()
    assert game.cost(second) == 4


@rule("cost.limited", "lifetime.turn", "lifetime.own")
def test_on_the_house_overrides_last_orders_for_one_minion(new_game):
    game = new_game()
    mine = game.give(0, "Chillwind Yeti")
    first, second = game.give(1, "Chillwind Yeti"), game.give(1, "Chillwind Yeti")
    game.play("Last Orders")
    game.end_turn()
    assert [game.cost(mine), game.cost(first)] == [4, 6]
    game.play("On the House")
    game.summon(0, "Mana Wraith")
    game.play(first)
    assert (game.mana(1), game.cost(second)) == (5, 7)
    game.end_turn()
    assert game.cost(second) == 5


@rule("cost.limited", "cost.rehearsal", "lifetime.uses")
def test_a_use_is_spent_by_paying_and_never_by_asking(new_game):
    """Two auras in one grant share its uses, and a card that both reach spends only one."""
    aura = {"to": {"each": {"zone": "hand", "side": "friendly"}}, "cost": {"less": 1}}
    voucher = granting("Voucher", auras=[aura, aura], lasts={"uses": 2})
    game = new_game(p0={"health": 5}, cards=[voucher])
    yeti, price = game.give(0, "Chillwind Yeti"), game.give(0, "Blood Price")
    game.play("Voucher", target=game.hero(0))
    assert game.can_play(price) is None
    game.play(price)
    assert game.try_play("Blood Price") == "CannotPay"
    assert game.cost(yeti) == 2
    game.play("The Coin")
    assert game.cost(yeti) == 4
