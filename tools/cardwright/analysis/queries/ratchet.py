"""A list of known failures that has to be exact, so that it can only be shortened on purpose."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from cardwright.analysis.queries.card_trials import Trial, first_line, open_trial
from cardwright.analysis.queries.parameters import idle_parameters
from cardwright.analysis.queries.project import Project
from cardwright.analysis.queries.ratchet_file import (
    NO_REASON_YET,
    RATCHET_NAME,
    Ratchet,
    read_ratchet,
)
from cardwright.analysis.queries.support import card_support
from cardwright.engines.connection import Engine
from cardwright.support.suggestions import nearest
from cardwright.support.text import one_of, quote


@dataclass(frozen=True)
class RatchetChange:
    """An edit that would make the file true again."""

    action: Literal["add", "remove"]
    table: str
    key: str
    why: str
    line: str
    # Where a line to remove is.
    line_number: int | None = None


@dataclass(frozen=True)
class RatchetResult:
    file: Path
    listed: Ratchet
    cards: int
    scenarios: int
    # Scenarios that were not played, as they need a card that does not load.
    waiting: int
    changes: list[RatchetChange]

    @property
    def holds(self) -> bool:
        return not self.changes


def run_ratchet(
    project: Project,
    file: Path | None = None,
    others: Sequence[Project] = (),
    lent: Engine | None = None,
    parameters: bool = True,
) -> RatchetResult:
    """`others` are the same folder's other games, which share its one list.

    Unread parameters are looked for if the list has a table for them, unless not `parameters`.
    """
    file = file or project.root / RATCHET_NAME
    listed = read_ratchet(file)
    cards: dict[str, str] = {}
    scenarios: dict[str, str | None] = {}
    unread: dict[str, str | None] = {}
    parameters = parameters and listed.unread is not None
    for each in (project, *(other for other in others if other.cards or other.scenario_files)):
        with open_trial(each, lent=lent) as trial:
            cards |= _load_failures(trial, listed)
            scenarios |= _scenario_failures(trial, {name for name in cards if cards[name]})
            unread |= _unread_parameters(trial, listed) if parameters else {}
    changes = [
        *_changes(listed, "unsupported", cards, "card", "it loads now"),
        *_changes(listed, "divergent", scenarios, "scenario", "it passes now"),
        *_changes(listed, "approximations", dict.fromkeys(cards), "card"),
        *(_changes(listed, "unread", unread, "unread parameter") if parameters else ()),
    ]
    waiting = sum(failure is None for failure in scenarios.values())
    return RatchetResult(file, listed, len(cards), len(scenarios), waiting, changes)


def _load_failures(trial: Trial, listed: Ratchet) -> dict[str, str]:
    """A failure that is news also names the missing words, which takes longer to find out."""
    failures = {card["name"]: trial.load_failure(card["name"]) for card in trial.project.cards}
    if news := [name for name in failures if failures[name] and name not in listed.unsupported]:
        for card in (card for card in card_support(trial, news) if card.lacks):
            lacks = f"It needs words that the engine plays on no card yet: {', '.join(card.lacks)}."
            failures[card.name] = f"{lacks} {failures[card.name]}"
    return failures


def _scenario_failures(trial: Trial, unsupported: set[str]) -> Iterator[tuple[str, str | None]]:
    for path, file in trial.project.scenario_files.items():
        for scenario in file["scenarios"]:
            key = f"{path}: {scenario['name']}"
            if unsupported & {card["name"] for card in trial.cast_of(file, scenario)}:
                yield key, None
            elif (result := trial.play(file, scenario)).status == "passed":
                yield key, ""
            else:
                yield key, first_line(result.message) or "it fails"


def _unread_parameters(trial: Trial, listed: Ratchet) -> Iterator[tuple[str, str | None]]:
    for card in trial.project.cards:
        name = card["name"]
        for idle in idle_parameters(trial, card):
            why = f"it is {quote(idle.value)}, and the scenarios pass with {one_of(idle.tried)} too"
            yield f"{name}: {idle.path}", why
        # Nothing can be said of a card that fails, so its lines wait.
        waiting = (key for key in listed.unread or () if key.startswith(f"{name}: "))
        yield from ((key, None) for key in waiting if not trial.verdict(name).passed)


def _changes(
    listed: Ratchet, table: str, failures: Mapping[str, str | None], noun: str, cured: str = ""
) -> Iterator[RatchetChange]:
    """`failures` maps all that exists to a cause, to "" if it passed, or to None if untried."""
    reasons: dict[str, str] = getattr(listed, table)
    for key, failure in failures.items():
        if failure and key not in reasons:
            yield RatchetChange("add", table, key, failure, _line(key, NO_REASON_YET))
    for key, reason in reasons.items():
        if key not in failures:
            meant = nearest(key, failures)
            why = f"there is no such {noun}" + (f". Did you mean {quote(meant)}?" if meant else "")
        elif failures[key] == "":
            why = cured
        else:
            continue
        yield RatchetChange("remove", table, key, why, _line(key, reason), listed.lines[table, key])


def _line(key: str, reason: str) -> str:
    return json.dumps({key: reason}, ensure_ascii=False)[1:-1]
