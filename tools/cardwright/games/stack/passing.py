"""Passing priority for everybody, until the game gets where a test wants it."""

from collections.abc import Callable
from typing import Any

from cardwright.engines.faults import WrongResult
from cardwright.games.stack.intents import Answerer
from cardwright.games.stack.moves import StackMoves
from cardwright.play.board import question
from cardwright.play.views import open_choice

__tracebackhide__ = True

_MOST_MOVES = 500


class Passer:
    def __init__(self, game: StackMoves, answerer: Answerer | None = None) -> None:
        self._game = game
        self._answerer = answerer or Answerer(game)
        self._moves = 0
        self._passes_in_a_row = 0

    def answer_what_it_can(self) -> None:
        while self._answerer.answer():
            self._passes_in_a_row = 0
            self._count_a_move()

    def resolve(self, has_more: Callable[[list[int]], object]) -> None:
        """Passes while the stack has more to resolve. A choice with no answer stops it early."""
        self.answer_what_it_can()
        while not self._halt() and has_more(self._game.stack):
            self._pass()

    def go_on_to(self, goal: str, has_come: Callable[[], bool]) -> None:
        self.answer_what_it_can()
        while not has_come():
            if halt := self._halt():
                raise WrongResult(f"The test goes on to {goal}, but {halt}.")
            self._pass()

    def hand_priority_to(self, player: int) -> None:
        game, moment = self._game, self._moment()

        def has_it() -> bool:
            if self._moment() != moment:
                raise WrongResult(
                    f"The test passes priority to player {player}, "
                    "but the game moved on before they got it."
                )
            return game.to_act == player

        self.go_on_to(f"player {player}'s priority", has_it)

    def _pass(self) -> None:
        game, before = self._game, self._moment()
        game.pass_priority()
        self._count_a_move()
        self._passes_in_a_row = self._passes_in_a_row + 1 if self._moment() == before else 0
        self.answer_what_it_can()
        if self._passes_in_a_row >= game.seats and not self._halt():
            stuck = f"{game.top!r} is still on the stack" if game.stack else "the step goes on"
            raise WrongResult(f"Every player has passed in a row, but {stuck}.")

    def _moment(self) -> tuple[Any, ...]:
        view = dict(self._game.recent_view())
        return view.get("turn"), view.get("step"), [item["id"] for item in view.get("stack", ())]

    def _halt(self) -> str | None:
        view = self._game.recent_view()
        if choice := open_choice(view):
            return f"it stopped to ask: {question(choice, self._game.labels)}"
        return None if dict(view).get("winner") is None else "the game is over"

    def _count_a_move(self) -> None:
        self._moves += 1
        if self._moves > _MOST_MOVES:
            raise WrongResult(f"The game had not settled after {_MOST_MOVES} passes and answers.")
