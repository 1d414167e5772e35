"""A game as a test plays it: set-up, then only such moves as a player could make."""

from collections.abc import Mapping, Sequence
from typing import Any

from cardwright.driver.canonical import Action, Actions
from cardwright.driver.casting import Cast
from cardwright.driver.ids import Id, label
from cardwright.driver.reading import GameReader
from cardwright.driver.views import checked_id, checked_player
from cardwright.driver.words import describe_action
from cardwright.engines.connection import Handle, Refusal
from cardwright.engines.faults import Refused, SetUpWrongly, WrongResult
from cardwright.engines.shapes import ID, Part

__tracebackhide__ = True

_FIRST_MODULE_WITH_FULL_ZONES = 2


class Game(GameReader):
    """Where a card may be an id or a name, a name means a new copy, put in the hand first."""

    # Set-up

    def summon(
        self, player: int, name: str, position: int | None = None, damage: int = 0
    ) -> int | None:
        return self._place(player, name, "board", position, damage)

    def give(self, player: int, name: str) -> int | None:
        return self._place(player, name, "hand", None, 0)

    # Moves that must be accepted

    def play(self, card: int | str, target: int | None = None, position: int | None = None) -> int:
        action = self.play_action(card, target, position)
        self.must(action)
        return checked_id(action["card"])

    def cast(self, card: int | str) -> Cast:
        return Cast(self, card)

    def end_turn(self) -> None:
        self.must(self.end_turn_action())

    def order_attack(self, attacker: int, target: int) -> None:
        self.must(self.attack_action(attacker, target))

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
    ) -> str | None:
        return self.act(self.play_action(card, target, position, player))

    def try_end_turn(self, player: int | None = None) -> str | None:
        return self.act(self.end_turn_action(player))

    def try_attack(self, attacker: int, target: int, player: int | None = None) -> str | None:
        return self.act(self.attack_action(attacker, target, player))

    def act(self, action: Action) -> str | None:
        refusal = self._act(action)
        return refusal.code if refusal else None

    # Questions. The first three give what the move would: a refusal's code, or None.

    def can_play(
        self,
        card: int | str,
        target: int | None = None,
        position: int | None = None,
        player: int | None = None,
    ) -> str | None:
        return self.why_not(self.play_action(card, target, position, player))

    def can_attack(self, attacker: int, target: int, player: int | None = None) -> str | None:
        return self.why_not(self.attack_action(attacker, target, player))

    def why_not(self, action: Action) -> str | None:
        self._use("why_not")
        self._note(action, "asking what would happen if ")
        refusal = self._engine.why_not(self._handle, action)
        return refusal.code if refusal else None

    def legal_actions(self) -> Actions:
        self._use("legal_actions")
        return self._mask.actions(self._engine.legal_actions(self._handle))

    def legal_targets(self, card: int | str) -> list[int]:
        """What a card may be played on, or a minion may attack, in table order."""
        source = self._in_hand(card, self.current)
        table = [each for p in (0, 1) for each in (self.hero(p), *self.board(p))]
        targets = [
            action["target"]
            for action in self.legal_actions()
            if "target" in action and source in (action.get("card"), action.get("attacker"))
        ]
        return sorted(targets, key=lambda each: table.index(each) if each in table else len(table))

    # Actions as JSON, by the current player unless another is named

    def play_action(
        self,
        card: int | str,
        target: int | None = None,
        position: int | None = None,
        player: int | None = None,
    ) -> Action:
        action = self._action("play", player)
        action["card"] = self._in_hand(card, action["player"])
        if target is not None:
            action["target"] = checked_id(target)
        if position is not None:
            action["position"] = position
        return action

    def end_turn_action(self, player: int | None = None) -> Action:
        return self._action("end_turn", player)

    def attack_action(self, attacker: int, target: int, player: int | None = None) -> Action:
        ids = {"attacker": checked_id(attacker), "target": checked_id(target)}
        return self._action("attack", player) | ids

    # Other games

    def copy(self) -> "Game":
        self._use("copy")
        return self._relative(self._engine.copy(self._handle), self._cleared)

    def rebuild(self, log: Sequence[Mapping[str, Any]] | None = None) -> "Game":
        """A game made from this one's full log, or from an earlier result of `full_log`."""
        self._use("rebuild")
        events, cleared = (self.full_log(), self._cleared) if log is None else (log, 0)
        return self._relative(self._engine.rebuild(self._library.handle, events), cleared)

    def _relative(self, handle: Handle, cleared: int) -> "Game":
        game = Game(self._library, handle)
        game.labels.update(self.labels)
        game._cleared = cleared
        return game

    def _place(
        self, player: int, name: str, zone: str, position: int | None, damage: int
    ) -> int | None:
        self._use("place")
        placement = {
            "name": name,
            "player": checked_player(player),
            "zone": zone,
            "position": position,
            "damage": damage,
        }
        with self._library.naming([name]):
            card = self._engine.place(self._handle, placement)
        if self._session.module < _FIRST_MODULE_WITH_FULL_ZONES:
            Part(card, "place").checked(ID)
        self.last_action = None  # The board from before it no longer explains this one.
        if card is None:
            return None
        self.labels[card] = label(name, card)
        return Id.of(card, self.labels)

    def _in_hand(self, card: int | str, player: int) -> int:
        if not isinstance(card, str):
            return checked_id(card)
        given = self.give(player, card)
        if given is None:
            raise WrongResult(f"The test gives player {player} {card}, but `place` found no room.")
        return given

    def _action(self, kind: str, player: int | None) -> Action:
        if kind not in self._mask.contract.actions:
            raise self._session.too_early(f"the action {kind!r}")
        return {"action": kind, "player": self.current if player is None else player}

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
