"""Stage 2: minions have activated abilities too, and the shaman calls a totem."""

from cardwright.testing import Activated, Damaged, Healed, minion, rule, spell

TOTEMS = ["Healing Totem", "Searing Totem", "Stoneclaw Totem", "Wrath of Air Totem"]


@rule("activate.own", "activate.sequence")
def test_a_minions_ability_works_on_the_turn_that_it_arrives_at_its_own_price(new_game):
    game = new_game()
    yeti = game.summon(1, "Chillwind Yeti", damage=3)
    cook = game.play("Tavern Cook")
    assert game.legal_actions() == [
        game.activate_action(cook, cook),
        game.activate_action(cook, yeti),
        game.end_turn_action(),
    ]
    game.clear_log()
    game.activate(cook, yeti)
    assert game.log() == [Activated(player=0, id=cook), Healed(target=yeti, amount=2)]
    assert game.mana(0) == 6


@rule("activate.own", "combat.readiness")
def test_each_card_has_its_own_use_and_it_is_not_the_attack(new_game):
    game = new_game(p0={"hero": "Rexxar"})
    first, second = game.summon(0, "Tavern Cook"), game.summon(0, "Tavern Cook")
    game.use_power()
    game.activate(first, first)
    assert game.try_activate(first, first) == "AlreadyUsed"
    assert game.try_attack(first, game.hero(1)) is None
    game.order_attack(second, game.hero(1))
    assert game.try_activate(second, first) is None


@rule("activate.own", "silence.removes", "targeting.required")
def test_an_ability_needs_its_text_on_your_board_and_a_target_if_it_takes_one(new_game):
    tame = {"cost": 0, "target": {"tribe": "beast"}, "effects": [{"destroy": {"to": "chosen"}}]}
    game = new_game(cards=[minion("Tamer", activated=tame)])
    mine, theirs, held = game.summon(0, "Tamer"), game.summon(1, "Tamer"), game.give(0, "Tamer")
    codes = [game.can_activate(each) for each in (mine, theirs, held)]
    assert codes == ["TargetRequired", "NoAbility", "NoAbility"]
    game.play("Silence", target=mine)
    assert game.can_activate(mine) == "NoAbility"


@rule("activate.sequence", "triggers.token", "death.deferred")
def test_an_ability_is_its_minions_text_and_runs_to_its_end_before_the_check(new_game):
    effects = [{"damage": {"to": "self", "amount": 1}}, {"summon": {"card": "Test Filler"}}]
    game = new_game(cards=[minion("Cocoon", activated={"cost": 0, "effects": effects})])
    cocoon = game.summon(0, "Cocoon")
    game.summon(0, "Prophet Velen")
    game.activate(cocoon)
    assert game.log(Damaged) == [Damaged(target=cocoon, amount=1)], "It is not a Hero Power."
    assert game.names(game.board(0)) == ["Test Filler", "Prophet Velen"]


@rule("hero.totems")
def test_totemic_call_picks_among_the_totems_that_its_own_side_lacks(new_game):
    called = []
    for roll in range(3):
        game = new_game(p0={"hero": "Thrall"}, rolls=[roll])
        game.summon(0, "Searing Totem")
        game.summon(1, "Healing Totem")
        game.use_power()
        called += game.names(game.board(0)[1:])
    assert called == ["Healing Totem", "Stoneclaw Totem", "Wrath of Air Totem"]


@rule("hero.totems", "effects.board-limit")
def test_summon_missing_uses_no_roll_with_nothing_missing_or_no_room(new_game):
    muster = spell("Muster", {"summonMissing": {"cards": TOTEMS}})
    for board in (TOTEMS, ["Test Filler"] * 7):
        game = new_game(rolls=[1, 0], cards=[muster])
        for name in board:
            game.summon(0, name)
        yetis = [game.summon(1, "Chillwind Yeti") for _ in range(2)]
        game.play("Muster")
        assert game.names(game.board(0)) == board
        game.play("Stray Arrow")
        assert game.health(yetis[0]) == 5, "The first roll, 1, should have been left for the arrow."
        assert game.health(yetis[1]) < 5
