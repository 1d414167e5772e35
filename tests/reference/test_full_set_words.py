"""The full set's general words, in the places where no card of the sets happens to use them."""

import json

import pytest

from cardwright.course.levels import FULL_SET, level_of
from cardwright.course.registry import default_game
from cardwright.engines.connection import connect
from cardwright.engines.spec import REFERENCE
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.scenarios.play import play_scenario

YETI, WISP, AXE, ICE = "Chillwind Yeti", "Wisp", "Fiery War Axe", "Ice Barrier"
MINION = {"type": "minion"}
CAST, END = {"op": "play", "card": "p0:Trial"}, {"op": "end_turn"}
ARMOR = {"gainArmor": {"amount": 1}}


def own(zone, **tests):
    return {"each": {"zone": zone, "side": "friendly", **tests}}


def theirs(zone, **tests):
    return {"each": {"zone": zone, "side": "enemy", **tests}}


def spell(*effects, **keys):
    return {"name": "Trial", "type": "spell", "cost": 0, "effects": list(effects), **keys}


def minion(**text):
    return {"name": "Trial", "type": "minion", "cost": 0, "attack": 1, "health": 3, **text}


def play(name, **keys):
    return {"op": "play", "card": f"p0:{name}", **keys}


def p0(**facts):
    return {"player": "p0", **facts}


def p1(**facts):
    return {"player": "p1", **facts}


@pytest.fixture(scope="module")
def engine():
    with connect(REFERENCE, in_process=True) as engine:
        yield engine


@pytest.fixture(scope="module")
def holds(engine):
    """Plays a card from p0's hand, or with `steps` whatever they say, and rebuilds the game."""
    library = reference_subject(default_game()).cards

    def holds(card, *expect, mine=None, yours=None, steps=(CAST,)):
        mine = mine or {}
        is_placed = "Trial" in mine.get("board", ()) or "Trial" in mine.get("deck", ())
        hand = [*([] if is_placed else ["Trial"]), *mine.get("hand", ())]
        setup = {"p0": mine | {"hand": hand}, "p1": yours or {}}
        scenario = {"name": "trial", "cards": [card], "setup": setup, "steps": list(steps)}
        for seed in range(2):
            result = play_scenario(
                engine, library, scenario | {"expect": list(expect)}, level_of(FULL_SET), seed
            )
            assert result.status == "passed", result.message

    return holds


def test_a_card_buffed_in_a_hand_keeps_that_when_played_and_nothing_is_logged(holds):
    held = own("hand", **MINION)
    card = spell(
        {"gainAttack": {"to": held, "amount": 2}},
        {"gainHealth": {"to": held, "amount": 1}},
        {"gainKeyword": {"to": held, "keyword": "taunt"}},
    )
    holds(card, {"log": [{"event": "Played"}]}, mine={"hand": [WISP]})
    buffed = {"card": "p0:Wisp", "attack": 3, "health": 2, "has": ["taunt"], "zone": "board"}
    holds(card, buffed, mine={"hand": [WISP]}, steps=[CAST, play(WISP)])


def test_a_minion_that_only_strays_into_a_hand_is_out_of_reach(holds):
    effects = {"returnToHand": {"to": "chosen"}}, {"gainAttack": {"to": "chosen", "amount": 2}}
    steps = [CAST | {"target": "p0:Wisp"}]
    card, plain = spell(*effects, target=MINION), {"card": "p0:Wisp", "attack": 1}
    holds(card, plain, mine={"board": [WISP]}, steps=steps)


def test_a_card_just_drawn_can_be_matched_and_read(holds):
    gain = [{"gainArmor": {"amount": {"healthOf": "it"}}}]
    test = {"if": {"condition": {"matches": {"who": "it", "filter": MINION}}, "then": gain}}
    card = spell({"draw": {"count": 2, "then": [test]}})
    holds(card, p0(armor=5), mine={"deck": [AXE, YETI]})


def test_a_card_is_transformed_where_it_lies(holds):
    card = spell({"transform": {"to": own("hand", **MINION), "card": WISP}})
    holds(card, p0(hand=[WISP, AXE]), mine={"hand": [YETI, AXE]})


def test_a_keyword_is_found_outside_play(holds):
    card = spell({"putInHand": {"cards": own("deck", has="taunt")}})
    holds(card, p0(hand=["Goldshire Footman"]), mine={"deck": [YETI, "Goldshire Footman"]})


