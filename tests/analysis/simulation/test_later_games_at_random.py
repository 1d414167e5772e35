"""Bot games of the stack game and the heist, between random decks of all their course cards.

CI plays a slice; for the whole run of each game:

python tests/analysis/simulation/test_later_games_at_random.py 2000
"""

import json
import sys
from functools import cache, partial
from multiprocessing import Pool
from random import Random

import pytest

from cardwright.course.registry import find_game
from cardwright.engines.direct_reference import DirectReference
from cardwright.play.bots.strategies import default_bot
from cardwright.play.bots.whole_games import moves
from cardwright.play.decks import decks_of
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.masking import Mask
from cardwright.play.match import Match
from cardwright.play.views import everything_in, locate

pytestmark = pytest.mark.proof

STACK = find_game("stack")
HEIST = find_game("heist")

DECK_SIZE = 24
GAMES_IN_CI = 12
PLAYING = ("cast", "play", "call")


@cache
def reference(game):
    subject, engine = reference_subject(game), DirectReference()
    return subject, engine, engine.load_cards(subject.cards, subject.schema)


def playable(game):
    return {card["name"]: card for card in reference(game)[0].cards if not card.get("token")}


def random_decks(game, seed):
    chance, cards = Random(seed), playable(game)
    leaders = sorted(name for name, card in cards.items() if card["type"] == "leader")
    others = sorted(cards.keys() - leaders)
    seats = ("p0", "p1", "p2") if game == STACK and seed % 3 == 0 else ("p0", "p1")
    return {
        seat: {"deck": chance.sample(others, DECK_SIZE)}
        | ({"leaders": chance.sample(leaders, 3)} if leaders else {})
        for seat in seats
    }


def check_invariants(view):
    things = list(everything_in(view))
    assert len(things) == len({each.card["id"] for each in things})
    assert (view["to_act"] is None) == (view["winner"] is not None)
    assert all(side.get("mana", side.get("credits")) >= 0 for side in view["players"])
    if view["game"] == HEIST.name:
        assert sum(len(side["supply"] + side["haul"]) for side in view["players"]) == 12
        for side in view["players"]:
            assert all(1 <= die["value"] <= die["sides"] for die in side["haul"])
            assert side["reputation"] == sum(die["value"] for die in side["haul"])
            hosts = {card["id"] for card in side["board"] + side["leaders"]}
            assert all(card["host"] in hosts for card in side["gear"])


def play(game, seed):
    """Plays one game, checks it as it goes, replays it, and gives the cards played."""
    subject, engine, library = reference(game)
    decks, mask = random_decks(game, seed), Mask(subject.level)
    start = decks_of(game).opening(decks, subject.cards, subject.level, seed)
    match, commands, played = Match.start(engine, library, start), [], set()
    for action in moves(match, [default_bot] * len(decks), seed):
        # Most actions are passes, and a view costs more than one of those.
        if action["action"] != "pass":
            check_invariants(view := match.view())
        if action["action"] in PLAYING:
            played.add(locate(mask.view(view), action["card"]).name)
        match.act(action)
        commands.append(action)
    check_invariants(view := match.view())
    log = json.loads(json.dumps(engine.log(match.handle)))
    assert mask.log(log)[-1].kind == "GameEnded"
    again = Match.start(engine, library, start)
    for action in commands:
        again.act(action)
    assert engine.log(again.handle) == log, f"seed {seed} replays differently"
    rebuilt = engine.rebuild(library, log)
    assert (engine.view(rebuilt), engine.log(rebuilt)) == (view, log), (
        f"seed {seed} rebuilds wrongly"
    )
    return played


@pytest.mark.parametrize("game", [STACK, HEIST], ids=lambda game: game.name)
def test_bot_games_end_and_replay_exactly(game):
    played = set().union(*(play(game, seed) for seed in range(GAMES_IN_CI)))
    assert len(played) > 0.9 * len(playable(game))


if __name__ == "__main__":
    games, unplayed = int(sys.argv[1]), []
    for game in (STACK, HEIST):
        with Pool() as pool:
            results = pool.imap_unordered(partial(play, game), range(games), chunksize=50)
            missed = sorted(playable(game).keys() - set().union(*results))
        count = len(playable(game))
        print(
            f"{game.name}: {games} games with no error; {len(missed)} of {count} cards never played"
        )
        unplayed += missed
    print(*unplayed, sep="\n")
    sys.exit(bool(unplayed))
