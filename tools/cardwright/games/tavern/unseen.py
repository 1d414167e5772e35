"""The tavern games that no engine is judged by, though the finished reference plays them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from cardwright.course.file_kinds import is_keyword
from cardwright.play.views import everything_in
from cardwright.support.json_values import Json, objects_in, strings_in

_DEATH_SINCE, _RETURNS_SINCE = 7, 19
# The events with which an action begins. An attack has none, and so goes with the one before.
_BEGINNINGS = ("Played", "Activated", "TurnEnded")
_INTERCEPTED = ("damageDealt", "healingDone", "damageTaken")


@dataclass
class _PlayedGame:
    cards: Sequence[Json]
    views: Sequence[Json]
    events: list[Json]

    @cached_property
    def actions(self) -> list[list[Json]]:
        """The events of each action."""
        starts = [at for at, each in enumerate(self.events) if each["event"] in _BEGINNINGS]
        edges = pairwise([0, *starts, len(self.events)])
        return [self.events[start:end] for start, end in edges if start < end]

    @cached_property
    def files(self) -> dict[int, Json]:
        """By id, for each card that some view shows."""
        by_name = {card["name"]: card for card in self.cards}
        shown = (each.card for view in self.views for each in everything_in(view))
        return {card["id"]: by_name[card["name"]] for card in shown if card.get("name") in by_name}

    def plays(self) -> Iterator[tuple[int, Json, list[Json]]]:
        """The id and the file of each card that was played, and the events of that action."""
        for events in self.actions:
            if events[0]["event"] == "Played":
                yield events[0]["id"], self.files.get(events[0]["id"], {}), events


def _doubt(module: int, cards: Sequence[Json], views: Sequence[Json], events: list[Json]) -> str:
    if module < _DEATH_SINCE and _has_a_mortal_wound(cards, views[0], events):
        return "What becomes of the mortally wounded is not settled yet."
    game = _PlayedGame(cards, views, events)
    if module >= _RETURNS_SINCE and _returns_itself_with_a_target(game):
        return "The engine that `catch-up` gave in version 0.1 gets this wrong: no learner's fault."
    corners = (what for since, what, arises in _LEFT_OPEN if since <= module and arises(game))
    return next((f"{what} is left open." for what in corners), "")


def _has_a_mortal_wound(cards: Sequence[Json], start: Json, events: list[Json]) -> bool:
    """But for a blow that ends the game at once. It errs on the safe side, by ignoring healing."""
    sides = start["players"]
    health = {
        each["id"]: each["health"] for side in sides for each in (side["hero"], *side["board"])
    }
    taken = Counter[int]()
    ends = bool(events) and events[-1]["event"] == "GameEnded" and events[-1]["winner"] != "draw"
    for event in events[:-2] if ends else events:
        if event["event"] == "Damaged":
            taken[event["target"]] += event["amount"]
    newcomers = min((card["health"] for card in cards if "health" in card), default=1)
    return any(amount >= health.get(id, newcomers) for id, amount in taken.items())


def _ids(events: Sequence[Json], *kinds: str) -> list[int]:
    return [each["id"] for each in events if each["event"] in kinds]


def _has_triggered(events: Sequence[Json], word: str) -> bool:
    return any(each.get("trigger") == word for each in events)


def _returns_itself_with_a_target(game: _PlayedGame) -> bool:
    used = (events for events in game.actions if events[0]["event"] in ("Played", "Activated"))
    ids = (events[0]["id"] for events in used if events[0]["id"] in _ids(events, "ReturnedToHand"))
    return any("chosen" in strings_in(game.files.get(id)) for id in ids)


def _health_depends_on_others_damage(game: _PlayedGame) -> bool:
    """Capping one minion's Health may then change the maximum of another."""
    for aura in objects_in(list(game.cards)):
        if "to" in aura and "health" in aura:
            asked = list(objects_in([aura["health"], aura.get("while")]))
            own = [each["filter"] for each in asked if each.get("who") == aura["to"] == "self"]
            if any("damaged" in each and each not in own for each in asked):
                return True
    return False


