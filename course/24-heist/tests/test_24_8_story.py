"""Stage 8: what each player knows, how it is told, and that all of it can be played again."""

from cardwright.testing import Drawn, die, fillers, program, raises, rule, unit

LOOT = [die(4, 1, owner=1), die(6, 2, owner=1), die(8, 3, owner=1)]
# Not English, and not meant to be: an engine with sentences of its own would show.
TELEGRAMS = {
    "player.you": "us",
    "player.rival": "them",
    "Played": "{player} + {id}",
    "Entered": "{id} IN {id}",
    "AttackDeclared": "{attacker} v {target}",
    "AttackDeclared.rival": "{target}! {attacker}!",
    "Triggered": "{trigger}: {source}",
    "Boosted": "up",
    "Blocked": "stop {blocker}",
    "Defeated": "out {id}",
    "Stolen": "{source} {id} {player}",
    "Equipped": "{id}/{host}",
    "TurnEnded": "over",
    "TurnStarted": "{turn} {player}",
    "CreditsGained": "{amount}c",
    "Drawn": "got {id}",
    "Drawn.hidden": "got ?",
    "Rolled": "{id}={value}",
    "GameEnded": "{winner} first",
    "GameEnded.draw": "level",
}


@rule("heist.hidden", "heist.action-log-hidden")
def test_a_player_cannot_tell_apart_games_that_differ_only_in_what_is_hidden(new_game):
    def rival_holds(leader, first, second):
        deck = [first, second, second]
        game = new_game(p1={"deck": deck, "draw": 1, "face_down": [leader], "supply": [4, 6]})
        game.add_leader(0, "Old Sluice", face_up=False)
        game.end_turn()
        return game

    game = rival_holds("Mother Tallow", "Boat Hook", "Nip of Gin")
    other = rival_holds("Captain Ebb", "Tea Lady", "Hired Hand")
    assert game.difference_for(0, other) is None
    assert game.action_log(0) == other.action_log(0)
    assert game.story(1) != other.story(1)
    for viewer in (0, 1):
        seen = game.view_for(viewer)["players"]
        assert [each["id"] for each in seen[viewer]["face_down"]] == game.face_down(viewer)
        assert (seen[1 - viewer]["face_down"], seen[1]["deck"]) == ([None], [None])
    assert game.view_for(0)["players"][1]["hand"] == [None, None]
    assert game.view_for(0)["choice"]["options"] == [None, None]
    assert game.view_for(1)["choice"] == game.choice
    assert game.log_for(0, Drawn) == [Drawn(player=1, id=None)] * 2
    assert game.log_for(1, Drawn) == [Drawn(player=1, id=each) for each in game.hand(1)]


@rule("heist.action-log")
def test_each_line_is_the_message_of_its_key_with_its_slots_filled_once(new_game):
    game = new_game(p1={"haul": LOOT}, cards=[unit("mr. {player} McCoy")])
    first, second = (game.summon(0, "Barge Hauler", spent=False) for _ in range(2))
    sleeper = game.summon(1, "Hired Hand", spent=True)
    game.summon(1, "Swing-Bridge Keeper", spent=False)
    game.play("mr. {player} McCoy")
    game.play("Boat Hook", first)
    game.order_attack(first, sleeper)
    game.block(game.board(1)[1])
    game.stop_defending()
    game.attack_unopposed(second, game.player(1))
    game.choose("d6")
    assert [(line["key"], line["text"]) for line in game.action_log(0, TELEGRAMS)] == [
        ("Played", "Us + mr. {player} McCoy"),
        ("Entered", "Mr. {player} McCoy IN mr. {player} McCoy"),
        ("Played", "Us + Boat Hook"),
        ("Equipped", "Boat Hook/Barge Hauler"),
        ("AttackDeclared", "Barge Hauler v Hired Hand"),
        ("Blocked", "Stop Swing-Bridge Keeper"),
        ("Triggered", "Blocks: Swing-Bridge Keeper"),
        ("Boosted", "Up"),
        ("Defeated", "Out Swing-Bridge Keeper"),
        ("AttackDeclared.rival", "Them! Barge Hauler!"),
        ("Stolen", "Barge Hauler d6 us"),
    ]
    assert game.story(1, TELEGRAMS)[-2:] == ["Us! Barge Hauler!", "Barge Hauler d6 them"]


