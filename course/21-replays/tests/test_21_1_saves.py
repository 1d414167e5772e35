"""Stage 1: a game is written down, and picked up again."""

import json

import pytest

from cardwright.testing import minion, raises, rule

GUEST, STRANGER = minion("Guest", attack=2), minion("Stranger")


@rule("save.resume")
def test_a_loaded_game_rolls_the_same_dice(new_game):
    game = new_game(seed=7)
    game.summon(1, "Chillwind Yeti", damage=1)
    game.play("Arcane Missiles")
    loaded = game.load(json.loads(json.dumps(game.save(), sort_keys=True)))
    assert loaded.view() == game.view()
    for each in (game, loaded):
        each.play("Arcane Missiles")
    assert loaded.log() == game.log()


@rule("save.resume")
def test_a_loaded_game_finishes_the_card_that_was_asking(new_game):
    game = new_game(p0={"deck": ["Fireball", "Wolfrider", "Backstab"]})
    game.play("Tracking")
    loaded = game.load(game.save())
    loaded = loaded.load(loaded.save())
    loaded.choose("Wolfrider")
    assert loaded.names(loaded.hand(0)) == ["Wolfrider"]
    assert loaded.deck(0) == []


@rule("save.checked")
def test_a_newer_save_is_refused_unread(new_game):
    with raises("NewerSave"):
        new_game().load({"format": 2})


@rule("save.checked")
@pytest.mark.parametrize("damage", ["not a dict", "no checksum", "another game"])
def test_a_damaged_save_is_refused(new_game, damage):
    game = new_game()
    saved = game.save()
    game.end_turn()
    damaged = {
        "not a dict": [saved],
        "no checksum": {key: saved[key] for key in ("format", "cards", "game")},
        "another game": saved | {"game": game.save()["game"]},
    }
    with raises("DamagedSave"):
        game.load(damaged[damage])


@rule("save.cards")
@pytest.mark.parametrize("now", [[minion("Guest", attack=3)], [STRANGER]], ids=["changed", "gone"])
def test_a_save_needs_its_cards_as_they_were(load_cards, now):
    saved = load_cards([GUEST]).new_game(p1={"deck": ["Guest"]}).save()
    with raises("CardsChanged"):
        load_cards(now).load(saved)


@rule("save.cards")
def test_other_cards_and_the_order_of_keys_make_no_difference(load_cards):
    game = load_cards([GUEST, STRANGER]).new_game()
    game.summon(0, "Guest")
    library = load_cards([minion("Stranger", attack=9), dict(reversed(GUEST.items()))])
    assert library.load(game.save()).view() == game.view()
