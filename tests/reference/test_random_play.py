"""What must hold of the reference in any game, checked over seeded random legal play."""

import hashlib
import itertools
import json
import os
import random
import subprocess
import sys
from collections import Counter

import pytest

from cardwright.course.card_sets import read_course_cards
from cardwright.course.layout import COURSE, SOLUTION
from cardwright.course.registry import default_game
from cardwright.course.schema import whole_schema
from cardwright.engines.connection import connect
from cardwright.engines.spec import REFERENCE

pytestmark = pytest.mark.proof

CARDS = read_course_cards(
    sorted([*(COURSE / "cards").glob("*.json"), *(SOLUTION / "cards").glob("*.json")])
)
HEROES = [card["name"] for card in CARDS if card["type"] == "hero"]
PLAYABLE = [card["name"] for card in CARDS if card["type"] in ("minion", "spell", "weapon")]
SEEDS = range(6)


class RandomGame:
    """One game between two bots, with decks and moves fixed by the seed."""

    def __init__(self, engine, seed):
        self.engine, self.chance = engine, random.Random(seed)
        self.library = engine.shared_library(CARDS, whole_schema(default_game()))
        seats = [
            {
                "deck": self.chance.sample(PLAYABLE, 30),
                "shuffle": True,
                "draw": 4,
                "mana": 4,
                "health": 30,
                "armor": 0,
                "hero": self.chance.choice(HEROES),
                "bonus": ["The Coin"] * player,
            }
            for player in (0, 1)
        ]
        self.setup = {"seed": seed, "rolls": [], "mulligan": True, "players": seats}
        self.game = engine.new_game(self.library, self.setup)

    def moves(self):
        """Yields each action just before it is taken."""
        while actions := self.engine.legal_actions(self.game):
            # Ending the turn is kept rare, so that boards fill and cards meet.
            weights = [0.2 if action["action"] == "end_turn" else 1 for action in actions]
            [action] = self.chance.choices(actions, weights)
            yield action
            assert self.engine.act(self.game, action) is None

    def some_moves(self, every):
        return itertools.islice(self.moves(), self.chance.randrange(every), None, every)

    def play_out(self):
        return list(self.moves())

    def snapshot(self, game=None):
        return self.engine.view(game or self.game), self.engine.log(game or self.game)

    def conceivable_actions(self):
        """Every action that names cards in sight, legal or not, and some that name nothing."""
        view = self.engine.view(self.game)
        sides = view["players"]
        characters = [card["id"] for side in sides for card in (side["hero"], *side["board"])]
        others = [c["id"] for side in sides for c in (side["weapon"], side["power"]) if c]
        held = [card["id"] for side in sides for card in (*side["hand"], *side["graveyard"])]
        aims = [{}, *({"target": id} for id in (*characters, *others, *held[:1], 9999))]
        offered = [card["id"] for card in view["choice"]["options"]] if view["choice"] else []
        player = view["choice"]["player"] if view["choice"] else view["current"]
        actions = [{"action": "end_turn"}]
        for card, aim in itertools.product([*held, *characters[:1], 9999], aims):
            actions += [
                {"action": "play", "card": card, **aim, **modes}
                for modes in ({}, {"modes": [0]}, {"modes": [1]})
            ]
        for card, aim in itertools.product([*characters, *others], aims):
            actions += [
                {"action": "activate", "card": card, **aim, **which}
                for which in ({}, {"ability": 0}, {"ability": 1}, {"ability": 2})
            ]
            actions += [{"action": "attack", "attacker": card, **aim}] if aim else []
        for size in range(5):
            picks = (
                itertools.combinations([*offered, 9999], size)
                if size < 3 or len(offered) < 9
                else ()
            )
            actions += [{"action": "choose", "cards": list(pick)} for pick in picks]
        out_of_turn = self.chance.sample(actions, 10)
        return [{**action, "player": player} for action in actions] + [
            {**action, "player": 1 - player} for action in out_of_turn
        ]


@pytest.fixture(scope="module")
def shared_engine():
    with connect(REFERENCE, in_process=True) as engine:
        yield engine


@pytest.fixture
def engine(shared_engine):
    shared_engine.begin_test()
    return shared_engine


def canonical(actions):
    return sorted(json.dumps(action, sort_keys=True) for action in actions)


def ids_by_zone(view):
    for side in view["players"]:
        yield from (card["id"] for card in (side["hero"], side["weapon"], side["power"]) if card)
        for zone in ("deck", "hand", "board", "graveyard", "secrets", "attachments"):
            yield from (card["id"] for card in side[zone])


