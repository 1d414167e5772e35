"""No engine is judged by a generated case that turns on what the rulebook leaves open."""

from contextlib import suppress
from random import Random

import pytest

from cardwright.analysis.unseen.cases import Case, ReferenceGame, Unsettled
from cardwright.analysis.unseen.cells import Cell
from cardwright.analysis.unseen.designs import Designer
from cardwright.analysis.unseen.language import language_at
from cardwright.analysis.unseen.routes import Unfit
from cardwright.analysis.unseen.supply import Supply
from cardwright.analysis.unseen.writer import CardWriter
from cardwright.course.levels import level_of
from cardwright.support.json_values import objects_in
from cardwright.testing import creature, keyword, minion, spell, trick

MINIONS = {"each": {"type": "minion"}}
GRAVEYARDS = {"each": {"zone": "graveyard"}}
ARMOR, LIFE = {"gainArmor": {"amount": 1}}, {"gainLife": {"amount": 1}}
SUMMON = {"summon": {"card": "Ox"}}
OX = minion("Ox", health=5)
PASS = {"action": "pass"}


def hit(amount, to):
    return {"damage": {"amount": amount, "to": to}}


def answering(word, *effects, **filter):
    return minion("Watcher", health=9, triggers=[{"on": {word: filter}, "effects": [*effects]}])


def play(module, moves, extra=(), life=20, **zones):
    """Each other keyword is a zone, the second player's after `enemy_`. Names serve as labels."""
    number = "life" if module == 23 else "health"
    setup = {seat: {"mana": 10, number: life, "deck": []} for seat in ("p0", "p1")}
    for key, cards in zones.items():
        seat, zone = ("p1", key[6:]) if key.startswith("enemy_") else ("p0", key)
        setup[seat][zone] = [{"card": card["name"], "as": card["name"]} for card in cards]
    cards = {card["name"]: card for held in (extra, *zones.values()) for card in held}
    return ReferenceGame.of(Case(level_of(module), [*cards.values()], setup, 1, moves))


def play_it(card, *others, target=None, extra=(), **zones):
    move = {"action": "play", "card": card["name"]} | ({"target": target} if target else {})
    return play(20, [move], [OX, *extra], hand=[card, *others], **zones)


def cast_it(card, **keys):
    return play(23, [{"action": "cast", "card": card["name"]}, PASS, PASS], **keys)


def health_for_the_unhurt(is_open):
    counted = {"type": "minion"} | ({"damaged": False} if is_open else {})
    play_it(minion("It", auras=[{"to": MINIONS, "health": {"count": counted}}]))


def auras_in_a_circle(is_open):
    mimic = minion("Mimic", auras=[{"to": MINIONS, "attack": {"healthOf": "self"}}])
    amount = {"attackOf": "self"} if is_open else 1
    play_it(minion("It", auras=[{"to": MINIONS, "health": amount}]), board=[mimic])


def token_of_a_minion_in_hand(is_open):
    first = {"putInHand": {"cards": "self"}} if is_open else ARMOR
    witch = minion("Witch", health=1, deathrattle=[first, SUMMON])
    play_it(spell("It", hit(1, MINIONS)), board=[witch, OX])


def transformed_beside_a_marker(is_open):
    first = {"transform": {"to": MINIONS, "card": "Ox"}} if is_open else ARMOR
    witch = minion("Witch", health=1, deathrattle=[first, SUMMON])
    play_it(spell("It", hit(1, MINIONS)), board=[OX, witch])


def back_in_hand_with_a_target(is_open):
    first = {"returnToHand": {"to": "self"}} if is_open else ARMOR
    play_it(minion("It", target={}, battlecry=[first, hit(1, "chosen")]), target="Ox", board=[OX])


def mode_of_the_dead(is_open):
    card = minion("It", health=1 if is_open else 2, modes=[{"effects": [SUMMON]}] * 2)
    move = {"action": "play", "card": "It", "modes": [0]}
    play(20, [move], [OX], hand=[card], board=[answering("played", hit(1, "subject"))])


def fixed_prices(is_open):
    def pricing(name, zone):
        aura = {"zone": zone, "to": {"each": {"zone": "hand"}}, "cost": {"is": 1}}
        return minion(name, auras=[aura])

    play_it(pricing("It", "hand" if is_open else "board"), board=[pricing("Other", "board")])


def fixed_prices_on_the_heroes(is_open):
    def pricing(hero, cost):
        return {"grant": {"to": hero, "auras": [{"to": {"each": {"zone": "hand"}}, "cost": cost}]}}

    second = {"is": 2} if is_open else {"less": 2}
    play_it(spell("It", pricing("enemyHero", {"is": 1}), pricing("friendlyHero", second)))


def comeback(is_open):
    back = [{"putIntoPlay": {"cards": "subject"}}] if is_open else []
    play_it(minion("It"), board=[answering("played", {"returnToHand": {"to": "subject"}}, *back)])


def stolen_back(is_open):
    steal = {"takeControl": {"of": {"each": {"type": "minion", "attackAtMost": 0}}}}
    card = minion("It", attack=1, battlecry=[steal if is_open else ARMOR])
    watcher = answering("played", steal) | {"attack": 1}
    play_it(card, board=[minion("Lamb", attack=0)], enemy_board=[watcher])


