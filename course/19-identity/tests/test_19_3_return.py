"""Stage 3: a minion that goes back to a hand keeps its id and nothing else."""

from cardwright.testing import Damaged, Destroyed, Died, ReturnedToHand, rule, spell


@rule("identity.return")
def test_sap_makes_a_minion_its_printed_card_again(new_game):
    game = new_game()
    senjin = game.summon(1, "Sen'jin Shieldmasta", damage=2)
    for name in ("Silence", "Blessing of Kings", "Hand of Protection", "Sap"):
        game.play(name, target=senjin)
    assert (game.board(1), game.hand(1)) == ([], [senjin])
    assert game.log(ReturnedToHand, Died) == [ReturnedToHand(player=1, id=senjin)]
    game.end_turn()
    game.play(senjin)
    assert (game.stats(senjin), game.keywords(senjin)) == ((3, 5), ["taunt"])


@rule("identity.return", "death.destroy", "combat.readiness")
def test_a_returned_minion_forgets_its_attack_and_its_mark_to_die(new_game):
    everyone = {"each": {"side": "friendly"}}
    escape = spell("Escape", {"destroy": {"to": "chosen"}}, {"returnToHand": {"to": everyone}})
    game = new_game(cards=[{**escape, "target": {}}])
    wolfrider = game.summon(0, "Wolfrider")
    game.order_attack(wolfrider, game.hero(1))
    game.play("Escape", target=wolfrider)
    assert game.hand(0) == [wolfrider]
    game.play(wolfrider)
    assert game.can_attack(wolfrider, game.hero(1)) is None


@rule("identity.return", "identity.cost", "secret.before-attack")
def test_freezing_trap_stops_the_attack_and_raises_the_cost(new_game):
    game = new_game()
    yeti = game.summon(0, "Chillwind Yeti")
    game.hide(1, "Freezing Trap")
    second = game.hide(1, "Explosive Trap")
    game.order_attack(yeti, game.hero(1))
    assert (game.hand(0), game.cost(yeti)) == ([yeti], 6)
    assert (game.log(Damaged), game.secrets(1)) == ([], [second])
    game.play(yeti)
    assert game.mana(0) == 4


@rule("identity.return", "identity.cost", "zones.hand-limit")
def test_with_a_full_hand_the_minion_is_destroyed_instead(new_game):
    game = new_game(p0={"draw": 10})
    gnome = game.summon(0, "Leper Gnome")
    game.hide(1, "Freezing Trap")
    game.order_attack(gnome, game.hero(1))
    assert game.log(ReturnedToHand, Destroyed, Died, Damaged) == [
        Destroyed(target=gnome),
        Died(id=gnome),
        Damaged(target=game.hero(1), amount=2),
    ]


@rule("identity.cost", "identity.return")
def test_a_cost_enchantment_lasts_until_the_card_next_returns(new_game):
    game = new_game()
    yeti = game.summon(0, "Chillwind Yeti")
    for _ in range(2):
        game.play("Shadowstep", target=yeti)
        assert game.cost(yeti) == 2
        game.play(yeti)
    assert game.mana(0) == 6


@rule("identity.cost", "cost.modifier")
def test_a_cost_enchantment_needs_a_hand_and_stops_at_zero_before_auras(new_game):
    haggle = spell("Haggle", {"lowerCost": {"cards": "chosen", "amount": 3}}, target={})
    game = new_game(cards=[haggle])
    filler, yeti = game.summon(0, "Test Filler"), game.summon(0, "Chillwind Yeti")
    game.play("Haggle", target=yeti)
    assert game.cost(yeti) == 4
    game.summon(1, "Mana Wraith")
    game.play("Shadowstep", target=filler)
    assert game.cost(filler) == 1
