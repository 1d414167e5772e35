"""Stage 5, optional: sets, and the properties that they declare."""

from cardwright.testing import minion, raises, rule, spell

RED, BLUE = "Red Oarsman", "Blue Oarsman"


def card_set(name, cards, **declares):
    return {"name": name, "type": "set", "declares": declares, "cards": cards}


def tally(name, **wanted):
    """A spell that gains 1 Armor for each card that passes the filter."""
    return spell(name, {"gainArmor": {"amount": {"count": wanted}}})


@rule("sets.property", "sets.members", "aura.continuous")
def test_the_cox_drives_the_red_and_the_supper_feeds_the_whole_regatta(new_game):
    game = new_game()
    crew = [game.summon(0, name) for name in (RED, BLUE, "Bellowing Cox", "Chillwind Yeti")]
    game.play("Regatta Supper")
    for each in (game.rebuild(), game.copy(), game):
        assert [each.stats(id) for id in crew] == [(4, 5), (3, 4), (1, 6), (4, 5)]


@rule("sets.members", "sets.property", "silence.removes")
def test_every_copy_belongs_wherever_it_is_until_it_becomes_another_card(new_game):
    cards = [
        tally("In the Deck", zone="deck", set="Regatta"),
        tally("In the Hand", zone="hand", property={"colour": "red"}),
        tally("Afloat", set="Regatta", property={"colour": "red"}),
    ]
    game = new_game(p0={"deck": [RED, "Chillwind Yeti", "Regatta Supper"]}, cards=cards)
    game.give(0, RED)
    game.give(0, BLUE)
    silenced, sheep = game.summon(1, RED), game.summon(1, RED)
    game.play("Silence", target=silenced)
    game.play("Faceless Manipulator", target=sheep)
    game.play("Polymorph", target=sheep)
    assert [game.cast(card["name"]).resolve().armor_delta(0) for card in cards] == [2, 1, 2]


@rule("sets.members", "sets.property")
def test_several_sets_may_describe_a_card_and_a_filter_wants_every_value(load_cards):
    """One property is called `attack`, which is nothing to do with the minion's."""
    farm = {"Ox": {"coat": "red"}, "Yak": {"coat": "red"}, "Unicorn": {"coat": "white"}}
    show = {"Ox": {"coat": "white", "attack": "fierce"}, "Hen": {"attack": "fierce"}}
    tallies = [
        tally("Farmed", set="Farm"),
        tally("Shown", set="Show"),
        tally("Red", property={"coat": "red"}),
        tally("White", property={"coat": "white"}),
        tally("Both", property={"coat": "red", "attack": "fierce"}),
    ]
    files = [
        card_set("Farm", farm, coat=["red", "white"]),
        *(minion(name) for name in ("Ox", "Yak", "Hen")),
        *tallies,
        card_set("Show", show, coat=["white"], attack=["fierce"]),
    ]
    game = load_cards(files).new_game()
    herd = [game.summon(0, name) for name in ("Ox", "Yak", "Yak", "Hen", "Hen", "Hen")]
    counts = [game.cast(card["name"]).resolve().armor_delta(0) for card in tallies]
    assert (counts, game.attack(herd[0])) == ([3, 4, 3, 1, 1], 1)


@rule("sets.members")
def test_a_set_is_not_a_card_and_no_two_share_a_name(load_cards):
    farm = card_set("Farm", {"Ox": {}})
    library = load_cards([farm, minion("Ox")])
    assert list(library.cards()) == ["Ox"]
    with raises("UnknownCard"):
        library.new_game().give(0, "Farm")
    with raises("DuplicateName"):
        load_cards([farm, minion("Ox"), card_set("Farm", {})])
