"""Stage 3: searching, discarding, picking a card to put down, and "you may" are one question."""

from cardwright.testing import (
    AddedToHand,
    ChoiceMade,
    Damaged,
    Discarded,
    Drawn,
    Shuffled,
    Summoned,
    Triggered,
    minion,
    rule,
    spell,
)

DECK = ["Chillwind Yeti", "Fireball", "Bloodfen Raptor", "Mind Blast"]
FRIENDLY_DEAD = {"each": {"zone": "graveyard", "type": "minion", "side": "friendly"}}


@rule("choice.offer", "choice.take", "random.shuffle")
def test_rummage_offers_the_minions_in_your_deck_and_then_shuffles_it(new_game):
    game = new_game(p1={"deck": ["Test Filler", *DECK]}, rolls=[0, 1])
    game.end_turn()
    yeti, fireball, raptor, blast = game.deck(1)
    game.play("Rummage")
    assert game.options == [yeti, raptor]
    game.clear_log()
    game.choose(raptor)
    assert game.log() == [
        ChoiceMade(player=1),
        AddedToHand(player=1, id=raptor),
        Shuffled(player=1),
    ]
    assert game.deck(1) == [blast, fireball, yeti]


@rule("choice.picks", "action.legal")
def test_clear_the_table_takes_up_to_two_cards_in_the_order_offered(new_game):
    game = new_game()
    a, b, c = (game.give(0, name) for name in DECK[:3])
    deck = game.deck(0)
    game.play("Clear the Table")
    answers = [[], [a], [b], [c], [a, b], [a, c], [b, c]]
    assert game.legal_actions() == [game.choose_action(*cards) for cards in answers]
    assert [game.can_choose(a, a), game.can_choose(a, b, c)] == ["BadChoice"] * 2
    game.choose(c, a)
    assert game.log(Discarded, Drawn) == [
        Discarded(player=0, id=a),
        Drawn(player=0, id=deck[0]),
        Discarded(player=0, id=c),
        Drawn(player=0, id=deck[1]),
    ]


@rule("choice.offer")
def test_a_choice_never_asks_for_more_than_it_offers(new_game):
    hand = {"each": {"zone": "hand", "side": "friendly"}}
    tax = {"choose": {"from": hand, "min": 2, "effects": [{"discard": {"cards": "it"}}]}}
    game = new_game(cards=[spell("Double Tax", tax, tax)])
    a, b, c = (game.give(0, name) for name in DECK[:3])
    game.play("Double Tax")
    assert (game.choice["min"], game.choice["max"], game.can_choose(a)) == (2, 2, "BadChoice")
    game.choose(a, c)
    assert (game.choice["min"], game.choice["max"], game.options) == (1, 1, [b])
    game.choose(b)
    assert (game.choice, game.hand(0)) == (None, [])


@rule("choice.optional", "choice.picks", "values.remembered")
def test_a_may_offers_its_own_card_and_can_be_asked_inside_another_choice(new_game):
    """Each picked minion gets its own question, and `it` is still that minion afterwards."""
    may = {"may": {"effects": [{"damage": {"to": "it", "amount": 1}}]}}
    rest = [{"damage": {"to": "it", "amount": 2}}]
    pick = {"from": {"each": {"type": "minion"}}, "max": 2, "effects": [may], "rest": rest}
    game = new_game(cards=[spell("Second Thoughts", {"choose": pick})])
    left, middle, right = (game.summon(1, "Chillwind Yeti") for _ in range(3))
    card = game.play("Second Thoughts")
    game.choose(middle, right)
    assert (game.options, game.choice["min"], game.choice["max"]) == ([card], 0, 1)
    game.choose()
    game.choose(card)
    assert game.log(Damaged) == [Damaged(target=right, amount=1), Damaged(target=left, amount=2)]


@rule("choice.put-into-play", "battlecry.from-hand", "combat.readiness")
def test_friend_in_the_crowd_summons_a_minion_without_playing_it(new_game):
    game = new_game()
    juggler = game.summon(0, "Knife Juggler")
    game.give(0, "Fireball")
    engineer = game.give(0, "Novice Engineer")
    game.play("Friend in the Crowd")
    assert game.options == [engineer]
    game.clear_log()
    game.choose(engineer)
    assert game.log() == [
        ChoiceMade(player=0),
        Summoned(player=0, id=engineer, position=1),
        Triggered(source=juggler, trigger="summoned"),
        Damaged(target=game.hero(1), amount=1),
    ]
    assert (game.mana(0), game.can_attack(engineer, game.hero(1))) == (4, "SummoningSick")


@rule("choice.put-into-play", "triggers.token")
def test_minions_put_into_play_stand_where_tokens_would_until_there_is_no_room(new_game):
    call = {"putIntoPlay": {"cards": {"each": {"zone": "deck", "side": "friendly"}}}}
    game = new_game(p0={"deck": DECK[1:] + DECK[:1]}, cards=[minion("Usher", battlecry=[call])])
    fillers = [game.summon(0, "Test Filler") for _ in range(5)]
    fireball, raptor, blast, yeti = game.deck(0)
    usher = game.play("Usher", position=0)
    assert game.board(0) == [usher, raptor, *fillers]
    assert game.deck(0) == [fireball, blast, yeti]


@rule("choice.take", "choice.put-into-play")
def test_a_card_fetched_from_the_graveyard_arrives_as_printed(new_game):
    fetches = [
        spell(word, {word: {"cards": FRIENDLY_DEAD}}) for word in ("putInHand", "putIntoPlay")
    ]
    game = new_game(cards=fetches)
    guard = game.summon(0, "Sen'jin Shieldmasta", damage=1)
    game.play("Silence", target=guard)
    for fetch, zone in (("putIntoPlay", "board"), ("putInHand", "hand")):
        game.play("Blessing of Might", target=guard)
        game.play("Fireball", target=guard)
        game.play(fetch)
        assert game.zone_of(guard) == zone
        assert (game.stats(guard), game.keywords(guard)) == ((3, 5), ["taunt"])
