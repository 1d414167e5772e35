"""Stage 1: a library holds what the card files say."""

from cardwright.testing import minion, rule


@rule("cards.data")
def test_a_library_lists_the_cards_it_was_given(load_cards):
    library = load_cards()
    assert sorted(library.cards()) == ["Chillwind Yeti", "Test Filler"]


@rule("cards.data")
def test_a_listing_gives_the_printed_numbers(load_cards):
    yeti = load_cards().cards()["Chillwind Yeti"]
    assert yeti == {"name": "Chillwind Yeti", "type": "minion", "cost": 4, "attack": 4, "health": 5}


@rule("cards.data")
def test_a_card_is_what_its_file_says_whatever_its_name(load_cards):
    library = load_cards([minion("Chillwind Yeti", cost=7, attack=2, health=9)])
    yeti = library.cards()["Chillwind Yeti"]
    assert (yeti["cost"], yeti["attack"], yeti["health"]) == (7, 2, 9)


@rule("cards.data")
def test_cost_and_attack_may_be_zero(load_cards):
    library = load_cards([minion("Doorstop", cost=0, attack=0, health=1)])
    doorstop = library.cards()["Doorstop"]
    assert (doorstop["cost"], doorstop["attack"], doorstop["health"]) == (0, 0, 1)


@rule("cards.data")
def test_two_libraries_share_no_cards(load_cards):
    """Loading a second library must not add to the first, or empty it."""
    cellar = load_cards([minion("Rat")])
    attic = load_cards([minion("Bat")])
    assert list(cellar.cards()) == ["Rat"]
    assert list(attic.cards()) == ["Bat"]