@pytest.mark.parametrize("seed", SEEDS)
def test_folding_the_log_gives_the_state_and_the_same_future(engine, seed):
    run = RandomGame(engine, seed)
    for number, action in enumerate(run.moves()):
        if number % 9 == 0 or action["action"] == "choose":
            rebuilt, twin = engine.rebuild(run.library, engine.log(run.game)), engine.copy(run.game)
            assert run.snapshot(rebuilt) == run.snapshot()
            assert (engine.act(rebuilt, action), engine.act(twin, action)) == (None, None)
            assert run.snapshot(rebuilt) == run.snapshot(twin)
    assert engine.view(run.game)["winner"] is not None
    assert run.snapshot(engine.rebuild(run.library, engine.log(run.game))) == run.snapshot()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_listed_actions_are_accepted_and_any_other_is_refused_without_a_trace(engine, seed):
    run, looks = RandomGame(engine, seed), 0
    for _ in run.some_moves(every=15):
        before, listed = run.snapshot(), engine.legal_actions(run.game)
        tried = run.conceivable_actions()
        accepted = [action for action in tried if engine.why_not(run.game, action) is None]
        assert canonical(accepted) == canonical(listed)
        for action in listed:
            assert engine.act(engine.copy(run.game), action) is None
        for action in run.chance.sample([each for each in tried if each not in accepted], 25):
            assert engine.act(run.game, action).code == engine.why_not(run.game, action).code
        # The raw log holds the dice, so this also shows that no roll was used.
        assert run.snapshot() == before
        looks += 1
    assert looks > 0


@pytest.mark.parametrize("seed", SEEDS)
def test_every_card_is_in_exactly_one_zone(engine, seed):
    run, known = RandomGame(engine, seed), set()
    for _ in run.moves():
        places = Counter(ids_by_zone(engine.view(run.game)))
        assert set(places.values()) == {1}
        if missing := known - set(places):
            log = engine.log(run.game)
            assert missing <= {event["id"] for event in log if event["event"] == "Transformed"}
        known = set(places)
    assert len(known) > 60


@pytest.mark.parametrize("seed", SEEDS)
def test_playing_on_a_copy_leaves_the_original_alone(engine, seed):
    undisturbed = RandomGame(engine, seed)
    undisturbed.play_out()
    run, meddler = RandomGame(engine, seed), random.Random(seed)
    for number, action in enumerate(run.moves()):
        if number % 5 == 0 or action["action"] == "choose":
            view, copy = engine.view(run.game), engine.copy(run.game)
            for _ in range(6):
                if actions := engine.legal_actions(copy):
                    assert engine.act(copy, meddler.choice(actions)) is None
            assert engine.view(run.game) == view
    assert run.snapshot() == undisturbed.snapshot()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_player_is_never_shown_a_card_that_is_hidden_from_them(engine, seed):
    run = RandomGame(engine, seed)
    for _ in run.some_moves(every=7):
        view = engine.view(run.game)
        for viewer in (0, 1):
            mine, theirs = view["players"][viewer], view["players"][1 - viewer]
            hidden = [*mine["deck"], *theirs["deck"], *theirs["hand"], *theirs["secrets"]]
            seen = engine.call("view_for", run.game, viewer).value["players"]
            shown = {c["id"] for s in seen for z in ("deck", "hand", "secrets") for c in s[z] if c}
            assert shown == {card["id"] for card in (*mine["hand"], *mine["secrets"])}
            assert not shown & {card["id"] for card in hidden}


def test_random_games_end_and_between_them_play_every_card(engine):
    unplayed = set(PLAYABLE)
    for seed in range(200):
        run = RandomGame(engine, seed)
        names = {
            card["id"]: card["name"]
            for side in engine.view(run.game)["players"]
            for card in (*side["deck"], *side["hand"])
        }
        unplayed -= {names.get(move["card"]) for move in run.play_out() if move["action"] == "play"}
        assert engine.view(run.game)["winner"] is not None
        if not unplayed:
            break
    assert unplayed == set()


def digest_of_some_games():
    with connect(REFERENCE, in_process=True) as engine:
        runs = [RandomGame(engine, seed) for seed in SEEDS]
        logs = [(run.play_out(), engine.log(run.game)) for run in runs]
    return hashlib.sha256(json.dumps(logs).encode()).hexdigest()


def test_the_same_seed_gives_the_same_log_under_any_hash_seed():
    digests = {
        subprocess.check_output(
            [sys.executable, __file__], env={**os.environ, "PYTHONHASHSEED": hash_seed}, text=True
        ).strip()
        for hash_seed in ("0", "1", "4242")
    }
    assert digests == {digest_of_some_games()}


if __name__ == "__main__":
    print(digest_of_some_games())
