"""The stack game's bench. A card is cast in answer to a spell that has set off a trigger."""

from cardwright.course.levels import level_of
from cardwright.testing import creature, relic, ritual, trick

from .bench import PROBE, Bench, Host, each, when

LIFE = {"gainLife": {"amount": 1}}
TYPES = ("creature", "relic", "trick")
PASS = {"action": "pass"}
NOTHING = {"gainLife": {"amount": 0}}


def _listening(make, on, moves):
    def card(effects):
        return make(PROBE, triggers=[when(on, *effects or [NOTHING])])

    return Host(card, "board", moves=moves)


def _attack(attacker, target):
    return {"action": "attack", "attacker": attacker, "target": target}


class Stack(Bench):
    level, marker, plays = level_of(23), {"game": "stack"}, "cast"
    cards = (
        creature("Brute", 0, 2, 9, keywords=["swift"]),
        relic("Idol", 0),
        relic("Ear", 0, triggers=[when({"cast": {"type": "relic"}}, LIFE)]),
        trick("Jab", {"damage": {"to": each(), "amount": 1}}, LIFE),
        trick("Doom", {"destroy": {"to": each()}}),
        trick("Cull", {"destroy": {"to": each(type="relic")}}),
        trick("Chill", {"tap": {"to": each(side="enemy")}}),
        trick("Wipe", {"destroy": {"to": each(attackAtMost=2, keyword="swift")}}),
        ritual("Rite", LIFE),
    )
    position = {"board": ["Brute", "Idol", "Ear"], "hand": ["Jab"], "deck": ["Brute"] * 4}
    position |= {zone: ["Brute", "Idol", "Jab", "Rite"] for zone in ("graveyard", "exile")}
    opening = closing = ()
    under_auras, asks, triggers_per_card = (), {"cast": {}}, 40
    happenings = (
        *(move for name in ("Brute", "Idol", "Rite", "Chill", "Jab") for move in (name, "settle")),
        *(PASS, PASS, _attack(("Brute", "board", 0), 1), _attack(PROBE, 1), PASS),
        *("settle", "Jab", "settle", "turn", "Brute", "settle"),
        *(
            PASS,
            PASS,
            _attack(("Brute", "board", 1), 0),
            PASS,
            "Jab",
            "settle",
            "Wipe",
            "settle",
            "Cull",
            "settle",
            "turn",
            "settle",
        ),
    )
    aims = {
        **{type: each(type=type) for type in ("player", "creature", "relic")},
        **{f"stack {type}": each(zone="stack", type=type) for type in ("relic", "trigger")},
        **{
            f"{zone} {type}": each(zone=zone, type=type)
            for zone in ("graveyard", "exile")
            for type in TYPES
        },
        "deck": {"topOfDeck": 1},
        "you": "you",
    }
    plain = Host(lambda it: trick(PROBE, *it or [NOTHING]), moves=("Idol", PROBE, "settle"))
    aiming = Host(
        lambda it: trick(PROBE, *it or [NOTHING], targets=[{"type": "creature"}]),
        moves=(PROBE, "settle"),
    )
    its = tuple(aims)
    chosen, subject_first = {"target": 1}, ()
    hosts = {
        "trick": plain,
        "creature": _listening(creature, {"cast": {}}, ("Rite", "settle")),
        "relic": _listening(relic, {"cast": {}}, ("Rite", "settle")),
        "dead": _listening(creature, "selfDied", ("Doom", "settle")),
    }
    holder = Host(lambda keys: creature(PROBE, 0, 1, 30, **keys), "board", moves=())
    fillers = {
        "effect.boost": {"attack": 1},
        "keywords": ["soaring"],
        "effects": [LIFE],
        "filter.keyword": "swift",
        "filter.attackAtMost": 9,
    }

    def seat(self, player):
        return {"deck": [], "shuffle": False, "draw": 0, "mana": 10, "life": 90}

    def acting(self, game):
        return self.harness.legal_actions(game)[0]["player"]

    def move(self, game, move):
        """To "settle" is to pass until the stack is empty, and "turn" until the next one begins."""
        turn = game.state.turn
        if move not in ("settle", "turn"):
            super().move(game, move)
        while game.state.winner is None and (
            (move == "turn" and game.state.turn == turn)
            or (move == "settle" and any(game.state.zones[player, "stack"] for player in (0, 1)))
        ):
            super().move(game, PASS)

    @staticmethod
    def gain(amount):
        return {"gainLife": {"amount": amount}}

    @staticmethod
    def mark(number):
        return {"boost": {"to": "self", "health": number}}
