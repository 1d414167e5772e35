"""Record games saved by one version of the reference, for `test_old_saves.py` to load.

    python tests/reference/saves/record.py CHECKOUT VERSION

CHECKOUT is the project at that version. Every list of effects is made to begin with a question, so
that a game stops with all kinds of work waiting. Only saves that hold a new name are kept.
"""

import hashlib
import json
import lzma
import random
import re
import sys
from pathlib import Path

FOLDERS = {
    "tavern": ("course/cards", "solution/cards", "solution/sets/classic/cards"),
    "stack": ("course/cards/stack", "solution/cards/stack"),
    "heist": ("course/cards/heist", "solution/cards/heist"),
}
GAMES, MOVES_BEFORE, MOVES_AFTER = 100, 60, 12
QUESTION = {"may": {"effects": []}}
NOT_IN_A_DECK = ("hero", "power", "keyword", "leader", "set")
# Each is on one card, which chance alone would seldom deal.
RARE_WORDS = re.compile(r'"(rollDamage|swapWith|becomeHero|leaveAtLeast)"')


def fingerprint(harness, game):
    """A hash of all that the contract shows of a game."""
    public = [event for event in harness.log(game) if not event["event"].startswith("_")]
    public = [{key: x for key, x in event.items() if key != "timestamp"} for event in public]
    shown = [harness.view(game), public, harness.explain(game), harness.legal_actions(game)]
    return hashlib.sha256(json.dumps(shown, sort_keys=True).encode()).hexdigest()[:16]


def stored_names(log):
    return set(re.findall(r'"(engine\.[\w.]+:[\w.]+|_[A-Z]\w+)"', json.dumps(log)))


def asking(phrase, key=None):
    if isinstance(phrase, dict):
        return {name: asking(part, name) for name, part in phrase.items()}
    if isinstance(phrase, list):
        is_effects = key in ("effects", "then", "battlecry", "deathrattle")
        return [QUESTION] * is_effects + [asking(part) for part in phrase]
    return phrase


def random_seat(cards, chance):
    def names(*types):
        return [card["name"] for card in cards if card["type"] in types]

    playable = [card["name"] for card in cards if card["type"] not in NOT_IN_A_DECK]
    seat = {"deck": chance.sample(playable, 14), "shuffle": True, "draw": 7, "mana": 10}
    if heroes := names("hero"):
        seat["deck"] += [card["name"] for card in cards if RARE_WORDS.search(json.dumps(card))]
        return seat | {"hero": chance.choice(heroes), "health": 30, "armor": 0, "bonus": ["Wisp"]}
    if leaders := names("leader"):
        dice = {"supply": [4, 6, 8, 10, 12, 20], "haul": []}
        return seat | {"face_down": chance.sample(leaders, 3), "credits": 20, **dice}
    return seat | {"life": 20}


def play(harness, library, setup, chance):
    """Gives the moves, and after each of them the game's fingerprint and the length of its log."""
    game, moves, states = harness.new_game(library, setup), [], []
    while True:
        states.append((fingerprint(harness, game), len(harness.log(game)), harness.copy(game)))
        if len(moves) == MOVES_BEFORE + MOVES_AFTER or not (legal := harness.legal_actions(game)):
            return moves, states
        weights = [0.2 if each["action"] in ("end_turn", "pass") else 1 for each in legal]
        moves += chance.choices(legal, weights)
        harness.act(game, moves[-1])


def record(harness, cards, game_name):
    library, chance = harness.load_cards(cards, {"x-game": game_name}), random.Random(1)
    candidates = []
    for seed in range(GAMES):
        seats = [random_seat(cards, chance) for _ in range(2)]
        setup = {"seed": seed, "rolls": [], "mulligan": True, "players": seats}
        moves, states = play(harness, library, setup, chance)
        log = harness.log(states[-1][2])
        for at, (now, length, game) in enumerate(states[:MOVES_BEFORE]):
            if log[length - 1]["event"] == "_Suspended":
                after = moves[at : at + MOVES_AFTER]
                case = {"setup": setup, "before": moves[:at], "at_save": now, "after": after}
                case |= {"at_end": states[at + len(after)][0], "save": game}
                # The names in the last entry are run when the game goes on, and not only read.
                read = [each for each in log[:length] if each["event"] != "_Suspended"]
                candidates.append((stored_names([*read, log[length - 1]]), length, case))
    cases, known = [], set()
    while True:
        names, _, case = max(candidates, key=lambda it: len(it[0] - known) / (it[1] + 300))
        if names <= known:
            return {"cards": cards, "cases": cases}
        known |= names
        cases.append(case | {"save": harness.save(case["save"])})


def main(checkout, version):
    sys.path.insert(0, str(Path(checkout, "solution/src")))
    import harness

    for game_name, folders in FOLDERS.items():
        files = sorted(file for each in folders for file in Path(checkout, each).glob("*.json"))
        cards = [asking(json.loads(file.read_text(encoding="utf-8"))) for file in files]
        text = json.dumps(record(harness, cards, game_name), separators=(",", ":"))
        file = Path(__file__).with_name(f"{version}-{game_name}.json.xz")
        file.write_bytes(lzma.compress(text.encode()))


if __name__ == "__main__":
    main(*sys.argv[1:])
