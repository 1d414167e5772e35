"""Stage 5: cards answer the end of a turn and the start of the next."""

from cardwright.testing import Died, Drawn, Triggered, TurnEnded, TurnStarted, minion, rule

EDGES = ("turnEnded", "turnStarted")


@rule("triggers.turn", "triggers.scope")
def test_healing_totem_works_at_the_end_of_its_own_players_turn(new_game):
    game = new_game()
    yetis = [game.summon(player, "Chillwind Yeti", damage=3) for player in (0, 1)]
    game.summon(0, "Healing Totem")
    game.summon(1, "Healing Totem")
    game.end_turn()
    assert [game.health(yeti) for yeti in yetis] == [3, 2]
    game.end_turn()
    assert [game.health(yeti) for yeti in yetis] == [3, 3]


@rule("triggers.turn", "turn.sequence")
def test_an_empty_filter_hears_each_turn_and_the_draw_comes_last(new_game):
    triggers = [{"on": {edge: {}}, "effects": []} for edge in EDGES]
    game = new_game(cards=[minion("Clock", triggers=triggers)])
    clock = game.summon(0, "Clock")
    for player in (0, 1):
        top = game.deck(1 - player)[0]
        game.clear_log()
        game.end_turn()
        assert game.log() == [
            TurnEnded(player=player),
            Triggered(source=clock, trigger="turnEnded"),
            TurnStarted(player=1 - player, turn=player + 2),
            Triggered(source=clock, trigger="turnStarted"),
            Drawn(player=1 - player, id=top),
        ]


@rule("triggers.turn", "death.deferred")
def test_deaths_are_checked_after_each_edge_of_the_turn(new_game):
    fuses = [
        minion(
            f"Fuse {number}",
            triggers=[{"on": {edge: {}}, "effects": [{"destroy": {"to": "self"}}]}],
        )
        for number, edge in enumerate(EDGES)
    ]
    game = new_game(cards=fuses)
    early, late = game.summon(0, "Fuse 0"), game.summon(0, "Fuse 1")
    game.end_turn()
    assert game.log(Died, TurnStarted, Drawn) == [
        Died(id=early),
        TurnStarted(player=1, turn=2),
        Died(id=late),
        Drawn(player=1, id=game.hand(1)[0]),
    ]


@rule("triggers.turn", "combat.readiness")
def test_a_minion_summoned_by_a_start_of_turn_trigger_has_arrived_this_turn(new_game):
    triggers = [
        {"on": {edge: {}}, "effects": [{"summon": {"card": "Test Filler"}}]} for edge in EDGES
    ]
    game = new_game(cards=[minion("Barracks", triggers=triggers)])
    game.summon(1, "Barracks")
    game.end_turn()
    _, at_the_start, at_the_end = game.board(1)
    assert game.can_attack(at_the_end, game.hero(0)) is None
    assert game.can_attack(at_the_start, game.hero(0)) == "SummoningSick"


@rule("triggers.doubled", "triggers.turn")
def test_drakkari_enchanter_doubles_its_own_sides_end_of_turn_triggers_only(new_game):
    triggers = [{"on": {edge: {}}, "effects": []} for edge in EDGES]
    game = new_game(cards=[minion("Clock", triggers=triggers)])
    mine, theirs = game.summon(0, "Clock"), game.summon(1, "Clock")
    game.summon(1, "Drakkari Enchanter")
    game.summon(1, "Drakkari Enchanter")
    game.end_turn()
    assert [(event.source, event.trigger) for event in game.log(Triggered)] == [
        (mine, "turnEnded"),
        (theirs, "turnEnded"),
        (theirs, "turnEnded"),
        (mine, "turnStarted"),
        (theirs, "turnStarted"),
    ]


@rule("events.only", "events.copy", "combat.readiness")
def test_who_may_attack_survives_a_rebuild_and_a_copy(new_game):
    """The view does not show who has attacked or who is new, but the refusals do."""
    game = new_game()
    spent, ready = game.summon(0, "Chillwind Yeti"), game.summon(0, "Chillwind Yeti")
    new, enemy = game.play("Chillwind Yeti"), game.hero(1)
    game.order_attack(spent, enemy)
    rebuilt, copy = game.rebuild(), game.copy()
    for each in (game, rebuilt, copy):
        codes = [each.try_attack(yeti, enemy) for yeti in (spent, ready, new)]
        assert codes == ["AlreadyAttacked", None, "SummoningSick"]
        each.end_turn()
        each.end_turn()
        assert [each.try_attack(yeti, enemy) for yeti in (spent, ready, new)] == [None] * 3
    assert rebuilt.view() == game.view()
    assert copy.view() == game.view()
