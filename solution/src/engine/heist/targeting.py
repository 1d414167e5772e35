"""The one target that a program, an ability or a piece of gear may have."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from engine.heist.table import crew, units
from engine.kernel.cards import Card
from engine.kernel.commands import Command, Refusal, check_target
from engine.kernel.filters import Filter
from engine.kernel.game import Game
from engine.kernel.language import Context
from engine.kernel.ruleset import Ruleset
from engine.kernel.selectors import Each, Slot


@dataclass
class TargetedCommand(Command):
    card: int
    target: int | None = None

    @abstractmethod
    def text(self, game: Game) -> Card:
        """What is being played or used."""

    def context(self) -> Context:
        """The context in which the text runs.

        The target travels with the text, and is not checked again. [heist.program]
        """
        return Context(self.card, self.player, targets=(self.target,))

    def legal_targets(self, game: Game) -> Sequence[int | None]:
        text = self.text(game)
        if text.type == "gear":
            hosts = crew(game, self.player)  # [heist.gear]
            fits = text.target or Filter(())  # [heist.fits]
            return fits.among(game, self.context(), hosts)
        if text.target is None:
            return [None]
        found = Each(text.target).select(game, self.context())
        return [id for id in found if id != self.card or text.type != "program"]  # [heist.program]

    def target_refusal(self, game: Game) -> Refusal | None:
        targets = self.legal_targets(game)
        return check_target(self.target, targets, takes_one=None not in targets)


RULES = Ruleset(in_play=units, words={"selector.chosen": lambda read, _: Slot(1)})
