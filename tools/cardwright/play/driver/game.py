"""A game as a test plays it: set-up, then only such moves as a player could make."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar

from cardwright.engines.connection import Handle, Refusal
from cardwright.engines.faults import Refused, SetUpWrongly
from cardwright.engines.reply_shapes import DICT, is_integer
from cardwright.play.actions import Action, Actions
from cardwright.play.driver.context import LoadedCards
from cardwright.play.driver.secrecy import Knowledge, tell_apart
from cardwright.play.driver.staging import GameStager
from cardwright.play.words import describe_action
from cardwright.support.json_values import JsonLike, strings_in

__tracebackhide__ = True

_Game = TypeVar("_Game", bound="Game")
_Keys = ParamSpec("_Keys")
# A method that writes an action, and one with the same parameters that gives a refusal's code.
_Writer = Callable[Concatenate[Any, _Keys], Action]
_Move = Callable[Concatenate[Any, _Keys], str | None]


def tried(write: _Writer[_Keys]) -> _Move[_Keys]:
    """The `try_` form of a move: it is made, and may be refused."""

    def attempt(game: "Game", /, *args: _Keys.args, **keys: _Keys.kwargs) -> str | None:
        return game.act(write(game, *args, **keys))

    return attempt


def asked(write: _Writer[_Keys]) -> _Move[_Keys]:
    """The `can_` form of a move: what trying it would give."""

    def ask(game: "Game", /, *args: _Keys.args, **keys: _Keys.kwargs) -> str | None:
        return game.why_not(write(game, *args, **keys))

    return ask


class Game(GameStager):
    """Where a card may be an id or a name, a name means a new copy, put in the hand first."""

    @classmethod
    def start(
        cls, library: LoadedCards, seats: Sequence[JsonLike], chance: JsonLike, mulligan: bool
    ) -> "Game":
        """`seats` are as the test gave them, and `chance` is the seed and the rolls."""
        if mulligan:
            raise SetUpWrongly(f"There is no mulligan in {library.context.level.game.title}.")
        full = [cls._seated(library, given) for given in seats]
        with library.naming(strings_in(full)):
            handle = library.context.engine.new_game(library.handle, {**chance, "players": full})
        return cls(library, handle)

    @classmethod
    def _seated(cls, library: LoadedCards, given: JsonLike) -> dict[str, Any]:
        seat = library.context.level.game.default_seat | {"deck": library.default_deck()}
        for key, value in given.items():
            if key not in seat:
                raise SetUpWrongly(f"A seat has no key {key!r}, only {', '.join(seat)}.")
            if isinstance(seat[key], list) and not isinstance(value, list | tuple):
                raise SetUpWrongly(f"A {key} is a list: write [{value!r}].")
        return seat | dict(given)

    # Moves that must be accepted

    def order_attack(self, attacker: int, target: int) -> None:
        self.must(self.attack_action(attacker, target))

    def choose(self, *cards: int | str) -> None:
        self.must(self.choose_action(*cards))

    def must(self, action: Action) -> None:
        if refusal := self._act(action):
            raise Refused(
                refusal.code,
                f"The engine refused a move that the test needs: "
                f"{describe_action(action, self.labels)}.\n"
                f"It said {refusal.code}: {refusal.message}",
                str(action.get("action")),
            )

    # Moves that may be refused. Each gives the refusal's code, or None.

    try_attack = tried(GameStager.attack_action)
    try_choose = tried(GameStager.choose_action)

    def act(self, action: Action) -> str | None:
        refusal = self._act(action)
        return refusal.code if refusal else None

    # Questions. Those down to `why_not` give what the move would: a refusal's code, or None.

    can_attack = asked(GameStager.attack_action)
    can_choose = asked(GameStager.choose_action)

    def why_not(self, action: Action) -> str | None:
        self._use("why_not")
        self._note(action, "asking what would happen if ")
        refusal = self._engine.why_not(self._handle, action)
        return refusal.code if refusal else None

    def legal_actions(self) -> Actions:
        self._use("legal_actions")
        return self._mask.actions(self._engine.legal_actions(self._handle), self._handle.card_keys)

    # Other games

    def difference_for(self, player: int, other: "Game") -> str | None:
        """How this player could tell the two games apart, in words; None if they could not."""
        theirs = other._knowledge(player)
        return tell_apart(self._knowledge(player), theirs)

    def copy(self: _Game) -> _Game:
        self._use("copy")
        return self._relative(self._engine.copy(self._handle), self._cleared)

    def rebuild(self: _Game, log: Sequence[Mapping[str, Any]] | None = None) -> _Game:
        """A game made from this one's full log, or from an earlier result of `full_log`."""
        self._use("rebuild")
        events, cleared = (self.full_log(), self._cleared) if log is None else (log, 0)
        return self._relative(self._engine.rebuild(self._library.handle, events), cleared)

    def save(self) -> dict[str, Any]:
        self._use("save")
        return dict(self._engine.call("save", self._handle).checked(DICT))

    def load(self: _Game, saved: object) -> _Game:
        """A game made from a result of `save`, with this one's library."""
        self._use("load")
        return self._relative(self._engine.make("load", self._library.handle, saved), 0)

    def _knowledge(self, player: int) -> Knowledge:
        view, log = self._ask_for("view_for", player), self._ask_for("log_for", player)
        # Masked only to have their shapes checked.
        self._fogged.view(view, "view_for")
        self._fogged.log(log, "log_for")
        actions = [action for action in self.legal_actions() if action["player"] == player]
        return Knowledge(view, log, actions)

    def _targets_of(
        self, source: int, fits: Callable[[Action], bool], table: list[int]
    ) -> list[int]:
        targets = [
            action["target"]
            for action in self.legal_actions()
            if "target" in action
            and source in (action.get("card"), action.get("attacker"))
            and fits(action)
        ]
        return sorted(targets, key=lambda each: table.index(each) if each in table else len(table))

    def _relative(self: _Game, handle: Handle, cleared: int) -> _Game:
        game = type(self)(self._library, handle)
        game.labels.update(self.labels)
        game._cleared = cleared
        return game

    def _act(self, action: Action) -> Refusal | None:
        self._use("act")
        self._note(action)
        self.moves.append(describe_action(action, self.labels))
        return self._engine.act(self._handle, action)

    def _note(self, action: Action, prefix: str = "") -> None:
        if not isinstance(action, dict):
            raise SetUpWrongly(f"An action is a dict, such as `play_action` gives, not {action!r}.")
        before = self.recent_view()
        self.last_action = prefix + describe_action(action, self.labels), before


class TurnGame(Game):
    """The moves of the games in which a player uses abilities, and ends their own turn."""

    def end_turn_action(self, player: int | None = None) -> Action:
        return self._action("end_turn", player)

    def activate_action(
        self,
        card: int,
        target: int | None = None,
        player: int | None = None,
        ability: int | None = None,
    ) -> Action:
        """`ability` is an index, for a card that has several."""
        action = self._card_action("activate", card, target, player)
        if ability is None:
            return action
        if "ability" not in self._context.level.game.actions["activate"].optional:
            raise SetUpWrongly("No card of this game has several abilities: leave `ability` out.")
        if not is_integer(ability):
            raise SetUpWrongly(f"`ability` is an index from 0, not {ability!r}.")
        return action | {"ability": ability}

    def end_turn(self) -> None:
        self.must(self.end_turn_action())

    def activate(self, card: int, target: int | None = None, ability: int | None = None) -> None:
        self.must(self.activate_action(card, target, ability=ability))

    try_activate, can_activate = tried(activate_action), asked(activate_action)
    try_end_turn, can_end_turn = tried(end_turn_action), asked(end_turn_action)
