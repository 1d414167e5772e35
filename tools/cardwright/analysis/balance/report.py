"""What a run found, as JSON and in the sentences that the terminal and the page share."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Literal

from cardwright.analysis.balance.design import Design
from cardwright.analysis.balance.estimating import Estimate
from cardwright.analysis.balance.playing import Results
from cardwright.play.bots.strategies import blind_spot
from cardwright.support.json_values import Json
from cardwright.support.text import counted, name_some

FORMAT = 1
Verdict = Literal["errors", "outliers", "too-few-games", "too-many-draws", "no-outlier"]


def points(change: float) -> str:
    """A change in win rate, in percentage points."""
    return f"{round(100 * change, 1) + 0.0:+.1f}"


@dataclass(frozen=True)
class Report:
    design: Design
    results: Results
    estimate: Estimate
    bot: str
    on_the_reference: bool
    # The name of each file that goes in no deck -> what it is instead.
    not_measured: dict[str, str]
    # As `simulate` gives them.
    failures: list[Json]

    @property
    def verdict(self) -> Verdict:
        if self.failures:
            return "errors"
        if self.estimate.outliers:
            return "outliers"
        if self.estimate.unsure:
            return "too-few-games"
        return "too-many-draws" if self._is_mostly_draws else "no-outlier"

    @cached_property
    def costs(self) -> dict[str, float]:
        """Of the cards that have a number for one."""
        cards = self.design.measured
        return {c["name"]: c["cost"] for c in cards if type(c.get("cost")) in (int, float)}

    @property
    def summary(self) -> str:
        engine = "the reference engine" if self.on_the_reference else "your engine"
        return (
            f"{counted(len(self.estimate.cards), 'card')}, {self.results.games:,} games, "
            f"played by the {self.bot} bot on {engine}, seed {self.design.seed}."
        )

    @property
    def meaning(self) -> str:
        design = self.design
        rival = "the set's average card" if len(design.measured) > 1 else "ordinary cards"
        return (
            f"Effect: the points of win rate that a deck of {design.deck_size} gains with "
            f"{design.copies} of this card in place of {rival}."
        )

    @property
    def headline(self) -> str:
        limit = f"{100 * self.estimate.tolerance:g} points"
        return {
            "errors": f"{counted(len(self.failures), 'game')} ended in an error.",
            "outliers": f"{counted(len(self.estimate.outliers), 'outlier')}, beyond {limit}.",
            "too-few-games": f"Too few games to tell whether any card is beyond {limit}.",
            "too-many-draws": "Too many draws to tell.",
            "no-outlier": f"No outlier: no measured effect is beyond {limit}.",
        }[self.verdict]

    @property
    def findings(self) -> list[str]:
        found, cards = [], self.estimate.cards
        if self.failures:
            found.append("Those deals are left out, so the figures may mislead. Mend that first.")
        for verdict, ranked in (("strong", cards), ("weak", cards[::-1])):
            if names := [card.name for card in ranked if card.verdict == verdict]:
                found.append(f"Too {verdict}: {name_some(names)}.")
        if (unsure := len(self.estimate.unsure)) and not self.failures:
            which = f"{unsure} of the {len(cards)} cards" if len(cards) > 1 else "it"
            start = "It takes more" if self.verdict == "too-few-games" else "Too few"
            found.append(
                f"{start} games to judge {which}: try --games {self.estimate.games_needed}."
            )
        if idle := [card.name for card in cards if card.is_known and card.played == 0]:
            found.append(f"Never played, so measured only as a wasted draw: {name_some(idle)}.")
        if self._is_mostly_draws:
            found.append(f"{self.results.draws:,} games were draws, which hides what cards do.")
        return found

    @property
    def notes(self) -> list[str]:
        notes = []
        if whole := self.estimate.whole_set:
            notes.append(
                f"The set's average card is {points(whole.effect)} ({points(whole.low)} to "
                f"{points(whole.high)}) against the ordinary cards in these decks."
            )
        if self.not_measured:
            files = [f"{name} ({kind})" for name, kind in self.not_measured.items()]
            notes.append(f"Not measured, as they go in no deck: {name_some(files)}.")
        return [*notes, blind_spot(self.bot, self.design.game)]

    def as_json(self) -> dict[str, Any]:
        whole = self.estimate.whole_set
        return {
            "format": FORMAT,
            "games": self.results.games,
            "cards": [
                {"name": card.name} | asdict(card) | {"cost": self.costs.get(card.name)}
                for card in self.estimate.cards
            ],
            "verdict": self.verdict,
            "games_needed": self.estimate.games_needed,
            "tolerance": self.estimate.tolerance,
            "copies": self.design.copies,
            "bot": self.bot,
            "seed": self.design.seed,
            "whole_set": asdict(whole) if whole else None,
            "not_measured": list(self.not_measured),
            "draws": self.results.draws,
            "errors": len(self.failures),
            "failures": self.failures,
        }

    @property
    def _is_mostly_draws(self) -> bool:
        return 2 * self.results.draws > self.results.games