def test_a_secret_and_a_weapon_are_put_into_play(holds):
    card = spell(
        {"putIntoPlay": {"cards": own("deck", printedWith="secret")}},
        {"putIntoPlay": {"cards": own("deck", type="weapon")}},
    )
    holds(card, p0(secrets=[ICE], weapon=AXE, deck_size=2), mine={"deck": [ICE, ICE, AXE, YETI]})


def test_a_secret_a_weapon_and_a_held_card_change_sides(holds):
    taken = theirs("secrets"), "enemyWeapon", theirs("hand")
    card = spell(*({"takeControl": {"of": each}} for each in taken))
    holds(
        card,
        p0(secrets=[ICE], weapon=AXE, hand=[YETI]),
        p1(secrets=[], weapon=None, hand=[]),
        yours={"secrets": [ICE], "weapon": AXE, "hand": [YETI]},
    )


def test_a_stolen_secret_keeps_its_place_in_the_order_of_play(holds):
    """Vaporize is the older, so the attacker is gone before Ice Barrier's turn comes."""
    steps = [play(ICE), CAST, END, {"op": "attack", "attacker": "p1:Wisp", "target": "p0:hero"}]
    card, table = spell({"takeControl": {"of": theirs("secrets")}}), {"hand": [ICE]}
    yours = {"board": [WISP], "secrets": ["Vaporize"]}
    holds(card, p0(secrets=[ICE], armor=0), mine=table, yours=yours, steps=steps)


def test_a_trigger_hears_a_weapon_die_and_another_arrive(holds):
    triggers = [
        {"on": {"died": {"type": "weapon"}}, "effects": [ARMOR]},
        {"on": {"equipped": {"side": "friendly"}}, "effects": [{"draw": {"count": 1}}]},
    ]
    table = {"board": ["Trial"], "weapon": "Arcanite Reaper", "hand": [AXE]}
    holds(minion(triggers=triggers), p0(armor=1, hand_size=1), mine=table, steps=[play(AXE)])


def test_a_trigger_works_from_a_deck_and_from_a_graveyard(holds):
    arrive = [{"move": {"cards": "self", "to": "play"}}]
    in_deck = minion(triggers=[{"zone": "deck", "on": {"played": MINION}, "effects": arrive}])
    table = {"deck": [YETI, "Trial"], "hand": [WISP]}
    holds(in_deck, p0(board=[WISP, "Trial"], deck_size=1), mine=table, steps=[play(WISP)])
    on = {"discarded": {"self": True}}
    thrown = minion(triggers=[{"zone": "graveyard", "on": on, "effects": arrive}])
    steps = [play("Soulfire", target="p1:hero")]
    holds(thrown, p0(board=["Trial"]), mine={"hand": ["Soulfire"]}, steps=steps)


def test_a_move_to_a_graveyard_is_no_death_and_one_out_of_the_game_leaves_no_card(holds):
    gnomes = {"board": ["Leper Gnome"]}
    for to, zone in (("graveyard", "graveyard"), ("gone", None)):
        card = spell({"move": {"cards": {"each": MINION}, "to": to}})
        holds(card, {"card": "p0:Leper Gnome", "zone": zone}, p1(health=30), mine=gnomes)


@pytest.mark.parametrize(("at", "drawn"), [("top", WISP), ("bottom", YETI)])
def test_a_card_is_moved_to_either_end_of_the_other_deck(holds, at, drawn):
    card = spell({"move": {"cards": {"each": MINION}, "to": "deck", "side": "enemy", "at": at}})
    holds(card, p1(hand=[drawn]), mine={"board": [WISP]}, yours={"deck": [YETI]}, steps=[CAST, END])


def test_what_follows_a_move_happens_only_for_a_card_that_arrives(holds):
    then = [{"gainAttack": {"to": "it", "amount": 1}}, ARMOR]
    card = spell({"move": {"cards": own("deck"), "to": "play", "then": then}})
    table = {"board": [WISP] * 6, "deck": ["Fireball", YETI, YETI]}
    holds(card, p0(armor=1, deck_size=2), {"card": f"p0:{YETI}", "attack": 5}, mine=table)


