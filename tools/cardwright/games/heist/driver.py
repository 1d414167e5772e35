"""A heist game as a test plays it."""

from collections.abc import Sequence
from typing import Any, cast

from cardwright.course.templates import log_messages
from cardwright.engines.connection import Handle, Refusal
from cardwright.engines.faults import SetUpWrongly
from cardwright.engines.reply_shapes import TEXT
from cardwright.games.heist.legal_setups import faults_in_placement, faults_in_seats, judged
from cardwright.games.heist.reader import HeistReader
from cardwright.play.actions import Action
from cardwright.play.driver.casting import Cast, Outcome
from cardwright.play.driver.context import LoadedCards
from cardwright.play.driver.game import TurnGame, asked, tried
from cardwright.play.views import checked_id, everything_in
from cardwright.support.json_values import JsonLike

__tracebackhide__ = True


class HeistOutcome(Outcome):
    def credits_delta(self, player: int) -> int:
        return self._player_delta(player, "credits")

    def reputation_delta(self, player: int) -> int:
        return self._player_delta(player, "reputation")


class HeistGame(TurnGame, HeistReader):
    # The players of whose decks the test has said nothing.
    _deckless: Sequence[int] = ()

    @classmethod
    def start(
        cls, library: LoadedCards, seats: Sequence[JsonLike], chance: JsonLike, mulligan: bool
    ) -> "HeistGame":
        stated = [{"deck": [], **given} for given in seats]
        full = [cls._seated(library, given) for given in stated]
        with judged(faults_in_seats(full, library.file_of)):
            game = cast(HeistGame, super().start(library, stated, chance, mulligan))
        game._deckless = [player for player, given in enumerate(seats) if "deck" not in given]
        return game

    # Set-up

    def summon(self, player: int, name: str, *, spent: bool | None = None) -> int:
        return self.place(player, name, "board", spent=spent)

    def add_leader(
        self, player: int, name: str, *, face_up: bool | None = None, spent: bool | None = None
    ) -> int:
        if face_up is None:
            raise SetUpWrongly(f"Say which way up {name} lies: `face_up=True` or `face_up=False`.")
        return self.place(player, name, "leaders" if face_up else "face_down", spent=spent)

    def equip(self, player: int, name: str, *, host: int | None) -> int:
        return self.place(player, name, "gear", host=host)

    def bury(self, player: int, name: str) -> int:
        return self.place(player, name, "graveyard")

    def place(
        self,
        player: int,
        name: str,
        zone: str,
        spent: bool | None = None,
        host: int | None = None,
        **details: Any,
    ) -> int:
        if spent is None and zone in ("board", "leaders"):
            raise SetUpWrongly(f"Say whether {name} is ready: `spent=False` or `spent=True`.")
        host = None if host is None else checked_id(host)
        return super().place(player, name, zone, spent=bool(spent), host=host, **details)

    # Actions as JSON

    def play_action(
        self,
        card: int | str,
        target: int | None = None,
        player: int | None = None,
        modes: Sequence[int] | None = None,
    ) -> Action:
        if modes is not None:
            raise self._context.too_early("modes")
        return self._card_action("play", card, target, player)

    def call_action(self, leader: int, player: int | None = None) -> Action:
        return self._card_action("call", leader, None, player)

    def deploy_action(self, leader: int, player: int | None = None) -> Action:
        return self._card_action("deploy", leader, None, player)

    def block_action(self, blocker: int, player: int | None = None) -> Action:
        return self._action("block", player) | {"blocker": checked_id(blocker)}

    def pass_action(self, player: int | None = None) -> Action:
        return self._action("pass", player)

    # Moves

    def play(self, card: int | str, target: int | None = None) -> int:
        self.must(action := self.play_action(card, target))
        return checked_id(action["card"])

    def cast(self, card: int | str) -> Cast:
        return Cast(self, self.play_action, card, HeistOutcome)

    def call(self, leader: int) -> None:
        self.must(self.call_action(leader))

    def deploy(self, leader: int) -> None:
        self.must(self.deploy_action(leader))

    def block(self, blocker: int) -> None:
        self.must(self.block_action(blocker))

    def stop_defending(self) -> None:
        self.must(self.pass_action())

    def attack_unopposed(self, attacker: int, target: int) -> None:
        self.order_attack(attacker, target)
        self.stop_defending()

    try_play, can_play = tried(play_action), asked(play_action)
    try_call, can_call = tried(call_action), asked(call_action)
    try_deploy, can_deploy = tried(deploy_action), asked(deploy_action)
    try_block, can_block = tried(block_action), asked(block_action)
    try_pass, can_pass = tried(pass_action), asked(pass_action)

    # Questions

    def legal_targets(self, card: int | str, kind: str | None = None) -> list[int]:
        """What a card may be aimed at, in table order: by any action, or by one kind."""
        source = checked_id(self.play_action(card)["card"])
        table = [found.card["id"] for found in everything_in(self.recent_view())]
        return self._targets_of(source, lambda action: kind in (None, action["action"]), table)

    def action_log(self, player: int, messages: JsonLike | None = None) -> list[dict[str, str]]:
        self._use("action_log")
        messages = log_messages(self._context.level) if messages is None else messages
        lines = self._engine.call(
            "action_log", self._handle, self._checked_player(player), messages
        )
        return [{k: line.key(k).checked(TEXT) for k in ("key", "text")} for line in lines.items()]

    def story(self, player: int, messages: JsonLike | None = None) -> list[str]:
        return [line["text"] for line in self.action_log(player, messages)]

    def _send_placement(self, placement: dict[str, Any]) -> int | None:
        with judged(faults_in_placement(placement, self.recent_view(), self._library.file_of)):
            return super()._send_placement(placement)

    def _act(self, action: Action) -> Refusal | None:
        refusal = super()._act(action)
        is_new_turn = refusal is None and action.get("action") == "end_turn"
        if is_new_turn and (rival := 1 - action["player"]) in self._deckless:
            raise SetUpWrongly(
                f"Player {rival} draws as their turn starts, and the set-up does not say what is "
                'in their deck. Give them a "deck", or an empty one if the game is meant to end.'
            )
        return refusal

    def _relative(self, handle: Handle, cleared: int) -> "HeistGame":
        game = super()._relative(handle, cleared)
        game._deckless = self._deckless
        return game


DRIVER = HeistGame
