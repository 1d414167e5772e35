"""Stage 5, optional: triggers that take a target and have costs."""

from cardwright.testing import (
    ArmorGained,
    ChoiceMade,
    ChoiceOpened,
    Damaged,
    HealthPaid,
    Triggered,
    minion,
    rule,
    spell,
)

ARMOR = {"gainArmor": {"amount": 1}}
SPELL_PLAYED = {"played": {"type": "spell"}}


@rule("triggers.target", "triggers.cost", "choice.resume", "events.copy", "events.only")
def test_the_heckler_asks_for_one_target_and_then_pays(new_game):
    game = new_game(p0={"mana": 3})
    heckler = game.summon(0, "Paid Heckler")
    right = game.summon(1, "Chillwind Yeti")
    left = game.summon(1, "Chillwind Yeti", position=0)
    game.end_turn()
    assert (game.options, game.choice["min"], game.choice["max"]) == ([left, right], 1, 1)
    assert (game.mana(0), game.can_choose()) == (3, "BadChoice")
    assert game.rebuild().view() == game.view()
    for each, victim in ((game.copy(), left), (game, right)):
        each.choose(victim)
        assert each.log(Triggered, ChoiceOpened, ChoiceMade, Damaged) == [
            Triggered(source=heckler, trigger="turnEnded"),
            ChoiceOpened(player=0),
            ChoiceMade(player=0),
            Damaged(target=victim, amount=2),
        ]
        assert (each.mana(0), each.current) == (2, 1)
        assert each.rebuild().view() == each.view()


@rule("triggers.cost", "triggers.target")
def test_the_second_heckler_finds_the_mana_spent_and_says_nothing(new_game):
    game = new_game(p0={"mana": 1})
    first, _ = game.summon(0, "Paid Heckler"), game.summon(0, "Paid Heckler")
    yeti = game.summon(1, "Chillwind Yeti")
    game.end_turn()
    game.choose(yeti)
    assert game.log(Triggered) == [Triggered(source=first, trigger="turnEnded")]
    assert (game.choice, game.mana(0), game.health(yeti)) == (None, 0, 3)


@rule("triggers.target", "triggers.cost", "hero.immune", "choice.pending")
def test_it_offers_only_what_its_player_could_aim_at_and_pay_for(new_game):
    """It costs Health equal to the target's Attack, and its player has only 4."""
    trigger = {
        "on": SPELL_PLAYED,
        "target": {"type": "minion"},
        "costs": [{"health": {"attackOf": "chosen"}}],
        "effects": [{"gainAttack": {"to": "chosen", "amount": 10}}],
    }
    cards = [minion("Bookie", triggers=[trigger]), minion("Aloof", keywords=["immune"])]
    game = new_game(p1={"health": 4}, cards=cards)
    _, yeti, raptor = (game.summon(0, n) for n in ("Aloof", "Chillwind Yeti", "Bloodfen Raptor"))
    own, bookie = game.summon(1, "Aloof"), game.summon(1, "Bookie")
    game.play("Blessing of Kings", target=yeti)
    assert (game.to_act, game.options) == (1, [raptor, own, bookie])
    game.choose(raptor)
    assert game.log(ChoiceMade, HealthPaid) == [
        ChoiceMade(player=1),
        HealthPaid(player=1, amount=3),
    ]
    assert (game.attack(raptor), game.attack(yeti)) == (13, 8)


@rule("triggers.target", "triggers.limit")
def test_with_no_target_it_is_neither_logged_nor_counted(new_game):
    once = {"on": SPELL_PLAYED, "limit": {"perTurn": 1}, "target": {"damaged": True}}
    mend = {"heal": {"to": "chosen", "amount": 1}}
    game = new_game(cards=[minion("Nurse", triggers=[once | {"effects": [mend]}])])
    game.summon(0, "Nurse")
    game.play("Mind Blast")
    assert game.log(Triggered, ChoiceOpened) == []
    game.play("The Coin")
    game.choose(game.hero(1))
    game.play("The Coin")
    assert (game.choice, len(game.log(Triggered)), game.health(game.hero(1))) == (None, 1, 26)


@rule("triggers.cost", "triggers.limit", "cost.rehearsal")
def test_costs_are_paid_in_full_without_asking_or_not_at_all(new_game):
    """A Coin's mana comes after the trigger, so only the second Coin finds any to pay with."""
    costs = [{"health": 2}, {"mana": 1}]
    trigger = {"on": SPELL_PLAYED, "limit": {"perTurn": 1}, "costs": costs, "effects": [ARMOR]}
    game = new_game(p0={"mana": 0}, cards=[minion("Tithe", triggers=[trigger])])
    tithe = game.summon(0, "Tithe")
    game.play("The Coin")
    assert (game.log(Triggered, HealthPaid), game.health(game.hero(0))) == ([], 30)
    game.play("The Coin")
    assert game.log(Triggered, ChoiceOpened, HealthPaid, ArmorGained) == [
        Triggered(source=tithe, trigger="played"),
        HealthPaid(player=0, amount=2),
        ArmorGained(target=game.hero(0), amount=1),
    ]
    assert game.mana(0) == 1


@rule("triggers.cost", "cost.list")
def test_mana_is_a_cost_like_any_other_on_a_card_too(new_game):
    surcharge = spell("Surcharge", ARMOR, cost=1, costs=[{"mana": {"count": {"type": "minion"}}}])
    game = new_game(p0={"mana": 5}, cards=[surcharge])
    game.summon(1, "Chillwind Yeti")
    game.summon(1, "Chillwind Yeti")
    game.play("Surcharge")
    assert game.try_play("Surcharge") == "CannotPay"
    assert (game.mana(0), game.armor(0)) == (2, 1)
