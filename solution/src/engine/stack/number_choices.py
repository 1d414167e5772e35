"""Choices among numbers. The kernel's choice offers integers, and never asks what they mean."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.kernel.choices import Choose
from engine.kernel.commands import Command, Refusal
from engine.kernel.game import Game
from engine.kernel.open_choice import Choice
from engine.kernel.ruleset import Ruleset


def wants_numbers(choice: Choice) -> bool:
    return choice.about in ("modes", "x")


class ChooseCards(Choose):
    def refusal(self, game: Game) -> Refusal | None:
        if (choice := game.state.choice) and wants_numbers(choice):
            return Refusal("BadChoice", "This choice is among numbers: announce them.")
        return super().refusal(game)


@dataclass
class Announce(Command):
    numbers: Sequence[int]
    answers_a_choice = True

    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        return (cls(player, each.cards) for each in Choose.candidates(game, player))

    def refusal(self, game: Game) -> Refusal | None:
        if (choice := game.state.choice) and not wants_numbers(choice):
            return Refusal("BadChoice", "This choice is among cards: choose them.")
        return Choose(self.player, self.numbers).refusal(game)

    def perform(self, game: Game) -> None:
        Choose(self.player, self.numbers).perform(game)


RULES = Ruleset(commands={"choose": ChooseCards, "announce": Announce})
