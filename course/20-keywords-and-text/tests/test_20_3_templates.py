"""Stage 3: the interpreter, on templates small enough to read. Each rule is (match, text)."""

from cardwright.testing import minion, raises, rule, spell, templates

DRAW, ARMOR = {"draw": {"count": 2}}, {"gainArmor": {"amount": 3}}
EFFECTS = [({"effects": "$all", "...": "$_"}, "{all:effects}")]


@rule("text.rendered")
def test_holes_are_filled_from_the_card_and_slots_from_the_holes(load_cards):
    library = load_cards([minion("Ox", cost=4), minion("{cost}", cost=0)])
    price = templates(card=[({"name": "$who", "cost": "$cost", "...": "$_"}, "{who}: {cost} ")])
    assert library.text("Ox", price) == "Ox: 4 "
    assert library.text("{cost}", price) == "{cost}: 0 ", "What a slot gives is not a slot."
    assert library.text("Ox", templates(card=[("$_", "Moo.")])) == "Moo."


@rule("text.first-match")
def test_the_first_rule_that_matches_wins_even_over_a_closer_one(load_cards):
    library = load_cards([minion("Ant", cost=1), minion("Bee", cost=2), minion("Cow", cost=3)])
    words = templates(
        card=[({"cost": "$n", "name": "$name", "...": "$_"}, "{name:article} {name}, {n:coins}")],
        article=[("^A", "an"), ("^ee", "wrong"), ("$_", "a")],
        coins=[("^1", "wrong"), (1, "a coin"), ("$n", "{n} coins"), (3, "a small fortune")],
    )
    texts = [library.text(name, words) for name in ("Ant", "Bee", "Cow")]
    assert texts == ["an Ant, a coin", "a Bee, 2 coins", "a Cow, 3 coins"]


@rule("text.complete")
def test_an_object_pattern_does_not_match_an_object_with_more_keys(load_cards):
    one, two = {"summon": {"card": "Ox"}}, {"summon": {"card": "Ox", "count": 2}}
    library = load_cards([minion("Ox"), spell("One", one), spell("Two", two)])
    rules = [([{"summon": {"card": "$name"}}], "Summon one {name}."), ("$_", "Something else.")]
    words = templates(card=EFFECTS, effects=rules)
    assert library.text("One", words) == "Summon one Ox."
    assert library.text("Two", words) == "Something else."


@rule("text.complete", "text.first-match")
def test_the_rest_of_an_object_is_its_other_keys(load_cards):
    words = templates(
        card=[({"target": "$filter", "...": "$_"}, "{filter:noun}")],
        noun=[
            ([], "a list"),
            ({"tribe": "$tribe", "...": {}}, "{tribe}"),
            ({"damaged": True, "...": "$rest"}, "hurt {rest:noun}"),
            ({"side": "$side", "...": "$rest"}, "{side} {rest:noun}"),
            ({}, "one"),
        ],
    )
    hurt, beast = {"side": "enemy", "damaged": True}, {"tribe": "beast", "side": "enemy"}
    library = load_cards([spell("A", DRAW, target=hurt), spell("B", DRAW, target=beast)])
    assert [library.text(name, words) for name in "ABA"] == [
        "hurt enemy one",
        "enemy beast",
        "hurt enemy one",
    ]


@rule("text.complete")
def test_a_list_pattern_matches_its_own_length_unless_it_has_a_rest(load_cards):
    words = templates(
        card=EFFECTS,
        effects=[
            (["$a", "$b"], "{a:effect} and {b:effect}"),
            (["$a", "...", "$rest"], "{a:effect}, {rest:effects}"),
            ([], "that is all"),
        ],
        effect=[(["...", "$_"], "a list"), ({"draw": "$_"}, "draw"), ("$_", "brace")],
    )
    library = load_cards([spell("One", DRAW), spell("Three", DRAW, ARMOR, DRAW)])
    assert library.text("Three", words) == "draw, brace and draw"
    assert library.text("One", words) == "draw, that is all"


@rule("text.complete", "cards.known")
def test_what_cannot_be_said_is_an_error(load_cards):
    library = load_cards([spell("Sip", DRAW), spell("Brace", ARMOR)])
    words = templates(card=EFFECTS, effects=[([{"draw": "$_"}], "Draw.")])
    assert library.text("Sip", words) == "Draw."
    with raises("NoTemplate"):
        library.text("Brace", words)
    with raises("NoTemplate"):
        library.text("Sip", templates(card=EFFECTS))
    with raises("UnknownCard"):
        library.text("Gulp", words)
    with raises("UnknownFormat"):
        library.text("Sip", words | {"format": 2})


@rule("text.first-match")
def test_a_hole_used_twice_wants_equal_values_and_each_rule_starts_afresh(load_cards):
    library = load_cards([minion("Even", attack=2, health=2), minion("Odd", attack=1, health=5)])
    words = templates(
        card=[
            ({"attack": "$n", "health": "$n", "...": "$_"}, "{n} all round"),
            ({"health": "$n", "cost": "$_", "name": "$_", "...": "$_"}, "{n} Health"),
        ]
    )
    assert [library.text(name, words) for name in ("Even", "Odd")] == ["2 all round", "5 Health"]


@rule("text.first-match", "text.complete")
def test_a_hash_wants_an_integer_and_a_star_wants_one_key(load_cards):
    filters = {
        "Number": {"attackAtMost": 1},
        "Truth": {"damaged": True},
        "Word": {"side": "enemy"},
        "Two": {"attackAtMost": 1, "side": "enemy"},
        "None": {},
    }
    library = load_cards([spell(name, DRAW, target=each) for name, each in filters.items()])
    words = templates(
        card=[({"target": {"*": "$value"}, "...": "$_"}, "{value:kind}"), ("$_", "-")],
        kind=[
            ({"*": "$_"}, "object"),
            (0, "0"),
            ("#n", "#{n}"),
            (1, "1"),
            (True, "yes"),
            ("$w", "{w}"),
        ],
    )
    assert [library.text(name, words) for name in filters] == ["#1", "yes", "enemy", "-", "-"]