@rule("heist.action-log", "heist.action-log-hidden")
def test_each_player_is_told_their_own_story_and_a_missing_message_is_an_error(new_game):
    """The 1 that a die shows is a number, and not a player."""
    game = new_game(p0={"deck": []}, p1={"deck": ["Tea Lady"], "supply": [4]}, rolls=[0])
    game.end_turn()
    game.choose("d4")
    game.end_turn()
    ours = ["Over", "2 them", "3c", "Got ?", "D4=1", "Over", "3 us", "3c", "Them first"]
    theirs = ["Over", "2 us", "3c", "Got Tea Lady", "D4=1", "Over", "3 them", "3c", "Us first"]
    assert (game.story(0, TELEGRAMS), game.story(1, TELEGRAMS)) == (ours, theirs)
    for key in ("Drawn.hidden", "player.you"):
        with raises("NoMessage"):
            game.story(0, {each: text for each, text in TELEGRAMS.items() if each != key})
    assert (
        game.story(1, {k: text for k, text in TELEGRAMS.items() if k != "Drawn.hidden"}) == theirs
    )

    drawn = new_game(p1={"deck": []})
    drawn.end_turn()
    assert drawn.action_log(0, TELEGRAMS)[-1] == {"key": "GameEnded.draw", "text": "Level"}


@rule("heist.replay", "events.copy")
def test_a_game_can_be_copied_rebuilt_and_saved_at_every_pause_in_an_attack(new_game):
    game = new_game(
        p0={"deck": fillers(2)}, p1={"haul": LOOT, "face_down": ["Dame Ottoline", "Old Sluice"]}
    )
    first, second = (game.summon(0, "Door Remover", spent=False) for _ in range(2))
    watchman, spare = (game.summon(1, "Lamp Watchman", spent=False) for _ in range(2))
    game.equip(1, "Boat Hook", host=watchman)
    gin, (dame, _), (d4, _, d8) = game.give(1, "Nip of Gin"), game.face_down(1), game.haul(1)
    moves = [
        lambda at: at.order_attack(first, game.player(1)),
        lambda at: at.block(watchman),
        lambda at: at.call(dame),
        lambda at: at.play(gin, watchman),
        lambda at: at.stop_defending(),
        lambda at: at.attack_unopposed(second, game.player(1)),
        lambda at: at.choose(d4, d8),
    ]
    for move in moves:
        before = game.view(), game.legal_actions()
        twins = [game.copy(), game.load(game.save())]
        rebuilt = game.rebuild()
        assert (rebuilt.view(), rebuilt.legal_actions()) == before
        for twin in twins:
            move(twin)
        assert (game.view(), game.legal_actions()) == before
        move(game)
        assert [twin.view() for twin in twins] == [game.view()] * 2
    assert (game.board(0), game.board(1), game.haul(0)) == ([second], [watchman, spare], [d4, d8])


@rule("heist.replay", "events.no-rerun")
def test_a_rebuild_keeps_what_a_program_did_even_if_the_card_has_changed(new_game):
    """Skim gave 2 credits. In the library of the rebuild, it would give 7."""
    with_new_text = new_game(cards=[program("Skim", {"gainCredits": {"amount": 7}})])
    game = new_game(p0={"credits": 1}, cards=[program("Skim", {"gainCredits": {"amount": 2}})])
    game.play("Skim")
    rebuilt = with_new_text.rebuild(game.full_log())
    assert rebuilt.credits(0) == 3
    assert (rebuilt.view(), rebuilt.log()) == (game.view(), game.log())


@rule("text.rendered")
def test_the_renderer_of_module_20_reads_heist_cards_without_being_told_about_them(load_cards):
    grammar = {"card": [{"match": {"power": "#n", "...": "$_"}, "text": "Power {n}"}]}
    library = load_cards()
    assert library.text("Door Remover", {"format": 1, "parts": grammar}) == "Power 4"
    assert library.text("Door Remover") == "While attacking, this unit has +2 power."
    assert library.text("Nip of Gin") == "Quick. Give a friendly unit +3 power this turn."
