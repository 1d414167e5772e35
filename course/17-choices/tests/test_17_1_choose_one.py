"""Stage 1: a mode is part of the action, as a target is."""

from cardwright.testing import Damaged, Drawn, Played, Summoned, Triggered, minion, rule, spell

ARMOR = {"gainArmor": {"amount": 2}}
HIT_CHOSEN = {"damage": {"to": "chosen", "amount": 2}}


@rule("choice.one-mode")
def test_wrath_is_one_card_that_does_only_what_its_mode_says(new_game):
    game = new_game()
    yeti, top = game.summon(1, "Chillwind Yeti"), game.deck(0)[0]
    hard = game.cast("Wrath").modes(0).target(yeti).resolve()
    assert hard.log == [Played(player=0, id=hard.card), Damaged(target=yeti, amount=3)]
    soft = game.cast("Wrath").modes(1).target(yeti).resolve()
    assert soft.log == [
        Played(player=0, id=soft.card),
        Damaged(target=yeti, amount=1),
        Drawn(player=0, id=top),
    ]


@rule("choice.one-mode", "mana.extra")
def test_nourish_gives_crystals_up_to_ten_or_else_cards(new_game):
    game = new_game(p0={"mana": 5}, p1={"mana": 8})
    game.play("Nourish", modes=[0])
    assert (game.crystals(0), game.mana(0), game.hand(0)) == (7, 2, [])
    game.end_turn()
    game.play("Nourish", modes=[0])
    assert (game.crystals(1), game.mana(1)) == (10, 6)
    assert len(game.cast("Nourish").modes(1).resolve().drawn(1)) == 3


@rule("choice.one-mode", "action.refused")
def test_a_choose_one_card_takes_exactly_one_of_its_modes_and_other_cards_take_none(new_game):
    game = new_game(p0={"mana": 4})
    wrath, blast = game.give(0, "Wrath"), game.give(0, "Mind Blast")
    for modes in (None, [], [2], [-1], [0, 1], [0, 0]):
        assert game.try_play(wrath, modes=modes) == "BadMode", f"The modes were {modes}."
    assert game.try_play(blast, modes=[0]) == "BadMode"
    assert game.try_play("Nourish") == "NotEnoughMana"
    assert game.try_play(blast, modes=[]) is None


@rule("choice.one-mode", "cost.condition", "action.legal")
def test_each_mode_has_its_own_target_and_requirement(new_game):
    modes = [
        {"effects": [ARMOR]},
        {"target": {"side": "enemy"}, "effects": [HIT_CHOSEN]},
        {"requires": {"exists": {"tribe": "beast"}}, "effects": [ARMOR]},
    ]
    game = new_game(cards=[spell("Crossroads", modes=modes)])
    card, yeti = game.give(0, "Crossroads"), game.summon(1, "Chillwind Yeti")
    assert game.can_play(card, target=yeti, modes=[0]) == "TargetNotAllowed"
    assert game.can_play(card, modes=[1]) == "TargetRequired"
    assert game.can_play(card, modes=[2]) == "ConditionNotMet"
    assert game.legal_actions() == [
        game.play_action(card, modes=[0]),
        game.play_action(card, target=game.hero(1), modes=[1]),
        game.play_action(card, target=yeti, modes=[1]),
        game.end_turn_action(),
    ]
    game.summon(1, "Bloodfen Raptor")
    assert game.cast(card).modes(2).resolve().armor_delta(0) == 2


@rule("choice.not-battlecry", "battlecry.doubled")
def test_a_minions_mode_is_not_doubled_and_runs_before_the_summon_triggers(new_game):
    game = new_game()
    game.summon(0, "Brann Bronzebeard")
    juggler, deck = game.summon(0, "Knife Juggler"), game.deck(0)
    outcome = game.cast("Ancient of Lore").modes(0).resolve()
    assert outcome.log == [
        Played(player=0, id=outcome.card),
        Summoned(player=0, id=outcome.card, position=2),
        Drawn(player=0, id=deck[0]),
        Drawn(player=0, id=deck[1]),
        Triggered(source=juggler, trigger="summoned"),
        Damaged(target=game.hero(1), amount=1),
    ]


@rule("choice.not-battlecry", "battlecry.target")
def test_a_minions_mode_needs_a_target_only_while_there_is_one(new_game):
    modes = [{"effects": [ARMOR]}, {"target": {"type": "minion"}, "effects": [HIT_CHOSEN, ARMOR]}]
    game = new_game(cards=[minion("Hedge Witch", health=5, modes=modes)])
    first = game.play("Hedge Witch", modes=[1])
    assert (game.health(first), game.armor(0)) == (5, 2)
    assert game.can_play("Hedge Witch", modes=[1]) == "TargetRequired"
    game.play("Hedge Witch", target=first, modes=[1])
    assert (game.health(first), game.armor(0)) == (3, 4)
