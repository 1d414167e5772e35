"""Stage 5: an attachment is a card of its own, which follows its host."""

from cardwright.testing import Attached, Detached, GameEnded, Triggered, minion, rule, spell


@rule("identity.attach", "identity.copy", "triggers.order")
def test_an_attachment_is_a_card_of_its_own_and_is_neither_silenced_nor_copied(new_game):
    clock = minion("Clock", triggers=[{"on": {"turnEnded": {}}, "effects": []}])
    game = new_game(cards=[clock])
    yeti, older = game.summon(0, "Chillwind Yeti"), game.summon(1, "Clock")
    shoe = game.play("Lucky Horseshoe", target=yeti)
    assert game.log(Attached) == [Attached(id=shoe, target=yeti)]
    assert (game.attachments(0), game.host(shoe), game.graveyard(0)) == ([shoe], yeti, [])
    game.play("Silence", target=yeti)
    game.play("Faceless Manipulator", target=yeti)
    assert [game.stats(id) for id in game.board(0)] == [(5, 6), (4, 5)]
    younger = game.summon(0, "Clock")
    game.clear_log()
    game.end_turn()
    assert [event.source for event in game.log(Triggered)] == [older, shoe, younger]


@rule("identity.follow", "identity.attach")
def test_it_attaches_before_its_text_and_drops_off_however_its_host_leaves(new_game):
    ways = {
        "Anvil": {"destroy": {"to": "host"}},
        "Spring": {"returnToHand": {"to": "host"}},
        "Fleece": {"transform": {"to": "host", "card": "Sheep"}},
    }
    minions = {"type": "minion"}
    cards = [spell(name, way, attachment=True, target=minions) for name, way in ways.items()]
    game = new_game(cards=cards)
    for name in ways:
        yeti = game.summon(1, "Chillwind Yeti")
        game.clear_log()
        card = game.play(name, target=yeti)
        assert game.log(Attached, Detached) == [Attached(id=card, target=yeti), Detached(id=card)]
    assert game.names(game.graveyard(1)) == ["Chillwind Yeti", "Anvil", "Spring", "Fleece"]

    # A target that has gone before the text runs gets no attachment.
    flinch = [{"on": {"played": {}}, "effects": [{"returnToHand": {"to": "self"}}]}]
    game = new_game(cards=[minion("Shy Pony", triggers=flinch)])
    shoe = game.play("Lucky Horseshoe", target=game.summon(1, "Shy Pony"))
    assert (game.graveyard(0), game.log(Attached, Detached)) == ([shoe], [])


@rule("identity.follow", "death.hero")
def test_nothing_drops_off_once_the_game_has_ended(new_game):
    game = new_game(p1={"health": 3})
    host = game.summon(0, "Test Filler")
    shoe = game.play("Lucky Horseshoe", target=host)
    game.play("Hellfire")
    assert game.board(0) == []
    assert game.log(GameEnded, Detached) == [GameEnded(winner=0)]
    assert game.attachments(0) == [shoe]


@rule("events.only", "events.copy", "identity.follow", "identity.borrow", "identity.cost")
def test_copies_loans_costs_and_attachments_survive_a_rebuild_and_a_copy(new_game):
    game = new_game()
    filler, yeti = game.summon(1, "Test Filler"), game.summon(0, "Chillwind Yeti")
    game.hide(1, "Mirror Entity")
    game.play("Abusive Sergeant", target=yeti)
    game.play("Shadowstep", target=yeti)
    shoe = game.play("Lucky Horseshoe", target=filler)
    game.play("Shadow Madness", target=filler)
    rebuilt, copy = game.rebuild(), game.copy()
    for each in (game, rebuilt, copy):
        assert (each.attachments(0), each.cost(yeti)) == ([shoe], 2)
        each.end_turn()
        assert each.names(each.board(1)) == ["Abusive Sergeant", "Test Filler"]
        assert (each.attachments(1), each.armor(0), each.stats(filler)) == ([shoe], 1, (2, 2))
    assert rebuilt.view() == game.view()
    assert copy.view() == game.view()


@rule("hidden.log", "identity.attach")
def test_both_players_see_every_event_of_this_module(new_game):
    kinds = "Attached", "ControlChanged", "Transformed", "Detached", "ReturnedToHand"
    game = new_game()
    filler, yeti = game.summon(1, "Test Filler"), game.summon(0, "Chillwind Yeti")
    game.play("Lucky Horseshoe", target=filler)
    game.play("Shadow Madness", target=filler)
    game.play("Polymorph", target=filler)
    game.play("Shadowstep", target=yeti)
    assert tuple(event.kind for event in game.log(*kinds)) == kinds
    assert game.log_for(0, *kinds) == game.log_for(1, *kinds) == game.log(*kinds)
