"""All that the contract shows of some random games, as a digest: a second opinion on a mutant."""

import hashlib
import json
import random

from cardwright.course.card_sets import read_course_cards
from cardwright.course.layout import COURSE
from cardwright.course.levels import level_of
from cardwright.course.modules import modules_through
from cardwright.course.schema import card_schema

MOST_MOVES = 120


class Observer:
    def __init__(self, module):
        modules = modules_through(module)
        files = [file for each in modules for stage in each.stages for file in stage.card_files]
        files += [file for each in modules for file in each.drop.answer_files]
        self.cards, self.schema = read_course_cards(files), card_schema(level_of(module))
        self.events = level_of(module).contract.events

    def digests(self, harness, games):
        library = harness.load_cards(self.cards, self.schema)
        yield _digest(self._printed(harness, library))
        for seed in range(games):
            yield _digest(list(self._game(harness, library, random.Random(seed))))

    def _printed(self, harness, library):
        listed = sorted(harness.list_cards(library), key=lambda card: card["name"])
        if not hasattr(harness, "render_text"):
            return listed
        templates = json.loads((COURSE / "text-templates.json").read_text(encoding="utf-8"))
        return [(card, harness.render_text(library, card["name"], templates)) for card in listed]

    def _names(self, *types):
        return [card["name"] for card in self.cards if card["type"] in types]

    def _start(self, harness, library, chance):
        seats = [
            {
                "deck": chance.choices(self._names("minion", "spell", "weapon"), k=25),
                "shuffle": chance.random() < 0.5,
                "draw": chance.randrange(3, 12),
                "mana": chance.randrange(11),
                "health": chance.randrange(10, 31),
                "armor": chance.randrange(3),
                "hero": chance.choice([None, *self._names("hero")]),
                "bonus": chance.choices(self._names("spell"), k=chance.randrange(2)),
            }
            for _ in range(2)
        ]
        setup = {"seed": chance.getrandbits(32), "rolls": [3, 8], "players": seats}
        game = harness.new_game(library, {**setup, "mulligan": chance.random() < 0.3})
        for _ in range(chance.randrange(12)):
            name, player = chance.choice(self._names("minion")), chance.randrange(2)
            where = {"zone": "board", "position": chance.choice([0, None]), "damage": 0}
            harness.place(game, {"name": name, "player": player, **where})
        return game

    def _game(self, harness, library, chance):
        game, numbers = self._start(harness, library, chance), {}
        for move in range(MOST_MOVES):
            actions = sorted(harness.legal_actions(game), key=json.dumps)
            yield _renumbered([harness.view(game), actions], numbers)
            if not actions:
                break
            for _ in range(4):
                refusal = harness.why_not(
                    game, _garbled(chance.choice(actions), game, harness, chance)
                )
                yield refusal and refusal["code"]
            weights = [0.2 if action["action"] == "end_turn" else 1 for action in actions]
            if move % 7 == 3:
                original, game = game, harness.copy(game)
                harness.act(original, chance.choice(actions))
            elif move % 30 == 11 and not harness.view(game).get("choice"):
                game = harness.rebuild(library, json.loads(json.dumps(harness.log(game))))
            yield harness.act(game, chance.choices(actions, weights)[0])
        yield _renumbered(self._public(harness.log(game)), numbers)
        for player in (0, 1) if hasattr(harness, "view_for") else ():
            seen = [harness.view_for(game, player), self._public(harness.log_for(game, player))]
            yield _renumbered(seen, numbers)

    def _public(self, log):
        return [
            {key: event[key] for key in ("event", *self.events[event["event"]])}
            for event in log
            if event["event"] in self.events
        ]


def _garbled(action, game, harness, chance):
    """A legal action with one part swapped for something that may not be."""
    sides = harness.view(game)["players"]
    ids = [card["id"] for side in sides for card in (side["hero"], *side["board"], *side["hand"])]
    key = chance.choice([*action, "target", "position"])
    options = {"action": [action["action"]], "player": [0, 1], "position": range(-1, 9)}
    options |= {"modes": [[], [0], [2], [0, 1]], "cards": [[], ids[:1], ids[-2:]]}
    return {**action, key: chance.choice(options.get(key, ids))}


def _renumbered(seen, numbers, is_id=False):
    """An engine may number things as it likes, so other ids are not other behaviour."""
    if isinstance(seen, dict):
        ids = ("id", "target", "source", "attacker", "card", "cards", "into", "host")
        return {key: _renumbered(seen[key], numbers, key in ids) for key in sorted(seen)}
    if isinstance(seen, list):
        return [_renumbered(each, numbers, is_id) for each in seen]
    return numbers.setdefault(seen, len(numbers)) if is_id and seen is not None else seen


def _digest(seen):
    return hashlib.sha256(json.dumps(seen).encode()).hexdigest()