def countered_and_taken_back(is_open):
    back = [{"putInHand": {"cards": GRAVEYARDS}}] if is_open else []
    play_it(spell("It", ARMOR), board=[answering("played", {"counter": {}}, *back)])


def attempt_on_a_secret(is_open):
    ward = spell("Ward", secret=True, interceptors=[{"on": "damageTaken", "do": "prevent"}])
    blow = hit(1, "enemyHero")
    effect = {"ifYouDo": {"try": blow, "then": [ARMOR]}} if is_open else blow
    play_it(spell("It", effect), enemy_secrets=[ward])


def unaimed_redirect(is_open):
    watcher = answering("played", {"redirect": {"to": "self"}}, type="spell")
    if is_open:
        play_it(spell("It", ARMOR), board=[watcher])
    else:
        play_it(spell("It", hit(1, "chosen"), target={}), target="Ox", board=[watcher, OX])


def attachment_on_an_enemy(is_open):
    aura = {"to": {"each": {"type": "minion", "side": "friendly"}}, "health": 2}
    card = spell("It", attachment=True, target={"type": "minion"}, auras=[aura])
    play_it(card, target="Ox", **{"enemy_board" if is_open else "board": [OX]})


def keyword_beside_printed_text(is_open):
    card = minion("It", health=1 if is_open else 2, keywords=["grim"], deathrattle=[SUMMON])
    grim = keyword("grim", deathrattle=[ARMOR])
    play_it(spell("Hail", hit(1, MINIONS)), board=[card], extra=[grim])


def discard_of_nothing(is_open):
    count = {"count": {"type": "relic" if is_open else "player"}}
    card = trick("It", {"discard": {"player": "you", "count": count}})
    cast_it(card, hand=[card, creature("Spare")])


def deaths_in_the_last_check(is_open):
    card = trick("It", hit(2, {"each": {}}))
    martyr = creature("Martyr", health=1, triggers=[{"on": "selfDied", "effects": [LIFE]}])
    cast_it(card, life=2 if is_open else 3, hand=[card], board=[martyr])


def dying_of_a_stacked_trigger(is_open):
    card = trick("It", LIFE)
    aura = {"to": "self", "health": -1, "while": {"exists": {"zone": "stack", "type": "trigger"}}}
    triggers = [{"on": {"cast": {}}, "effects": [LIFE]}]
    frail = creature("Frail", health=1 if is_open else 2, auras=[aura], triggers=triggers)
    cast_it(card, hand=[card], board=[frail])


@pytest.mark.parametrize(
    ("corner", "said"),
    [
        (health_for_the_unhurt, "capped"),
        (auras_in_a_circle, "in a circle"),
        (token_of_a_minion_in_hand, "marker of a minion"),
        (mode_of_the_dead, "dead minion"),
        (fixed_prices, "cost auras"),
        (fixed_prices_on_the_heroes, "cost auras"),
        (comeback, "comes straight back"),
        (transformed_beside_a_marker, "among the dead"),
        (back_in_hand_with_a_target, "version 0.1"),
        (stolen_back, "changes sides twice"),
        (countered_and_taken_back, "in a hand again"),
        (attempt_on_a_secret, "ifYouDo"),
        (unaimed_redirect, "no target"),
        (attachment_on_an_enemy, "Health aura"),
        (keyword_beside_printed_text, "keyword's text"),
        (discard_of_nothing, "discard of 0"),
        (deaths_in_the_last_check, "last check"),
        (dying_of_a_stacked_trigger, "passing priority"),
    ],
)
def test_a_case_in_an_open_corner_is_dropped_and_its_neighbour_is_kept(corner, said):
    corner(is_open=False)
    with pytest.raises(Unsettled, match=said):
        corner(is_open=True)


def test_only_a_secret_is_given_a_then_and_no_battlecry_goes_with_modes():
    language, chance, cards = language_at(level_of(20)), Random(1), []
    supply = Supply(language, chance)
    for frame, key in [("secret", "interceptors"), ("minion", "interceptors"), ("minion", "modes")]:
        for _ in range(60):
            with suppress(Unfit):
                cards.append(CardWriter(language, supply, chance, 0.7).card(frame, keys=[key]))
    with_then = [
        part
        for part in objects_in(cards)
        if any("then" in each for each in part.get("interceptors", ()))
    ]
    assert with_then and all(part.get("secret") for part in with_then)
    with_modes = [card for card in cards if "modes" in card]
    assert with_modes and not any("battlecry" in card for card in with_modes)


def test_no_card_asks_where_a_target_is_aimed():
    language, chance = language_at(level_of(18)), Random(1)
    designer = Designer(language, Supply(language, chance), chance)
    cell = Cell(18, "filter.either", "filter.aimedAt")
    cards = [designer.design(cell, is_hard=True).cards[0] for _ in range(150)]
    aims = [part["aimedAt"] for part in objects_in(cards) if "aimedAt" in part]
    assert aims and not any("aimedAt" in part for part in objects_in(aims))