def test_new_cards_go_into_a_deck_and_can_be_changed_there(holds):
    cheaper = [{"lowerCost": {"cards": "it", "amount": 3}}]
    add = {"card": {"copyOf": "chosen"}, "count": 2, "at": "top", "then": cheaper}
    card = spell({"addToDeck": add}, {"draw": {"count": 1}}, target=MINION)
    steps = [CAST | {"target": f"p1:{YETI}"}]
    expect = p0(hand=[YETI], deck_size=11), {"card": f"p0:{YETI}", "cost": 1}
    holds(card, *expect, yours={"board": [YETI]}, steps=steps)


def test_two_cards_swap_across_the_table_or_with_a_deck(holds):
    one = {"each": {"named": WISP}}
    boards = {"mine": {"board": [WISP, "Murloc Raider"]}, "yours": {"board": [YETI, "Magma Rager"]}}
    across = spell({"swap": {"one": one, "other": {"each": {"named": YETI}}}})
    holds(across, p0(board=[YETI, "Murloc Raider"]), p1(board=[WISP, "Magma Rager"]), **boards)
    down = spell({"swap": {"one": one, "other": {"topOfDeck": 1}}}, {"draw": {"count": 1}})
    holds(down, p0(board=[YETI], hand=[WISP]), mine={"board": [WISP], "deck": [YETI, AXE]})
    holds(down, p0(board=[WISP], hand=[AXE]), mine={"board": [WISP], "deck": [AXE, YETI]})


def test_any_minion_or_hero_can_become_another(holds):
    card = spell(
        {"become": {"to": {"each": MINION}, "card": YETI}},
        {"become": {"to": "enemyHero", "card": "Lord Jaraxxus (Hero)"}},
    )
    yours = {"board": [WISP], "armor": 3}
    holds(card, p1(board=[YETI], health=15, armor=0), p0(health=30), yours=yours)


def test_auras_lower_and_set_stats(holds):
    enemies = {"each": {"type": "minion", "side": "enemy"}}
    change = {"attack": {"less": 9, "floor": 1}, "health": {"less": 1}}
    card, yeti = minion(auras=[{"to": enemies, "change": change}]), f"p1:{YETI}"
    holds(
        card,
        p1(board=[YETI]),
        {"card": yeti, "attack": 1, "health": 4},
        yours={"board": [WISP, YETI]},
    )


def test_a_hero_power_is_discounted_and_heard(holds):
    aura = {"to": own("power"), "cost": {"less": 1}}
    card = minion(
        auras=[aura], triggers=[{"on": {"afterUse": {"type": "power"}}, "effects": [ARMOR]}]
    )
    steps = [CAST, {"op": "power", "target": "p1:hero"}]
    holds(card, p0(mana=9, armor=1), p1(health=29), mine={"hero": "Jaina Proudmoore"}, steps=steps)


def test_unlocking_gives_back_locked_mana_and_clears_what_is_owed(holds):
    bolts = [play("Lightning Bolt", target="p1:hero"), END, END, play("Dust Devil")]
    table = {"hand": ["Lightning Bolt", "Dust Devil"]}
    holds(spell({"unlockCrystals": {}}), p0(mana=9, overload=0), mine=table, steps=[*bolts, CAST])


def test_a_history_counts_each_time_and_leaves_out_set_up(holds):
    def counted(what):
        return spell({"gainArmor": {"amount": {"count": {"from": what}}}})

    table = {"board": [YETI], "hand": [WISP, "Whirlwind"]}
    steps = [play(WISP), END, END, play("Whirlwind"), CAST]
    for what, count in [
        ({"thisGame": "summoned"}, 1),
        ({"thisTurn": "summoned"}, 0),
        ({"thisTurn": "damaged"}, 2),
        ({"thisGame": "played"}, 3),
        ({"thisGame": "drawn"}, 2),
        ({"thisTurn": "died"}, 1),
    ]:
        holds(counted(what), p0(armor=count), mine=table, steps=steps)


@pytest.mark.parametrize(
    ("value", "number"),
    [
        ({"plus": [2, {"handSize": "friendly"}]}, 4),
        ({"total": {"stat": "cost", "of": own("hand")}}, 6),
        ({"total": {"stat": "attack", "of": own("hand", **MINION)}}, 4),
        ({"if": {"condition": {"any": ["combo", "yourTurn"]}, "then": 3, "else": 1}}, 3),
        ({"count": {"zone": "hand", "class": "warrior"}}, 1),
        ({"count": {"zone": "hand", "health": {"atLeast": 3, "atMost": 5}}}, 1),
        ({"times": [2**31 - 1, 2]}, 2**31 - 1),
    ],
    ids=json.dumps,
)
def test_a_value_is_what_it_says(holds, value, number):
    holds(spell({"gainArmor": {"amount": value}}), p0(armor=number), mine={"hand": [YETI, AXE]})


