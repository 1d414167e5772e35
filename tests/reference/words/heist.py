"""The heist's bench: ready and spent cards of each kind, and dice in both hauls."""

from cardwright.course.levels import level_of
from cardwright.testing import die, gear, leader, program, unit

from .bench import PROBE, Bench, Host, each, when

TYPES = ("unit", "program", "gear")
PASS, END = {"action": "pass"}, {"action": "end_turn"}
EARN, NOTHING = ({"gainCredits": {"amount": amount}} for amount in (1, 0))


def _listening(make, zone, on=None, moves=("Plan",), **keys):
    def card(effects):
        heard = on or {"played": {"type": "program", "costAtMost": 0}}
        return make(PROBE, triggers=[when(heard, *effects or [NOTHING])], **keys)

    # A spent card for `ready`, where the other hosts leave one for `spend`.
    first = ({"spend": {"to": "self"}},) * (zone == "leaders")
    return Host(card, zone, moves=moves, first=first)


def _turn(player):
    def attack(name, zone):
        return {"action": "attack", "attacker": (name, zone, player), "target": 1 - player}

    return (
        *("Idler", "Kit", "Plan", {"action": "call", "card": ("Mole", "face_down", player)}),
        {"action": "deploy", "card": ("Boss", "leaders", player)},
        *(attack("Brute", "board"), PASS, attack("Boss", "leaders")),
        *({"action": "block", "blocker": ("Brute", "board", 1 - player)}, PASS, END),
    )


class Heist(Bench):
    level, marker, plays = level_of(24), {"game": "heist"}, "play"
    cards = (
        *(unit(name, 0, 2, keywords=["blocker"]) for name in ("Brute", "Guard", "Idler")),
        *(leader(name, cost=0, power=2) for name in ("Boss", "Mole")),
        gear("Kit", 0),
        program("Plan", EARN),
        program(
            "Tire",
            {"spend": {"to": each(side="enemy", equipped=False)}},
            {"spend": {"to": each(side="enemy", zone="leaders")}},
        ),
        program("Lift", {"steal": {"to": each(zone="haul")}}, cost=1),
        program("Doom", {"defeat": {"to": each()}}),
        program("Cull", {"defeat": {"to": each(powerAtMost=2)}}),
    )
    position = {"board": ["Brute", "Guard"], "leaders": ["Boss"], "face_down": ["Mole"]}
    position |= {"gear": ["Kit"], "deck": ["Idler"] * 4}
    position |= {zone: ["Idler", "Plan", "Kit"] for zone in ("hand", "graveyard")}
    opening, closing = ("Tire",), ()
    under_auras, asks, triggers_per_card = (), {"attacks": {}}, 40
    happenings = (
        *_turn(0),
        *_turn(1),
        *("Lift", {"action": "attack", "attacker": PROBE, "target": 1}, PASS, "Cull"),
    )
    aims = {
        "unit": each(),
        "own dice": each(zone="haul", side="friendly"),
        **{zone: each(zone=zone) for zone in ("haul", "leaders", "gear")},
        **{
            f"{zone} {type}": each(zone=zone, type=type)
            for zone in ("graveyard", "hand")
            for type in TYPES
        },
    }
    plain = Host(lambda effects: program(PROBE, *effects or [NOTHING], cost=1))
    aiming = Host(
        lambda it: program(PROBE, *it or [NOTHING], target={"side": "enemy", "equipped": True})
    )
    its, chosen, subject_first = tuple(aims), "chosen", ({"spend": {"to": "subject"}},)
    hosts = {
        "unit": _listening(unit, "board"),
        "leader": _listening(leader, "leaders"),
        "gear": _listening(gear, "gear"),
        "defeated": _listening(unit, "board", "selfDefeated", ("Doom",)),
    }
    holder = Host(lambda keys: unit(PROBE, 0, 30, **keys), "board", moves=())
    fillers = {
        "effect.boost": {"power": 1},
        "effect.adjust.amount": -1,
        "keywords": ["eager"],
        "effects": [EARN],
        "filter.powerAtMost": 9,
        "filter.costAtMost": 9,
    }

    def seat(self, player):
        haul = [die(4, 4, owner=player), die(8, 2, owner=player)]
        cards = {"deck": [], "shuffle": False, "draw": 0, "face_down": []}
        return {**cards, "credits": 9, "supply": [], "haul": haul}

    def acting(self, game):
        return self.harness.legal_actions(game)[0]["player"]

    @staticmethod
    def gain(amount):
        return {"gainCredits": {"amount": amount}}

    @staticmethod
    def mark(number):
        return {"boost": {"to": "self", "power": number}}
