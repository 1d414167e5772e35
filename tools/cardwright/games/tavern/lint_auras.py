"""Auras to which the rulebook gives no meaning."""

from typing import Any

from cardwright.documents.lint.word_context import Findings, Place
from cardwright.support.text import quote

_HEROES_HAVE_STATS_FROM = 14
_STATS = {"aura.attack": "Attack", "aura.health": "Health"}
_READERS = {"value.attackOf": "attack", "value.healthOf": "health"}
# These read a stat of any card that they are shown.
_OTHER_READERS = {
    **dict.fromkeys(("filter.attack", "filter.attackAtMost", "filter.attackAtLeast"), "attack"),
    **dict.fromkeys(("filter.health", "value.maxHealthOf"), "health"),
    **dict.fromkeys(("filter.cost", "value.costOf"), "cost"),
}


def meaningless_aura(place: Place, module: int | None) -> Findings:
    aura = place.around.get("aura")
    if not isinstance(aura, dict):
        return
    too_early = module is not None and module < _HEROES_HAVE_STATS_FROM
    if too_early and place.word in _STATS and _may_reach_a_hero(aura.get("to")):
        cause = (
            f"This aura can reach a hero, and {_STATS[place.word]} auras on heroes have no "
            f"meaning before module {_HEROES_HAVE_STATS_FROM}."
        )
        yield cause, 'Make "to" reach only minions, as a filter with "type": "minion" does.'
    if (stat := _stat_read(place)) and stat in aura:
        yield _circle(place, stat)


def circular_aura(place: Place) -> Findings:
    """The other ways in which an aura can read what it changes."""
    if not (aura := place.holder("aura")):
        return
    changed = {*aura, *aura.get("change", ()), *["attack"] * ("attackIs" in aura)}
    stat = _stat_read(place) or _OTHER_READERS.get(place.word)
    stat = place.value["stat"] if place.word == "value.total" else stat
    if stat and stat in changed:
        yield _circle(place, stat)
    if place.word == "filter.has" and place.value in aura.get("keywords", ()):
        cause = f"An aura may not ask about {quote(place.value)}, which it lends."
        yield cause, 'Ask about something else, or use "gainKeyword".'


def _circle(place: Place, stat: str) -> tuple[str, str]:
    name = _STATS.get(f"aura.{stat}", stat)
    cause = f"{place.spelling} reads {name}, and an aura may not depend on the stat it changes."
    other = 'Ask about "damaged", or' if stat == "health" else "Read something else, or"
    return cause, f"{other} use an effect, which reads its numbers once."


def _stat_read(place: Place) -> str | None:
    if place.word == "filter.dying":
        return "health"
    return _READERS.get(place.word) if place.around.get(place.word) == "self" else None


def _may_reach_a_hero(selector: Any) -> bool:
    if isinstance(selector, dict):
        return _passes_a_hero(selector.get("each"))
    return selector in ("friendlyHero", "enemyHero")


def _passes_a_hero(tests: Any) -> bool:
    if not isinstance(tests, dict) or tests.keys() & {"tribe", "self"}:
        return False
    branches = tests.get("either")
    some_branch = not isinstance(branches, list) or any(map(_passes_a_hero, branches))
    return tests.get("type", "hero") == "hero" and some_branch
