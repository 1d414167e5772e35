"""Stage 4: the mulligan is a choice too, and a game stopped at any choice can be copied."""

from cardwright.testing import (
    AddedToHand,
    ChoiceMade,
    ChoiceOpened,
    Drawn,
    Shuffled,
    minion,
    rule,
)

DECK = ["Chillwind Yeti", "Fireball", "Bloodfen Raptor", "Mind Blast", "River Crocolisk", "Wrath"]


@rule("choice.mulligan")
def test_without_a_mulligan_bonus_cards_are_given_and_nobody_draws_again(new_game):
    game = new_game(p0={"bonus": ["Wrath"]}, p1={"draw": 1, "bonus": ["The Coin", "Fireball"]})
    assert game.names(game.hand(0)) == ["Wrath"]
    assert game.names(game.hand(1)) == ["Test Filler", "The Coin", "Fireball"]
    [wrath], [filler, coin, fireball] = game.hand(0), game.hand(1)
    assert game.log() == [
        Drawn(player=1, id=filler),
        AddedToHand(player=0, id=wrath),
        AddedToHand(player=1, id=coin),
        AddedToHand(player=1, id=fireball),
    ]


@rule("choice.mulligan", "choice.pending")
def test_each_player_is_asked_in_turn_and_then_come_the_coin_and_the_first_draw(new_game):
    game = new_game(p0={"draw": 3}, p1={"draw": 4, "bonus": ["The Coin"]}, mulligan=True)
    assert (game.options, game.choice["min"], game.choice["max"]) == (game.hand(0), 0, 3)
    assert game.try_end_turn() == "ChoicePending"
    top = game.deck(0)[0]
    game.clear_log()
    game.choose()
    assert (game.options, game.choice["max"], game.current) == (game.hand(1), 4, 0)
    game.choose()
    assert game.log() == [
        ChoiceMade(player=0),
        ChoiceOpened(player=1),
        ChoiceMade(player=1),
        AddedToHand(player=1, id=game.hand(1)[-1]),
        Drawn(player=0, id=top),
    ]
    assert (game.choice, game.turn, game.current) == (None, 1, 0)


@rule("choice.mulligan", "random.shuffle")
def test_cards_go_to_the_bottom_and_are_replaced_before_the_deck_is_shuffled(new_game):
    """Player 0 holds no cards, and so is not asked. The rolls swap the deck's two ends."""
    game = new_game(p1={"deck": DECK, "draw": 3}, mulligan=True, rolls=[0, 1])
    (yeti, fireball, raptor), (blast, crocolisk, wrath) = game.hand(1), game.deck(1)
    game.clear_log()
    game.choose(raptor, yeti)
    assert game.hand(1) == [fireball, blast, crocolisk]
    assert game.deck(1) == [raptor, yeti, wrath]
    assert game.log()[:4] == [
        ChoiceMade(player=1),
        Drawn(player=1, id=blast),
        Drawn(player=1, id=crocolisk),
        Shuffled(player=1),
    ]


def stopped_at(question, new_game):
    """A game that is waiting for an answer, with more to do once it has one."""
    may = {"may": {"effects": [{"splitDamage": {"among": {"side": "enemy"}, "amount": 3}}]}}
    porter = minion("Night Porter", health=5, triggers=[{"on": "selfDamaged", "effects": [may]}])
    seat = {"deck": DECK * 2, "draw": 3}
    game = new_game(p0=seat, p1=seat, seed=7, cards=[porter], mulligan=question == "mulligan")
    if question == "trigger":
        game.summon(0, "Wild Pyromancer")
        game.play("Wrath", target=game.summon(1, "Night Porter"), modes=[1])
    elif question != "mulligan":
        game.play(question)
    return game


def answer_all(game, boldly):
    """Pick the last card on offer each time, or else as few as possible from the front."""
    while game.choice:
        game.choose(*(game.options[-1:] if boldly else game.options[: game.choice["min"]]))
    zones = [zone(p) for p in (0, 1) for zone in (game.hand, game.deck, game.board, game.graveyard)]
    return [game.names(zone) for zone in zones], [event.kind for event in game.log()]


def check_both_ways(question, new_game):
    """The copy and the original must each end as a game that was never copied does."""
    game = stopped_at(question, new_game)
    before = game.view(), game.log()
    twin, rebuilt = game.copy(), game.rebuild()
    assert (twin.view(), twin.log()) == before
    assert (rebuilt.view(), rebuilt.log()) == before

    bold = answer_all(twin, boldly=True)
    assert bold == answer_all(stopped_at(question, new_game), boldly=True), question
    assert (game.view(), game.log()) == before, f"{question}: the copy changed the original."
    after = twin.view()
    meek = answer_all(game, boldly=False)
    assert meek == answer_all(stopped_at(question, new_game), boldly=False), question
    assert twin.view() == after, f"{question}: the original changed the copy."
    assert meek != bold

    rebuilt = twin.rebuild()
    for each in (twin, rebuilt):
        each.end_turn()
    assert (rebuilt.view(), rebuilt.log()) == (twin.view(), twin.log())


@rule("choice.resume", "events.copy", "events.only")
def test_a_game_stopped_in_any_spell_can_be_copied_and_answered_both_ways(new_game):
    for card in ("Tracking", "Rummage", "Clear the Table", "Friend in the Crowd", "One More Round"):
        check_both_ways(card, new_game)


@rule("choice.resume", "events.copy", "events.only")
def test_so_can_a_game_stopped_in_a_trigger_on_the_opponents_turn(new_game):
    """Wrath's draw and the Pyromancer's blast, which asks again, are both still to come."""
    check_both_ways("trigger", new_game)


@rule("choice.resume", "choice.mulligan", "events.copy", "events.only")
def test_so_can_a_game_stopped_at_the_mulligan(new_game):
    check_both_ways("mulligan", new_game)
