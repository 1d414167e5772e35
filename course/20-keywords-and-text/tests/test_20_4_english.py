"""Stage 4: capitals, pairs and context, and then the course's own templates."""

from cardwright.testing import keyword, minion, rule, spell, templates

NAMED = {"name": "$name", "...": "$_"}


@rule("text.rendered")
def test_a_caret_raises_the_first_letter_and_leaves_the_rest(load_cards):
    words = templates(
        card=[(NAMED, "{^name}. {^name:gain}.{^name:nothing}")],
        gain=[("$_", "gain 2 Armor")],
        nothing=[("$_", "")],
    )
    assert load_cards([minion("old MacOx")]).text("old MacOx", words) == "Old MacOx. Gain 2 Armor."


@rule("text.first-match")
def test_a_slot_with_several_names_renders_them_as_a_list(load_cards):
    words = templates(
        card=[({"name": "$name", "cost": "$n", "...": "$_"}, "{^n,name:counted}")],
        counted=[([1, "$noun"], "one {noun}"), (["$n", "$noun"], "{n} {noun}s")],
    )
    library = load_cards([minion("Ox", cost=1), minion("Yak", cost=3)])
    assert [library.text(name, words) for name in ("Ox", "Yak")] == ["One Ox", "3 Yaks"]


@rule("text.context")
def test_a_let_reaches_everything_beneath_its_rule_and_nothing_after(load_cards):
    words = templates(
        card=[(NAMED, "{name:feed}, {name:again}, {name:feed}", {"who": "the {name}"})],
        again=[("$x", "then {x:feed}", {"who": "it"})],
        feed=[("$_", "feed {who}")],
    )
    text = load_cards([minion("Ox")]).text("Ox", words)
    assert text == "feed the Ox, then feed it, feed the Ox"


@rule("text.context")
def test_lets_read_the_old_context_and_a_hole_hides_a_name_in_its_own_rule_only(load_cards):
    words = templates(
        card=[(NAMED, "{name:swap} {name:hide}", {"a": "left", "b": "right"})],
        swap=[("$x", "{a}-{b}", {"a": "{b}", "b": "{x:show}"})],
        hide=[("$a", "{a}-{b:show}")],
        show=[("right", "{a}!"), ("$_", "{a}")],
    )
    assert load_cards([minion("Ox")]).text("Ox", words) == "right-left Ox-left!"


@rule("text.context")
def test_a_rule_that_lets_the_name_of_its_own_hole_still_reads_the_hole(load_cards):
    """The let is for the rules beneath, which have no such hole."""
    words = templates(
        card=[(NAMED, "{name} {name:below}", {"name": "it"})],
        below=[("$_", "{name}")],
    )
    assert load_cards([minion("Ox")]).text("Ox", words) == "Ox it"


@rule("text.rendered")
def test_the_courses_templates_say_a_card_that_nobody_has_seen(load_cards):
    """Whatever the wording, the text has the card's numbers in order, and follows a change."""

    def text(side):
        hit = {"damage": {"to": "chosen", "amount": 71}}
        card = spell("Novelty", hit, {"draw": {"count": 83}}, target={"side": side}, overload=97)
        return load_cards([card]).text("Novelty")

    assert "".join(filter(str.isdigit, text("enemy"))) == "718397"
    assert len({text("enemy"), text("friendly")}) == 2


@rule("text.rendered", "keyword.defined")
def test_a_defined_keyword_is_printed_by_name_and_not_spelt_out(load_cards):
    burly = keyword("burly", auras=[{"to": "self", "attack": 3}])
    library = load_cards([burly, minion("Ox", keywords=["burly"]), minion("Yak")])
    only_keywords = {"name": "$_", "type": "$_", "cost": "$_", "attack": "$_", "health": "$_"}
    words = templates(card=[(only_keywords | {"keywords": ["$word"]}, "{^word}.")])
    assert library.text("Ox", words) == "Burly."
    assert library.text("Yak") == ""


@rule("text.rendered", "text.complete")
def test_every_card_so_far_has_its_text(load_cards):
    library = load_cards()
    texts = {name: library.text(name) for name in library.cards()}
    assert [text for text in texts.values() if "{" in text or text[:1].islower()] == []
    assert len({texts["Fireball"], texts["Frostbolt"], texts["Wrath"], texts["Ice Block"]}) == 4


@rule("events.only", "events.copy", "keyword.granted", "text.rendered")
def test_a_gained_keyword_survives_a_rebuild_and_a_copy_and_changes_no_text(load_cards):
    library = load_cards()
    game = library.new_game()
    yeti = game.summon(0, "Chillwind Yeti")
    game.play("Windfury", target=yeti)
    game.order_attack(yeti, game.hero(1))
    for each in (game.rebuild(), game.copy(), game):
        assert each.legal_targets(yeti) == [each.hero(1)]
        assert [each.try_attack(yeti, each.hero(1)) for _ in range(2)] == [None, "AlreadyAttacked"]
    assert library.text("Chillwind Yeti") == ""
