"""A game as a test plays it: set-up, then only such moves as a player could make."""

from collections.abc import Mapping, Sequence
from typing import Any

from cardwright.driver.canonical import Action, Actions
from cardwright.driver.casting import Cast
from cardwright.driver.secrecy import Knowledge, first_difference
from cardwright.driver.staging import GameStager, Modes
from cardwright.driver.views import checked_id
from cardwright.driver.words import describe_action
from cardwright.engines.connection import Handle, Refusal
from cardwright.engines.faults import Refused, SetUpWrongly
from cardwright.engines.shapes import DICT

__tracebackhide__ = True


class Game(GameStager):
    """Where a card may be an id or a name, a name means a new copy, put in the hand first."""

    # Moves that must be accepted

    def play(
        self,
        card: int | str,
        target: int | None = None,
        position: int | None = None,
        modes: Modes = None,
    ) -> int:
        action = self.play_action(card, target, position, modes=modes)
        self.must(action)
        return checked_id(action["card"])

    def cast(self, card: int | str) -> Cast:
        return Cast(self, card)

    def end_turn(self) -> None:
        self.must(self.end_turn_action())

    def order_attack(self, attacker: int, target: int) -> None:
        self.must(self.attack_action(attacker, target))

    def use_power(self, target: int | None = None) -> None:
        self.must(self.use_power_action(target))

    def activate(self, card: int, target: int | None = None) -> None:
        self.must(self.activate_action(card, target))

    def choose(self, *cards: int | str) -> None:
        self.must(self.choose_action(*cards))

    def must(self, action: Action) -> None:
        if refusal := self._act(action):
            raise Refused(
                refusal.code,
                f"The engine refused a move that the test needs: "
                f"{describe_action(action, self.labels)}.\n"
                f"It said {refusal.code}: {refusal.message}",
            )

    # Moves that may be refused. Each gives the refusal's code, or None.

    def try_play(
        self,
        card: int | str,
        target: int | None = None,
        position: int | None = None,
        player: int | None = None,
        modes: Modes = None,
    ) -> str | None:
        return self.act(self.play_action(card, target, position, player, modes))

    def try_end_turn(self, player: int | None = None) -> str | None:
        return self.act(self.end_turn_action(player))

    def try_attack(self, attacker: int, target: int, player: int | None = None) -> str | None:
        return self.act(self.attack_action(attacker, target, player))

    def try_use_power(self, target: int | None = None, player: int | None = None) -> str | None:
        return self.act(self.use_power_action(target, player))

    def try_activate(
        self, card: int, target: int | None = None, player: int | None = None
    ) -> str | None:
        return self.act(self.activate_action(card, target, player))

    def try_choose(self, *cards: int | str, player: int | None = None) -> str | None:
        return self.act(self.choose_action(*cards, player=player))

    def act(self, action: Action) -> str | None:
        refusal = self._act(action)
        return refusal.code if refusal else None

    # Questions. Those down to `why_not` give what the move would: a refusal's code, or None.

    def can_play(
        self,
        card: int | str,
        target: int | None = None,
        position: int | None = None,
        player: int | None = None,
        modes: Modes = None,
    ) -> str | None:
        return self.why_not(self.play_action(card, target, position, player, modes))

    def can_attack(self, attacker: int, target: int, player: int | None = None) -> str | None:
        return self.why_not(self.attack_action(attacker, target, player))

    def can_use_power(self, target: int | None = None, player: int | None = None) -> str | None:
        return self.why_not(self.use_power_action(target, player))

    def can_activate(
        self, card: int, target: int | None = None, player: int | None = None
    ) -> str | None:
        return self.why_not(self.activate_action(card, target, player))

    def can_choose(self, *cards: int | str, player: int | None = None) -> str | None:
        return self.why_not(self.choose_action(*cards, player=player))

    def why_not(self, action: Action) -> str | None:
        self._use("why_not")
        self._note(action, "asking what would happen if ")
        refusal = self._engine.why_not(self._handle, action)
        return refusal.code if refusal else None

    def legal_actions(self) -> Actions:
        self._use("legal_actions")
        return self._mask.actions(self._engine.legal_actions(self._handle))

    def legal_targets(
        self, card: int | str, modes: Modes = None, kind: str | None = None
    ) -> list[int]:
        """What a card may be aimed at, in table order: by any action, or by one kind."""
        source = self._in_hand(card, self.to_act)
        wanted = [] if modes is None else self._modes(modes)
        table = [each for p in (0, 1) for each in (self.hero(p), *self.board(p))]
        targets = [
            action["target"]
            for action in self.legal_actions()
            if "target" in action
            and source in (action.get("card"), action.get("attacker"))
            and action.get("modes", []) == wanted
            and kind in (None, action["action"])
        ]
        return sorted(targets, key=lambda each: table.index(each) if each in table else len(table))

    # Other games

    def difference_for(self, player: int, other: "Game") -> str | None:
        """How this player could tell the two games apart, in words; None if they could not."""
        theirs = other._knowledge(player)
        return first_difference(self._knowledge(player), theirs)

    def copy(self) -> "Game":
        self._use("copy")
        return self._relative(self._engine.copy(self._handle), self._cleared)

    def rebuild(self, log: Sequence[Mapping[str, Any]] | None = None) -> "Game":
        """A game made from this one's full log, or from an earlier result of `full_log`."""
        self._use("rebuild")
        events, cleared = (self.full_log(), self._cleared) if log is None else (log, 0)
        return self._relative(self._engine.rebuild(self._library.handle, events), cleared)

    def save(self) -> dict[str, Any]:
        self._use("save")
        return dict(self._engine.call("save", self._handle).checked(DICT))

    def load(self, saved: object) -> "Game":
        """A game made from a result of `save`, with this one's library."""
        self._use("load")
        return self._relative(self._engine.make("load", self._library.handle, saved), 0)

    def suggest_action(self) -> Action:
        self._use("suggest_action")
        return self._mask.action(self._engine.call("suggest_action", self._handle))

    def _knowledge(self, player: int) -> Knowledge:
        view, log = self._ask_for("view_for", player), self._ask_for("log_for", player)
        # Masked only to have their shapes checked.
        self._fogged.view(view, "view_for")
        self._fogged.log(log, "log_for")
        actions = [action for action in self.legal_actions() if action["player"] == player]
        return Knowledge(view, log, actions)

    def _relative(self, handle: Handle, cleared: int) -> "Game":
        game = Game(self._library, handle)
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
