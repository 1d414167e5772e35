"""Stage 5, optional: an interceptor on any effect, and additions."""

from cardwright.testing import Damaged, Disabled, Drawn, Prevented, minion, rule, spell

PING = {"damage": {"to": "enemyHero", "amount": 1}}


def meddler(name, do, on="effect", **keys):
    return minion(name, health=9, interceptors=[{"on": on, "do": do, **keys}])


@rule("intercept.number")
def test_the_potboy_adds_to_his_own_sides_draw_effects_and_not_to_the_draw_of_a_turn(new_game):
    game = new_game()
    potboy = game.summon(0, "Gossiping Potboy")
    assert len(game.cast("Arcane Intellect").resolve().drawn(0)) == 3
    assert game.cast("Raise Shields").resolve().armor_delta(0) == 4
    game.end_turn()
    assert len(game.cast("Arcane Intellect").resolve().drawn(1)) == 2
    game.end_turn()
    assert len(game.hand(0)) == 4
    for each in (game.rebuild(), game.copy()):
        assert len(each.cast("Novice Engineer").resolve().drawn(0)) == 2
    game.play("Silence", target=potboy)
    assert len(game.cast("Arcane Intellect").resolve().drawn(0)) == 2


@rule("intercept.number", "intercept.add")
def test_a_missing_count_is_1_a_count_of_0_stays_0_and_additions_come_first(new_game):
    """The doubler is the older, so going by order of play would make 3 Scouts and not 4."""
    one_more = meddler("Plus One", {"add": 1}, effect="summon", number="count")
    nobody = spell("Nobody", {"summon": {"card": "Murloc Scout", "count": {"handSize": "enemy"}}})
    game = new_game(cards=[one_more, nobody])
    game.summon(0, "Double-Booking Clerk")
    game.summon(1, "Plus One")
    game.play("Nobody")
    game.play("Murloc Tidehunter")
    assert game.names(game.board(0))[1:] == ["Murloc Tidehunter", *["Murloc Scout"] * 4]


@rule("intercept.number", "values.spell-damage", "values.doubling")
def test_any_words_number_is_changed_each_time_and_before_anything_else_sees_it(new_game):
    """Mind Blast's 5 is tripled, then gains Spell Damage, and is then doubled by Velen."""
    cards = [
        meddler("Loud", {"multiply": 3}, effect="damage", number="amount"),
        meddler("Thin", {"reduce": 3}, effect="gainArmor", number="amount"),
        meddler("Proud", {"add": 2}, effect="gainAttack", number="amount"),
        spell("Two Coats", {"gainArmor": {"amount": 5}}, {"gainArmor": {"amount": 2}}),
    ]
    game = new_game(cards=cards, p1={"armor": 20})
    for name in ("Loud", "Thin", "Proud", "Kobold Geomancer"):
        game.summon(0, name)
    velen = game.summon(0, "Prophet Velen")
    game.play("Mind Blast")
    assert game.log(Damaged) == [Damaged(target=game.hero(1), amount=32)]
    assert game.cast("Two Coats").resolve().armor_delta(0) == 2
    game.play("Blessing of Might", target=velen)
    game.play("Blessing of Might", target=velen)
    assert game.attack(velen) == 17


@rule("intercept.add", "intercept.order", "values.heal-to-damage")
def test_add_works_at_the_older_moments_ahead_even_of_a_replacement(new_game):
    cards = [
        meddler("Brittle", {"multiply": 2}, on="damageTaken", to={"self": True}),
        meddler("Salt", {"add": 1}, on="damageTaken", to={"type": "minion"}),
        meddler("Gravy", {"add": 3}, on="healingDone"),
    ]
    game = new_game(cards=cards)
    game.summon(0, "Auchenai Soulpriest")
    brittle, _, _ = (game.summon(1, card["name"]) for card in cards)
    assert game.cast("Elven Archer").target(brittle).resolve().health_delta(brittle) == -4
    assert game.cast("Warm Meal").resolve().life_delta(0) == -9


@rule("intercept.disable", "intercept.number")
def test_the_beadle_disables_an_enemys_draw_effect_and_the_rest_of_the_text_goes_on(new_game):
    game = new_game(cards=[spell("Chatter", {"draw": {"count": 2}}, PING)])
    game.summon(0, "Gossiping Potboy")
    acolyte = game.summon(0, "Acolyte of Pain")
    game.summon(1, "Shushing Beadle")
    chatter = game.play("Chatter")
    assert game.log(Disabled, Drawn, Damaged, Prevented) == [
        Disabled(source=chatter, name="draw"),
        Damaged(target=game.hero(1), amount=1),
    ]
    game.end_turn()
    game.clear_log()
    assert len(game.cast("Novice Engineer").resolve().drawn(1)) == 1
    game.play("Elven Archer", target=acolyte)
    game.end_turn()
    assert game.log(Disabled) == [Disabled(source=acolyte, name="draw")]
    assert len(game.hand(0)) == 1
    assert (game.rebuild().view(), game.copy().log()) == (game.view(), game.log())


@rule("intercept.disable", "values.if-you-do", "random.scripted")
def test_a_disabled_effect_makes_no_roll_and_counts_as_doing_nothing(new_game):
    """The one roll that is made is the first of the script, which picks the second Yeti."""
    anyone = {"random": {"type": "minion", "side": "enemy"}}
    attempt = {"ifYouDo": {"try": {"destroy": {"to": anyone}}, "then": [PING]}}
    nested = {"if": {"condition": {"exists": {"type": "hero"}}, "then": [attempt]}}
    threat = spell("Threat", nested, {"damage": {"to": anyone, "amount": 2}})
    game = new_game(cards=[threat, meddler("Truce", "prevent", effect="destroy")], rolls=[1, 0])
    game.summon(0, "Truce")
    _, second = game.summon(1, "Chillwind Yeti"), game.summon(1, "Chillwind Yeti")
    played = game.play("Threat")
    assert game.log(Disabled, Damaged) == [
        Disabled(source=played, name="destroy"),
        Damaged(target=second, amount=2),
    ]
    assert len(game.board(1)) == 2
