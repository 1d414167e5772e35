"""Stage 2: the game stops in the middle of a card, and goes on when it is answered."""

from cardwright.testing import (
    AddedToHand,
    ArmorGained,
    Burned,
    ChoiceMade,
    ChoiceOpened,
    Damaged,
    Died,
    Discarded,
    Drawn,
    Played,
    Triggered,
    minion,
    rule,
    spell,
)

DECK = ["Chillwind Yeti", "Fireball", "Bloodfen Raptor", "River Crocolisk"]
TAKE_ONE_OF_TWO = {
    "choose": {"from": {"topOfDeck": 2}, "effects": [{"putInHand": {"cards": "it"}}]}
}


@rule("choice.from-deck", "choice.pending")
def test_the_game_stops_with_the_top_cards_on_offer(new_game):
    game = new_game(p0={"deck": DECK})
    deck = game.deck(0)
    tracking = game.play("Tracking")
    assert (game.options, game.deck(0)) == (deck[:3], deck)
    assert game.log() == [Played(player=0, id=tracking), ChoiceOpened(player=0)]


@rule("choice.from-deck", "choice.take", "choice.picks")
def test_tracking_offers_three_cards_takes_the_one_picked_and_discards_the_rest(new_game):
    game = new_game(p0={"deck": DECK})
    yeti, fireball, raptor, crocolisk = game.deck(0)
    tracking = game.play("Tracking")
    options = [{"id": each, "name": game.name(each)} for each in (yeti, fireball, raptor)]
    assert game.choice == {"player": 0, "options": options, "min": 1, "max": 1}
    assert game.deck(0) == [yeti, fireball, raptor, crocolisk]
    game.choose(fireball)
    assert game.log() == [
        Played(player=0, id=tracking),
        ChoiceOpened(player=0),
        ChoiceMade(player=0),
        AddedToHand(player=0, id=fireball),
        Discarded(player=0, id=yeti),
        Discarded(player=0, id=raptor),
    ]
    assert (game.choice, game.hand(0), game.deck(0)) == (None, [fireball], [crocolisk])


@rule("choice.pending", "action.legal")
def test_while_a_choice_is_open_nothing_else_may_be_done(new_game):
    game = new_game(p0={"deck": DECK, "hero": "Rexxar"})
    yeti, blast = game.summon(0, "Chillwind Yeti"), game.give(0, "Mind Blast")
    game.play("Tracking")
    assert game.can_play(blast) == "ChoicePending"
    assert game.can_attack(yeti, game.hero(1)) == "ChoicePending"
    assert game.can_use_power() == "ChoicePending"
    assert game.try_end_turn() == "ChoicePending"
    assert game.try_end_turn(player=1) == "ChoicePending"
    assert game.legal_actions() == [game.choose_action(each) for each in game.deck(0)[:3]]
    game.choose("Fireball")
    assert game.try_play(blast) is None


@rule("choice.pending", "action.refused")
def test_only_the_player_asked_may_answer_with_what_was_offered_and_only_once(new_game):
    game = new_game(p0={"deck": DECK})
    first, second, _, fourth = game.deck(0)
    assert game.try_choose(first) == "NoChoice"
    assert game.try_choose(first, player=1) == "NotYourTurn"
    game.play("Tracking")
    before = game.view(), game.log()
    assert game.try_choose(first, player=1) == "NotYourTurn"
    for cards in ([], [fourth], [first, second], [first, first], [first, fourth]):
        assert game.try_choose(*cards) == "BadChoice", f"The answer was {cards}."
    assert (game.view(), game.log()) == before
    game.choose(first)
    assert game.try_choose(second) == "NoChoice"


@rule("choice.offer", "choice.from-deck")
def test_one_card_is_still_a_choice_and_no_cards_are_none(new_game):
    twice = spell("Second Look", TAKE_ONE_OF_TWO, TAKE_ONE_OF_TWO, {"gainArmor": {"amount": 1}})
    game = new_game(p0={"deck": ["Fireball"]}, cards=[twice])
    [fireball] = game.deck(0)
    outcome = game.cast("Second Look").choosing(fireball).resolve()
    assert outcome.log[1:] == [
        ChoiceOpened(player=0),
        ChoiceMade(player=0),
        AddedToHand(player=0, id=fireball),
        ArmorGained(target=game.hero(0), amount=1),
    ]


@rule("choice.take", "zones.hand-limit")
def test_a_card_taken_into_a_full_hand_is_burned(new_game):
    game = new_game(p0={"deck": DECK})
    yeti, fireball, *_ = game.deck(0)
    tracking = game.play("Tracking")
    for _ in range(10):
        game.give(0, "Test Filler")
    game.choose(fireball)
    assert game.log(AddedToHand, Burned) == [Burned(player=0, id=fireball)]
    assert game.graveyard(0)[:3] == [tracking, fireball, yeti]


@rule("choice.resume", "death.deferred")
def test_nobody_dies_while_the_player_thinks(new_game):
    """A pause is not the end of a phase, so the rest of the text can still save the hero."""
    hurt = {"damage": {"to": {"each": {"side": "friendly"}}, "amount": 5}}
    mend = {"heal": {"to": "friendlyHero", "amount": 4}}
    game = new_game(p0={"health": 3}, cards=[spell("Near Thing", hurt, TAKE_ONE_OF_TWO, mend)])
    yeti = game.summon(0, "Chillwind Yeti")
    game.play("Near Thing")
    assert (game.health(game.hero(0)), game.winner, game.zone_of(yeti)) == (-2, None, "board")
    game.choose(game.options[0])
    assert (game.health(game.hero(0)), game.winner, game.zone_of(yeti)) == (2, None, "graveyard")


@rule("choice.pending", "choice.resume", "triggers.nested")
def test_a_trigger_asks_its_own_player_and_the_queue_and_the_spell_wait(new_game):
    scout = minion("Jumpy Scout", triggers=[{"on": "selfDamaged", "effects": [TAKE_ONE_OF_TWO]}])
    game = new_game(p1={"deck": DECK}, cards=[scout])
    scout, bell = game.summon(1, "Jumpy Scout"), game.summon(0, "Test Bell")
    top, fireball = game.deck(0)[0], game.deck(1)[1]
    game.clear_log()
    game.play("Wrath", target=scout, modes=[1])
    assert game.log()[1:] == [
        Damaged(target=scout, amount=1),
        Triggered(source=scout, trigger="damaged"),
        ChoiceOpened(player=1),
    ]
    assert (game.current, game.can_choose(fireball, player=0)) == (0, "NotYourTurn")
    assert game.legal_actions() == [game.choose_action(each, player=1) for each in game.deck(1)[:2]]
    game.clear_log()
    game.choose(fireball)
    assert game.log() == [
        ChoiceMade(player=1),
        AddedToHand(player=1, id=fireball),
        Triggered(source=bell, trigger="damaged"),
        Drawn(player=0, id=top),
        Died(id=scout),
    ]