def _auras_read_each_other(game: _PlayedGame) -> bool:
    """Whether Attack may depend on Health, and Health on Attack, perhaps through a keyword."""
    auras = [part for part in objects_in(list(game.cards)) if "to" in part]

    def reads(stat: str, *words: str) -> bool:
        parts = objects_in([aura for aura in auras if stat in aura])
        return any(word in part for part in parts for word in words)

    of_attack = ("attackOf", "attackAtMost")
    return reads("attack", "healthOf", "dying") and (
        reads("health", *of_attack) or (reads("health", "has") and reads("keywords", *of_attack))
    )


def _dead_minion_summons_late(game: _PlayedGame) -> bool:
    for id, card, events in game.plays():
        if id in _ids(events, "Died") and card.keys() & {"combo", "modes"}:
            death = next(at for at, each in enumerate(events) if _ids([each], "Died") == [id])
            if _ids(events[death:], "Summoned"):
                return True
    return False


def _transforms_among_markers(game: _PlayedGame) -> bool:
    kinds = (" ".join(each["event"] for each in events) for events in game.actions)
    return any(re.search("Died.*Transformed.*Summoned", each) for each in kinds)


def _cost_auras_tie(game: _PlayedGame) -> bool:
    """Whether two whose order matters may meet, with one in a hand or one on each hero."""
    copies = Counter(card["name"] for card in game.files.values())
    parts = [
        part for card in game.cards for part in objects_in([card] * max(copies[card["name"]], 1))
    ]
    granted = [aura for part in parts for aura in part.get("grant", {}).get("auras", ())]
    held = [part for part in parts if part.get("zone") == "hand"]

    def count(auras: Sequence[Json], word: str) -> int:
        return sum(isinstance(each.get("cost"), dict) and word in each["cost"] for each in auras)

    return any(
        count(granted, word) > 1 or (count(held, word) and count(parts, word) > 1)
        for word in ("is", "floor")
    )


def _card_comes_back(game: _PlayedGame) -> bool:
    """Whether a card leaves and returns within an action that still has a use for it."""
    for events in game.actions:
        left: dict[int, str] = {}
        for at, event in enumerate(events):
            kind, id, later = event["event"], event.get("id", -1), events[at + 1 :]
            if kind in ("Died", "ReturnedToHand"):
                left[id] = kind
            elif kind in ("Summoned", "Discarded") and id in left:
                may_have_a_marker = left[id] == "Died" or kind == "Discarded"
                if (
                    id == events[0].get("id")
                    or _has_triggered(events[:at], "attacks")
                    or any(each.get("source") == id for each in later if "trigger" in each)
                    or (may_have_a_marker and _ids(later, "Summoned"))
                ):
                    return True
    return False


def _summons_after_leaving_the_graveyard(game: _PlayedGame) -> bool:
    return any(
        event["id"] in _ids(events[:at], "Died") and _ids(events[at:], "Summoned")
        for events in game.actions
        for at, event in enumerate(events)
        if event["event"] == "AddedToHand"
    )


def _minion_changes_sides_twice(game: _PlayedGame) -> bool:
    moved = (_ids(events, "ControlChanged") for events in game.actions)
    return any(len(ids) > len(set(ids)) for ids in moved)


def _spell_is_taken_back(game: _PlayedGame) -> bool:
    return any(
        id in _ids(events, "AddedToHand") and id in _ids(events, "Countered", "Attached")
        for id, _, events in game.plays()
    )


def _secret_intercepts_an_attempt(game: _PlayedGame) -> bool:
    secrets = [
        game.files.get(event["id"])
        for before, event in pairwise(game.events)
        if event["event"] == "Revealed" and "trigger" not in before
    ]
    # A lone Secret cannot intercept its own text.
    others = [card for card in game.cards if secrets != [card]]
    return bool(secrets) and any("ifYouDo" in each for each in objects_in(others))


