"""A random position, as a scenario's set-up. It is crowded with near misses for any filter."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from cardwright.analysis.unseen.guide import Span, ZoneFilling, listed
from cardwright.analysis.unseen.language import Language
from cardwright.analysis.unseen.supply import Supply
from cardwright.play.views import PLAYERS
from cardwright.support.json_values import Json


@dataclass(frozen=True)
class Placed:
    """A card that a position must have."""

    player: int
    zone: str
    name: str
    label: str


def random_setup(
    language: Language,
    supply: Supply,
    chance: Random,
    placed: Sequence[Placed] = (),
    spans: Mapping[str, Span] | None = None,
) -> Json:
    guide, level, spans = language.guide, language.level, spans or {}
    setup: Json = {}
    for player, seat in enumerate(PLAYERS):
        side = setup[seat] = {
            key: chance.randint(*spans.get(key, span))
            for text, span in guide.numbers.items()
            for key in listed(text, level.module)
        }
        used: set[str] = set()
        for zone, filling in guide.zones.items():
            if filling.since > level.module:
                continue
            own = [each for each in placed if (each.player, each.zone) == (player, zone)]
            count = min(chance.randint(*spans.get(zone, filling.size)), filling.most - len(own))
            names = _extras(supply, filling, count, used, chance)
            cards = [{"card": name, "as": f"{seat}-{zone}-{at}"} for at, name in enumerate(names)]
            for each in own:
                cards.insert(chance.randint(0, len(cards)), {"card": each.name, "as": each.label})
            side[zone] = [
                state
                for card in cards
                if (state := _in_some_state(language, supply.cards, card, zone, side, chance))
            ]
        _as_a_scenario_has_it(language, side)
    finish: Callable[[Json, Random], None] = level.game.extension(
        "unseen", "FINISH_SETUP", _as_it_is
    )
    finish(setup, chance)
    return setup


def _as_it_is(_setup: Json, _chance: Random) -> None:
    """Most games have nothing but cards and numbers."""


def _extras(
    supply: Supply, filling: ZoneFilling, count: int, used: set[str], chance: Random
) -> list[str]:
    """No name comes twice on one side while there is another to be had."""
    pool = [name for frame in filling.frames for name in supply.extras[frame]]
    fresh = [name for name in pool if name not in used]
    names = chance.sample(fresh, max(0, min(count, len(fresh))))
    used.update(names)
    return names + chance.choices(pool, k=count - len(names)) if pool else names


def _in_some_state(
    language: Language, cards: Mapping[str, Json], card: Json, zone: str, side: Json, chance: Random
) -> Json | None:
    """None for a card that needs a host, and has none."""
    filling, health = language.guide.zones[zone], cards[card["card"]].get("health", 0)
    takes_flags = cards[card["card"]]["type"] not in filling.unflagged
    card |= {flag: chance.random() < 0.35 and takes_flags for flag in filling.flags}
    takes_damage = zone == "board" and "damage" in language.level.game.placement
    if takes_damage and health > 1 and chance.random() < 0.6:
        card["damage"] = chance.randint(1, min(health - 1, 3))
    if not filling.hosted_in:
        return card
    hosts = [each["as"] for name in filling.hosted_in for each in side[name]]
    return card | {"host": chance.choice(hosts)} if hosts else None


def _as_a_scenario_has_it(language: Language, side: Json) -> None:
    game = language.level.game
    for zone in side.keys() & language.guide.zones.keys():
        if not side[zone] and zone != "deck":  # A deck that is left out is a usual one.
            del side[zone]
        elif game.zones[zone].holds != "many":
            side[zone] = side[zone][0]["card"] if zone in game.seat else side[zone][0]
