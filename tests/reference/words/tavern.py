"""The tavern's bench: each kind of card in each zone, on both sides."""

from cardwright.course.levels import FULL_SET, level_of
from cardwright.testing import minion, spell, weapon

from .bench import PROBE, Bench, Host, each, when

PILES = ("hand", "deck", "graveyard")
ARMOR = {"gainArmor": {"amount": 1}}
END = {"action": "end_turn"}
BELL = {"played": {"named": "Bell"}}
GONG = {"played": {"named": "Gong"}}
TAVERN_ZONES = ("board", "weapon", "power", "secrets", *PILES)


def _everywhere(effect, zones=TAVERN_ZONES):
    selectors = [each(type="hero"), *(each(zone=zone) for zone in zones)]
    return [{"forEach": {"of": of, "effects": [effect]}} for of in selectors]


def _once(*zones):
    """Triggers that the first Bell uses up, so that `reactivate` has something to renew."""
    return [when(BELL, ARMOR, limit={"total": 1}, **zone) for zone in zones]


def _total(stat, zone):
    types = [{"type": "minion"}, {"type": "weapon"}, *[{}] * (stat == "cost")]
    return {"gainArmor": {"amount": {"total": {"stat": stat, "of": each(zone=zone, either=types)}}}}


_MARK = {"addCounters": {"to": "it", "name": "n", "amount": 1}}
_HURT = {"damage": {"to": each(), "amount": 1}}
_TAUNT = {"gainKeyword": {"to": "it", "keyword": "taunt"}}
_HELD = _once(*({"zone": zone} for zone in PILES))
_RATTLE = {"grant": {"to": "it", "deathrattle": [ARMOR]}}
_LISTENS = [when({on: {"self": True}}, ARMOR) for on in ("afterUse", "turnEnded", "turnStarted")]
_SPRUNG = when({"played": {"named": "Spring"}}, ARMOR)
_TEXT = {"class": "mage", "overload": 1, "cost": 1}
_BODY = _TEXT | {"battlecry": [ARMOR], "combo": [ARMOR], "deathrattle": [ARMOR]}
_BODY |= {"triggers": [*_once({}), *_HELD, *_LISTENS]}
_MODES = {"modes": [{"effects": [ARMOR]}] * 2}
_IN_THE_DECK = {"last": {"zone": "deck", "named": "Token"}}


def _marking(who):
    """Gives a card something to lose, to heal and to be asked about."""
    wound = {"setCurrentHealth": {"to": "it", "amount": 4}}
    return ({"forEach": {"of": who, "effects": [wound, _MARK, _TAUNT, _RATTLE]}},)


_SELF_FIRST = _marking("self")


def _listening(make, zone, /, **keys):
    def card(effects):
        return make | {"triggers": [when(GONG, *effects, **keys)]}

    return Host(card, zone, player=1, moves=("Gong",), first=_SELF_FIRST)


def _attack(attacker, player):
    return {"action": "attack", "attacker": attacker, "target": ("Brute", "board", player)}


