"""What a scenario can expect of a stack game or a heist."""

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any

from cardwright.course.games import HEIST, STACK, CardGame
from cardwright.play.driver.views import View
from cardwright.play.scenarios.expectations import (
    CARD_KEYS,
    CardKey,
    Checks,
    PlayerKey,
    names_in,
    seat_name,
    stat,
)

_MOMENT: dict[str, Callable[[View], Any]] = {
    "turn": lambda view: view["turn"],
    "step": lambda view: view["step"],
    "to_act": lambda view: seat_name(view["to_act"]),
    "choice": lambda view: view["choice"] and view["choice"]["about"],
}


def _checks(
    game: CardGame,
    stats: str,
    numbers: str,
    zones: str,
    sizes: str,
    keywords: str,
    moment: Mapping[str, Callable[[View], Any]],
) -> Checks:
    def size_of(zone: str) -> PlayerKey:
        return PlayerKey(since, lambda side: len(side[zone]))

    since = game.first_module
    return Checks(
        card_keys={key: CARD_KEYS[key] for key in ("zone", "controller")}
        | {key: CardKey(since, stat(key)) for key in stats.split()},
        player_keys={key: PlayerKey(since, itemgetter(key)) for key in numbers.split()}
        | {zone: PlayerKey(since, names_in(zone)) for zone in zones.split()}
        | {f"{zone}_size": size_of(zone) for zone in sizes.split()},
        keywords=dict.fromkeys(keywords.split(), since),
        moment=moment,
    )


STACK_CHECKS = _checks(
    STACK,
    stats="attack health max_health tapped cost",
    numbers="life mana crystals out",
    zones="board hand graveyard exile deck",
    sizes="hand deck",
    keywords="swift soaring warded",
    moment={**_MOMENT, "stack": lambda view: [item["name"] for item in view["stack"]]},
)
HEIST_CHECKS = _checks(
    HEIST,
    stats="power spent cost host value",
    numbers="credits reputation",
    zones="board hand leaders face_down gear graveyard gone supply haul deck",
    sizes="hand deck haul",
    keywords="eager blocker",
    moment=_MOMENT,
)