def _redirects_an_unaimed_spell(game: _PlayedGame) -> bool:
    is_possible = any(
        _word_of(trigger) == "played"
        and "aimedAt" not in trigger["on"]["played"]
        and any("redirect" in each for each in objects_in(trigger))
        for part in objects_in(list(game.cards))
        for trigger in part.get("triggers", ())
    )
    return is_possible and any(
        card.get("type") == "spell"
        and ("target" not in card or "targetIf" in card)
        and _has_triggered(events, "played")
        and not _ids(events, "Redirected")
        for _, card, events in game.plays()
    )


def _health_aura_changes_sides(game: _PlayedGame) -> bool:
    """On an attachment, unless the aura is the same from either side."""
    for id, card, events in game.plays():
        auras = [aura for aura in card.get("auras", ()) if "health" in aura]
        if all(map(_is_flat_bonus_to_host, auras)):
            continue
        hosts = {each["target"] for each in events if _ids([each], "Attached") == [id]}
        rival = 1 - events[0]["player"]
        enemies = [each["id"] for view in game.views for each in view["players"][rival]["board"]]
        if not hosts.isdisjoint([*enemies, *_ids(game.events, "ControlChanged")]):
            return True
    return False


def _is_flat_bonus_to_host(aura: Json) -> bool:
    return aura["to"] == "host" and isinstance(aura["health"], int) and "while" not in aura


def _keyword_ties_with_printed_text(game: _PlayedGame) -> bool:
    definitions = {card["name"]: card for card in game.cards if is_keyword(card)}

    def moments_of(card: Json) -> set[str]:
        words = map(_word_of, [*card.get("triggers", ()), *card.get("interceptors", ())])
        return {*words, *card.keys() & {"deathrattle"}}

    def moments_of_keywords(card: Json) -> set[str]:
        used = [definitions[name] for name in card.get("keywords", ()) if name in definitions]
        return {word for each in used for word in moments_of(each) | moments_of_keywords(each)}

    ties = {word for card in game.cards for word in moments_of_keywords(card) & moments_of(card)}
    # An interceptor leaves no sign that it applied.
    return any(word in _INTERCEPTED or _has_triggered(game.events, word) for word in ties)


def _word_of(ability: Json) -> str:
    """What a trigger or an interceptor answers."""
    [word] = [ability["on"]] if isinstance(ability["on"], str) else ability["on"]
    return "damaged" if word == "selfDamaged" else str(word)


# The rulebook names each under "In the corners" of its first module. The checks are cautious.
_LEFT_OPEN: Sequence[tuple[int, str, Callable[[_PlayedGame], bool]]] = (
    (9, "The order in which minions' Health is capped", _health_depends_on_others_damage),
    (10, "What auras give that read each other in a circle", _auras_read_each_other),
    (15, "Where a dead minion's Combo or mode summons", _dead_minion_summons_late),
    (15, "The order of cost auras in a hand or on the heroes", _cost_auras_tie),
    (17, "What a card that comes straight back takes part in", _card_comes_back),
    (17, "The marker of a minion that is in a hand again", _summons_after_leaving_the_graveyard),
    (19, "Where a transformed minion stands among the dead", _transforms_among_markers),
    (19, "What a minion that changes sides twice takes part in", _minion_changes_sides_twice),
    (18, "Countering or attaching a spell that is in a hand again", _spell_is_taken_back),
    (18, "Whether a Secret's answer counts for `ifYouDo`", _secret_intercepts_an_attempt),
    (18, "Redirecting a spell that has no target", _redirects_an_unaimed_spell),
    (19, "What an attachment's Health aura does as it changes sides", _health_aura_changes_sides),
    (20, "The order of a keyword's text and its card's own", _keyword_ties_with_printed_text),
)

DOUBT = _doubt
