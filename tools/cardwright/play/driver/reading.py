"""The half of a game that only looks."""

from collections.abc import Iterable, Sequence
from typing import Any

from cardwright.engines.connection import Handle
from cardwright.engines.faults import WrongResult
from cardwright.play.driver.context import LoadedCards
from cardwright.play.events import Event
from cardwright.play.explanations import read_explanations
from cardwright.play.ids import Id
from cardwright.play.masking import FoggedMask, Mask, RememberingMask
from cardwright.play.views import (
    Located,
    View,
    checked_player,
    labels_in,
    locate,
    open_choice,
    seat,
)

__tracebackhide__ = True


class GameReader:
    def __init__(self, library: LoadedCards, handle: Handle) -> None:
        # Id -> "Chillwind Yeti #3", for every card seen so far.
        self.labels: dict[int, str] = {}
        # Every move tried so far, in words.
        self.moves: list[str] = []
        # The last action in words, and the view from just before it.
        self.last_action: tuple[str, View] | None = None
        self._library = library
        self._context = library.context
        self._engine = library.context.engine
        self._mask = Mask(library.context.level, self.labels)
        self._remembering = RememberingMask(library.context.level, self.labels)
        self._fogged = FoggedMask(library.context.level, self.labels)
        self._definition = library.context.level.game
        self._handle = handle
        # The kinds of event that the test last asked for. Empty for all of them.
        self.kinds_read: Sequence[str] = ()
        self._cleared = 0
        self._seen: tuple[int, dict[str, Any]] | None = None
        self._use("new_game")

    def __repr__(self) -> str:
        return "game"

    @property
    def library(self) -> LoadedCards:
        return self._library

    @property
    def handle(self) -> Handle:
        return self._handle

    def view(self) -> dict[str, Any]:
        """Asks the engine afresh."""
        return self._view_through(self._mask)

    def recent_view(self) -> dict[str, Any]:
        """The view, kept until the next call that might change any game. Do not edit it."""
        self._use("view")
        if self._seen is None or self._seen[0] != self._engine.changes:
            self._seen = self._engine.changes, self._view_through(self._remembering)
        return self._seen[1]

    def full_log(self) -> list[dict[str, Any]]:
        """Every event since the game began, private ones too, just as the engine gave them."""
        self._use("log")
        return self._engine.log(self._handle)

    def log(self, *kinds: type[Event] | str) -> list[Event]:
        """The public events since `clear_log`: all of them, or those of the given kinds."""
        return self._since_cleared(self._public_log(), kinds)

    def view_for(self, player: int) -> dict[str, Any]:
        """The view as one player may see it, with None for each hidden card."""
        return self._fogged.view(self._ask_for("view_for", player), "view_for")

    def log_for(self, player: int, *kinds: type[Event] | str) -> list[Event]:
        """Like `log`, as one player may see it."""
        events = self._fogged.log(self._ask_for("log_for", player), "log_for")
        return self._since_cleared(events, kinds)

    def clear_log(self) -> None:
        """Makes `log` start from here. The engine's own log is untouched."""
        self._cleared = len(self._public_log())

    def card(self, card: int) -> dict[str, Any]:
        return self._find(card, self.view()).card

    def name(self, card: int) -> str:
        found = self._find(card, self.recent_view())
        if "name" in (getattr(found.card, "owed", None) or ()):
            return str(found.card["name"])  # Raises what the engine still owes.
        return found.name

    def names(self, cards: Iterable[int]) -> list[str]:
        return [self.name(card) for card in cards]

    def cost(self, card: int) -> int:
        return int(self._stat(card, "cost"))

    def keywords(self, card: int) -> list[str]:
        return list(self._stat(card, "keywords"))

    def explain(self, card: int, stat: str) -> dict[str, Any] | None:
        """What the optional call `explain` says of one stat; None if nothing contributes to it."""
        self.recent_view()  # It gives the sources their names.
        for entry in read_explanations(self._engine.call("explain", self._handle)):
            if (entry["id"], entry["stat"]) == (card, stat) and entry["contributions"]:
                steps = [
                    {"source": Id.of(each["source"], self.labels)}
                    | {key: each[key] for key in ("operation", "amount", "value")}
                    for each in entry["contributions"]
                ]
                return {"printed": entry["printed"], "contributions": steps}
        return None

    def zone_of(self, card: int) -> str | None:
        """The key of the view that holds it, such as "board" or "hero"; None if none does."""
        found = locate(self.recent_view(), card)
        return found.zone if found else None

    def controller(self, card: int) -> int:
        return self._find(card, self.recent_view()).player

    def hand(self, player: int) -> list[int]:
        return self._ids(player, "hand")

    def board(self, player: int) -> list[int]:
        return self._ids(player, "board")

    def deck(self, player: int) -> list[int]:
        return self._ids(player, "deck")

    def graveyard(self, player: int) -> list[int]:
        return self._ids(player, "graveyard")

    @property
    def turn(self) -> int:
        return int(self.recent_view()["turn"])

    @property
    def current(self) -> int:
        return int(self.recent_view()["current"])

    @property
    def choice(self) -> dict[str, Any] | None:
        """The open choice: its `player`, `options`, `min` and `max`."""
        choice: dict[str, Any] | None = self.recent_view()["choice"]
        return choice

    @property
    def options(self) -> list[int]:
        """What the open choice offers; nothing if none is open."""
        return [option["id"] for option in self.choice["options"]] if self.choice else []

    @property
    def to_act(self) -> int | None:
        """Whose move it is. In a game whose view says so itself, None once the game is over."""
        view = self.recent_view()
        if "to_act" in self._mask.contract.view.get("game", ()):
            player: int | None = view["to_act"]
            return player
        choice = open_choice(view)
        return int(choice["player"]) if choice else self.current

    @property
    def winner(self) -> int | str | None:
        winner: int | str | None = self.recent_view()["winner"]
        return winner

    def stat_in(self, view: View, card: int, key: str) -> Any:
        """One of a card's numbers, as of some view of this game."""
        found = self._find(card, view)
        zone = self._definition.zones.get(found.zone) or self._definition.shared.get(found.zone)
        if zone is None or not zone.has_stats or (zone.only and key not in zone.only):
            raise self._misplaced(found, key)
        return found.card[key]

    def _misplaced(self, found: Located, key: str) -> WrongResult:
        places = {"player": "a player"} | {z: f"on the {z}" for z in self._definition.shared}
        place = places.get(found.zone, f"in player {found.player}'s {found.zone}")
        return WrongResult(
            f"The test wants the {key} of {self.labels[found.card['id']]}, but it is {place}."
        )

    def _ask_for(self, call: str, player: int) -> Any:
        self._use(call)
        return self._engine.call(call, self._handle, self._checked_player(player)).value

    def _checked_player(self, player: int) -> int:
        # Placing needs no view, so only a doubtful player costs one.
        is_plain = player in (0, 1) or self._definition.most_seats == 2
        return checked_player(player, 2 if is_plain else len(self.recent_view()["players"]))

    def _since_cleared(
        self, events: list[Event], kinds: Iterable[type[Event] | str]
    ) -> list[Event]:
        wanted = [kind if isinstance(kind, str) else kind.kind for kind in kinds]
        self.kinds_read = wanted
        for kind in wanted:
            if kind not in self._mask.contract.events:
                raise self._context.too_early(f"the public event {kind}")
        return [event for event in events[self._cleared :] if not wanted or event.kind in wanted]

    def _view_through(self, mask: Mask) -> dict[str, Any]:
        self._use("view")
        view = mask.view(self._engine.view(self._handle))
        before = self._seen[1]["players"] if self._seen else [{}] * len(view["players"])
        changed = [
            {key: held for key, held in side.items() if held is not dict.get(earlier, key)}
            for side, earlier in zip(view["players"], before, strict=False)
        ]
        self.labels |= labels_in(view | {"players": changed})
        return view

    def _use(self, call: str) -> None:
        if call not in self._mask.contract.calls:
            raise self._context.too_early(f"the call `{call}`")
        self._context.last_game = self

    def _public_log(self) -> list[Event]:
        return self._mask.log(self.full_log())

    def _seat(self, player: int) -> dict[str, Any]:
        return seat(self.recent_view(), player)

    def _ids(self, player: int, zone: str) -> list[int]:
        return [card["id"] for card in self._seat(player)[zone]]

    def _stat(self, card: int, key: str) -> Any:
        return self.stat_in(self.recent_view(), card, key)

    def _find(self, card: int, view: View) -> Located:
        found = locate(view, card)
        if found is None:
            name = self.labels.get(card, f"the card with id {card}")
            raise WrongResult(f"The test looks for {name}, but it is nowhere in the view.")
        return found


class CombatReader(GameReader):
    """For the games that have mana, Attack and Health."""

    def attack(self, card: int) -> Any:
        return self._stat(card, "attack")

    def health(self, card: int) -> Any:
        return self._stat(card, "health")

    def max_health(self, card: int) -> Any:
        return self._stat(card, "max_health")

    def stats(self, card: int) -> tuple[Any, Any]:
        return self.attack(card), self.health(card)

    def mana(self, player: int) -> int:
        return int(self._seat(player)["mana"])

    def crystals(self, player: int) -> int:
        return int(self._seat(player)["crystals"])


class StepReader(GameReader):
    """For the games whose turns have steps, and whose players have ids."""

    def player(self, player: int) -> int:
        """A player's id, which is what an attack or a spell is aimed at."""
        found: int = self._seat(player)["id"]
        return found

    @property
    def step(self) -> str:
        return str(self.recent_view()["step"])

    @property
    def asking(self) -> str | None:
        """What the open choice is about."""
        return str(self.choice["about"]) if self.choice else None