def test_a_hit_is_capped_and_a_heal_goes_on_with_what_was_regained(holds):
    cap = {"on": "damageTaken", "to": {"type": "hero"}, "do": {"atMost": 1}}
    table = {"board": ["Trial"], "hand": ["Fireball"]}
    steps = [play("Fireball", target="p1:hero")]
    holds(minion(interceptors=[cap]), p1(health=29), mine=table, steps=steps)
    then = [{"gainArmor": {"amount": "thatMuch"}}]
    card = spell({"heal": {"to": "friendlyHero", "amount": 9, "then": then}})
    holds(card, p0(health=30, armor=4), mine={"health": 26})


@pytest.mark.parametrize(
    ("to", "terms", "mine", "steps"),
    [
        ("friendlyWeapon", {}, {"weapon": AXE, "hand": [AXE]}, [CAST, play(AXE)]),
        (own("weapon"), {"lasts": {"turns": 2}}, {"weapon": AXE, "hand": [AXE]}, [CAST, play(AXE)]),
        (own("hand", type="weapon"), {}, {"hand": [AXE, "Arcanite Reaper"]}, None),
    ],
)
def test_a_weapon_can_be_granted_a_deathrattle(holds, to, terms, mine, steps):
    card = spell({"grant": {"to": to, "deathrattle": [ARMOR], **terms}})
    holds(card, p0(armor=0), mine=mine)
    holds(card, p0(armor=1), mine=mine, steps=steps or [CAST, play(AXE), play("Arcanite Reaper")])


def test_a_hero_cards_text_works_until_the_hero_is_replaced(engine):
    text = {
        "triggers": [{"on": {"turnEnded": {}}, "effects": [ARMOR], "limit": {"total": 1}}],
        "auras": [{"to": own("board"), "attack": 2}],
        "interceptors": [
            {"on": "damageDealt", "from": {"side": "friendly"}, "do": {"multiply": 3}}
        ],
    }
    chief = {"name": "Chief", "type": "hero", "health": 30, "power": "Fireblast", **text}
    blast, library = {"op": "power", "target": "p1:hero"}, reference_subject(default_game()).cards
    works = [p0(armor=1), p1(health=27), {"card": "p0:Wisp", "attack": 3}]
    gone = [p0(armor=0), {"card": "p0:Wisp", "attack": 1}]
    for hero, new, steps, expect in [
        ("Chief", "Chief", [blast, END, END], works),
        ("Lord Jaraxxus (Hero)", "Chief", [CAST, blast, END, END], works),
        ("Chief", "Lord Jaraxxus (Hero)", [CAST, END], gone),
    ]:
        mine = {"board": [WISP], "hand": ["Trial"], "hero": hero}
        cards = [chief, spell({"become": {"to": "friendlyHero", "card": new}})]
        scenario = {"name": "trial", "cards": cards, "setup": {"p0": mine, "p1": {}}}
        scenario |= {"steps": steps, "expect": expect}
        result = play_scenario(engine, library, scenario, level_of(FULL_SET), 0)
        assert result.status == "passed", result.message


def test_a_card_in_a_hand_does_not_give_itself_away(harness):
    watcher = minion(
        triggers=[
            {
                "zone": "hand",
                "on": {"turnEnded": {}},
                "effects": [
                    {"gainAttack": {"to": "self", "amount": 1}},
                    {"gainKeyword": {"to": "self", "keyword": "taunt"}},
                    {"addCounters": {"to": "self", "name": "wait", "amount": 1}},
                ],
            }
        ]
    )
    seat = {"deck": ["Trial"], "shuffle": False, "draw": 1, "mana": 1, "health": 30, "armor": 0}
    logs, attacks = [], []
    for card in (watcher, minion()):
        setup = {"seed": 0, "rolls": [], "players": [seat, seat | {"deck": [], "draw": 0}]}
        game = harness.new_game(harness.load_cards([card], {}), setup)
        harness.act(game, {"action": "end_turn", "player": 0})
        logs.append(harness.log_for(game, 1))
        attacks.append(harness.view(game)["players"][0]["hand"][0]["attack"])
    assert logs[0] == logs[1] and attacks == [2, 1]