class Tavern(Bench):
    level, marker, plays = level_of(FULL_SET), {}, "play"
    cards = (
        minion("Brute", attack=2, health=9, tribe="beast", keywords=["taunt"], **_BODY, **_MODES),
        minion("Imp", attack=1, health=9, activated={"cost": 0, "effects": [ARMOR]}, **_BODY),
        weapon("Axe", attack=2, durability=4, **_BODY),
        spell("Rite", ARMOR, triggers=_HELD, **_TEXT, **_MODES),
        *(
            spell(name, secret=True, triggers=[*_HELD, *_LISTENS, _SPRUNG], **_TEXT, **_MODES)
            for name in ("Trap", "Snare")
        ),
        {"name": "Knack", "type": "power", "cost": 1, "effects": [ARMOR], "class": "mage"},
        {
            "name": "Chief",
            "type": "hero",
            "class": "mage",
            "health": 30,
            "power": "Knack",
            "tribe": "beast",
        },
        {"name": "Rival", "type": "hero", "health": 40, "power": "Knack"},
        {"name": "Other Knack", "type": "power", "cost": 1, "effects": [ARMOR, ARMOR]},
        minion("Token", attack=1, health=5),
        {"name": "Forms", "type": "set", "cards": {"Token": {}, "Rival": {}}},
        {"name": "All", "type": "set", "declares": {"hue": ["red"]}}
        | {
            "cards": {
                name: {"hue": "red"}
                for name in ("Brute", "Axe", "Rite", "Trap", "Snare", "Knack", "Chief")
            }
        },
        spell("Jab", {"damage": {"to": "chosen", "amount": 1}}, target={}),
        spell(
            "Storm",
            {"heal": {"to": each(), "amount": 9}},
            _HURT,
            {"heal": {"to": each(), "amount": 1}},
            {"draw": {"count": 4}},
            {"discard": {"cards": each(zone="hand", side="friendly", other=True)}},
            {"asOpponent": {"effects": [ARMOR, {"draw": {"count": 4}}]}},
            {"discard": {"cards": each(zone="hand", side="enemy")}},
            {
                "asOpponent": {
                    "effects": [{"equip": {"card": "Axe"}}, {"summon": {"card": "Brute"}}]
                }
            },
        ),
        spell(
            "Doom",
            {"destroy": {"to": each(type="minion", health={"atMost": 20})}},
            {"destroy": {"to": each(zone="weapon")}},
            _HURT,
            {"heal": {"to": each(), "amount": 1}},
        ),
        spell("Bell", {"gainMana": {"amount": 10}}),
        spell("Gong", ARMOR),
        spell("Spring", ARMOR),
        spell(
            "Prelude",
            _HURT,
            *_everywhere(_MARK),
            *_everywhere(_TAUNT, ("board", "weapon")),
            {"grant": {"to": each(type="hero"), "triggers": [*_once({}), *_LISTENS]}},
        ),
        # It turns what the view does not show into Armor, and brings what waits into play.
        spell(
            "Audit",
            *(_total(stat, zone) for stat in ("attack", "health", "cost") for zone in PILES[1:]),
            *(
                {"gainArmor": {"amount": {"count": {"zone": zone, "type": type, "has": word}}}}
                for zone in PILES[1:]
                for type in ("minion", "weapon")
                for word in ("charge", "frozen")
            ),
            *_everywhere({"gainArmor": {"amount": {"countersOn": {"who": "it", "name": "n"}}}}),
            *(
                {"move": {"cards": each(zone=zone, side="enemy"), "to": "play", "then": [ARMOR]}}
                for zone in PILES[:2]
            ),
        ),
    )
    position = {"board": ["Imp", "Brute"], "weapon": ["Axe"], "secrets": ["Snare"]}
    position |= {zone: ["Brute", "Axe", "Rite", "Trap"] for zone in PILES}
    position["deck"] = [*position["deck"], "Token"]
    opening = ("Prelude", "Bell", {"action": "activate", "card": 2}, "Bell")
    closing = ("Bell", {"action": "activate", "card": 2}, "Audit")
    under_auras = (
        *(
            {"action": "attack", "attacker": by, "target": ("Brute", "board", 1)}
            for by in (0, ("Brute", "board", 0), PROBE) * 2
        ),
        *("Jab", "Imp", {"action": "end_turn"}, {"action": "activate", "card": 3}, "Audit"),
    )
    asks, triggers_per_card = {"damaged": {"named": "Brute", "side": "enemy"}}, 450
    # Something of everything that a pattern can hear.
    happenings = (
        *(_attack(by, 1) for by in (0, ("Brute", "board", 0), PROBE)),
        {"action": "activate", "card": ("Imp", "board", 0)},
        *("Bell", "Jab", "Brute", "Axe", "Rite", "Trap", "Storm", END),
        *(_attack(("Imp", "board", 1), 0), {"action": "activate", "card": 3}),
        {"action": "activate", "card": ("Imp", "board", 1)},
        *("Spring", "Brute", "Trap", "Doom", END, "Spring"),
    )

    def seat(self, player):
        numbers = {"draw": 0, "mana": 10, "health": 25, "armor": 0}
        return {"deck": [], "shuffle": False, "hero": "Chief", **numbers}

    aims = {
        "hero": each(type="hero"),
        "minion": each(type="minion"),
        "own minion": each(type="minion", side="friendly"),
        **{zone: each(zone=zone) for zone in ("weapon", "power", "secrets")},
        **{
            f"{zone} {type}": each(zone=zone, type=type)
            for zone in PILES
            for type in ("minion", "weapon")
        },
        **{
            f"{zone} spell": each(zone=zone, named="Rite", **{"except": {"printedWith": "secret"}})
            for zone in PILES
        },
        **{f"{zone} secret": each(zone=zone, printedWith="secret") for zone in PILES},
    }
    plain = Host(lambda effects: spell(PROBE, *effects or [{"gainMana": {"amount": 0}}], cost=1))
    aiming, chosen = (
        Host(lambda it: Tavern.plain.card(it) | {"target": {"type": "minion", "side": "enemy"}}),
        "chosen",
    )
    its = ("minion", "weapon", "secrets", "hand minion", "deck weapon", "graveyard spell")
    alike_patterns = ("healed", "strikes", "turnStarted", "armorGained", "arriving", "afterPlay")
    subject_first = _marking("subject")
    hosts = {
        "spell": Host(plain.card, first=_SELF_FIRST),
        "battlecry": Host(lambda it: minion(PROBE, 1, 1, 5, battlecry=it), first=_SELF_FIRST),
        "weapon": _listening(weapon(PROBE, 1, 1, 5), "weapon"),
        "deathrattle": Host(
            lambda it: minion(
                PROBE, 1, 1, 5, battlecry=[{"destroy": {"to": "self"}}], deathrattle=it
            )
        ),
        "secret": _listening(
            {"name": PROBE, "type": "spell", "cost": 1, "secret": True}, "secrets"
        ),
        **{zone: _listening(minion(PROBE, 1, 1, 5), zone, zone=zone) for zone in PILES},
    }
    holder = Host(lambda keys: minion(PROBE, 1, 1, 30, **keys), "board", moves=())
    # The values of keys that a word must have, by the word and the key or by the key alone.
    fillers = {
        "effect.transform.card": "Token",
        "effect.become.card": {"random": {"set": "Forms"}},
        "effect.loseKeyword.keyword": "taunt",
        "effect.setOff.trigger": "deathrattle",
        "effect.move.to": "gone",
        "effect.swap.one": _IN_THE_DECK,
        "effect.swap.other": _IN_THE_DECK,
        "effect.grant": {"triggers": [when({"armorGained": {}}, {"gainCrystals": {"amount": 0}})]},
        "value.total.stat": "attack",
        "condition.matches.filter": {},
        "keyword": "charge",
        "name": "n",
        "amounts": [1, 2],
        "to": "enemyHero",
        "effects": [ARMOR],
        "worksAs": "Other Knack",
        "aura.twice": "battlecry",
        "aura.keywords": ["charge"],
        "aura.cost": {"less": 1},
        "aura.change": {"attack": {"more": 1}},
        "aura.attacksPerTurn": 2,
        "aura.attackIs": 7,
        "amount": 3,
        "filter.named": "Brute",
        "filter.set": "All",
        "filter.property": {"hue": "red"},
        "filter.has": "taunt",
        "filter.tribe": "beast",
        "filter.class": "mage",
        "filter.attackAtMost": 9,
        "filter.aimedAt": {},
        "filter.is": each(),
        "filter.except": {"side": "enemy"},
        "filter.same": {"what": "tribe", "as": each()},
        **{f"filter.{stat}": {"atMost": 99} for stat in ("cost", "attack", "health")},
    }

    @staticmethod
    def gain(amount):
        return {"gainArmor": {"amount": amount}}

    @staticmethod
    def mark(number):
        return {"addCounters": {"to": "friendlyHero", "name": "heard", "amount": number}}
