"""The one kind of question that a game can stop to ask: pick some of these cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from engine.kernel.commands import Command, Refusal
from engine.kernel.events import Event
from engine.kernel.frames import Frame, frame
from engine.kernel.full_set.bounds import require_few_answers
from engine.kernel.game import Game
from engine.kernel.language import Context, Effects, Selector, run_effects
from engine.kernel.open_choice import SUSPENDED, Choice, Suspended
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import State


@dataclass
class ChoiceOpened(Event):
    player: int
    options: tuple[int, ...]
    least: int
    most: int
    about: str  # module 23
    source: int | None  # module 23

    def apply(self, state: State) -> None:
        state.choice = Choice(**vars(self))


@dataclass
class ChoiceMade(Event):
    player: int
    cards: tuple[int, ...]

    def apply(self, state: State) -> None:
        state.choice = None
        SUSPENDED.set(state, ())
        state.notes["picked"] = self.cards


def ask(game: Game, choice: Choice, then: Frame) -> None:
    """Open a choice, which stops the game after this step.

    `then` is the first thing to run once the player has answered.
    """
    if offered := len(choice.options):  # [choice.offer]
        least, most = min(choice.least, offered), min(choice.most, offered)
        require_few_answers(offered, least, most)  # full set
        game.push(then)
        game.emit(ChoiceOpened(*choice._replace(least=least, most=most)))


def picked(game: Game) -> tuple[int, ...]:
    return game.state.notes["picked"]


@dataclass
class Choose(Command):
    cards: Sequence[int]
    answers_a_choice = True

    @classmethod
    def candidates(cls, game: Game, player: int) -> list["Choose"]:
        if not (choice := game.state.choice):
            return []
        sizes = range(choice.least, choice.most + 1)
        return [cls(player, list(each)) for n in sizes for each in combinations(choice.options, n)]

    def refusal(self, game: Game) -> Refusal | None:
        if (choice := game.state.choice) is None:
            return Refusal("NoChoice", "Nothing has been asked.")
        offered = len(self._in_offered_order(choice))
        if offered != len(self.cards) or not choice.least <= offered <= choice.most:
            return Refusal("BadChoice", f"Pick {choice.least} to {choice.most} of those offered.")
        return None

    def perform(self, game: Game) -> None:
        choice = game.state.choice
        assert choice
        game.stack.extend(SUSPENDED.get(game.state))
        game.emit(ChoiceMade(self.player, self._in_offered_order(choice)))

    def _in_offered_order(self, choice: Choice) -> tuple[int, ...]:
        return tuple(id for id in choice.options if id in self.cards)


@dataclass(frozen=True)
class Pick:
    among: Selector
    least: int
    most: int
    for_picked: Effects
    for_the_rest: Effects

    def apply(self, game: Game, context: Context) -> None:
        options = tuple(self.among.select(game, context))
        choice = Choice(context.player, options, self.least, max(self.least, self.most))
        choice = choice._replace(source=context.source)  # module 23
        ask(game, choice, then=frame(_act_on_picks, self, options, context))


def _act_on_picks(game: Game, pick: Pick, options: tuple[int, ...], context: Context) -> None:
    work = [(id, pick.for_picked) for id in picked(game)]  # [choice.picks]
    work += [(id, pick.for_the_rest) for id in options if id not in picked(game)]
    game.push(*(frame(run_effects, effects, context._replace(it=id)) for id, effects in work))


@dataclass(frozen=True)
class May:
    """Effects that the player may decline.

    Yes or no is a pick too: of the card that asks, or of nothing. [choice.optional]
    """

    effects: Effects

    def apply(self, game: Game, context: Context) -> None:
        choice = Choice(context.player, (context.source,), least=0, most=1)
        choice = choice._replace(source=context.source)  # module 23
        ask(game, choice, then=frame(_if_accepted, self.effects, context))


def _if_accepted(game: Game, effects: Effects, context: Context) -> None:
    if picked(game):
        run_effects(game, effects, context)


RULES = Ruleset(
    events=(ChoiceOpened, ChoiceMade, Suspended),
    words={
        "effect.choose": lambda read, it: Pick(
            read.selector(it["from"]),
            it.get("min", 1),
            max(it.get("min", 1), it.get("max", 1)),
            read.effects(it["effects"]),
            read.effects(it.get("rest", ())),
        ),
        "effect.may": lambda read, it: May(read.effects(it["effects"])),
    },
)
# Apart from the rest, since a game may have a `choose` action of its own.
COMMANDS = Ruleset(commands={"choose": Choose})
