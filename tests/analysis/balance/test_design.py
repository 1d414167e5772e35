"""The decks of the experiment differ in the measured cards, and in nothing else."""

from collections import Counter

import pytest

from cardwright.analysis.balance.design import Design, why_not_measured
from cardwright.analysis.balance.playing import Experiment
from cardwright.course.card_sets import base_card_files, read_course_cards
from cardwright.course.registry import course_games, default_game
from cardwright.play.engine_under_test import reference_subject


def design_of(game, pick):
    library = read_course_cards(base_card_files(game))
    measured = pick([card for card in library if not why_not_measured(card, game)])
    return Design(game, measured, [card for card in library if card not in measured], seed=1)


@pytest.mark.parametrize("game", course_games(), ids=lambda game: game.name)
def test_two_decks_differ_only_in_what_the_deal_says(game):
    design = design_of(game, lambda cards: cards[:: len(cards) // 12])
    names, backgrounds = {card["name"] for card in design.measured}, set()
    for number in range(1, 21):
        decks, deal = design.decks(number), design.deal(number)
        for side, deck in enumerate(decks):
            assert len(deck["deck"]) == 30
            held = Counter(n for key in deal.pairs for n in deck[key] if n in names)
            assert held == {n: 4 if n in design.groups["deck"] else 1 for n in deal.cards_of(side)}
        for ours, theirs in zip(decks[0]["deck"], decks[1]["deck"], strict=True):
            assert ours == theirs or {ours, theirs} & names
        backgrounds.add(frozenset(decks[0]["deck"]) - names)
    assert len(backgrounds) == 20


def test_a_deal_is_played_again_with_the_seats_swapped():
    design = design_of(default_game(), lambda cards: cards[:4])
    plan = Experiment.of(design, reference_subject(default_game()), "greedy")
    first, second = plan.decks_of(3), plan.decks_of(4)
    assert (
        (first["p0"], first["p1"]) == (second["p1"], second["p0"]) != (second["p0"], second["p1"])
    )
    assert plan.seed_of(2) != plan.seed_of(3) == plan.seed_of(4)


def test_a_class_card_goes_only_in_decks_of_its_class():
    names = ("Fireball", "Backstab", "Chillwind Yeti")
    design = design_of(default_game(), lambda cards: [c for c in cards if c["name"] in names])
    classes = {name: set() for name in names}
    for deck in (deck for number in range(40) for deck in design.decks(number)):
        for name in set(names) & set(deck["deck"]):
            classes[name].add(deck["class"])
    assert (classes["Fireball"], classes["Backstab"]) == ({"mage"}, {"rogue"})
    assert len(classes["Chillwind Yeti"]) > 2


@pytest.mark.parametrize("game", [g for g in course_games() if g.decks.beside], ids=str)
def test_cards_beside_the_deck_are_compared_with_their_own_kind(game):
    design = design_of(game, lambda cards: cards)
    for key, beside in game.decks.beside.items():
        for deck in (deck for number in range(10) for deck in design.decks(number)):
            assert 0 < len(set(deck[key])) == len(deck[key]) <= beside.most
            assert set(deck[key]) <= set(design.groups[key])
            assert not set(deck["deck"]) & set(design.groups[key])
