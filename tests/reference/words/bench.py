"""A rich position, and the moves that show what a card does there. Each game has one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module

PROBE = "Probe"


def each(**tests):
    return {"each": tests}


def when(on, *effects, **keys):
    return {"on": on, "effects": list(effects), **keys}


@dataclass
class Host:
    """A card to hold some effects, where it starts, and the moves that make them run."""

    card: Callable
    zone: str = "hand"
    player: int = 0
    moves: tuple = (PROBE,)
    # Effects that give the card something to lose or to be asked about.
    first: tuple = ()


@dataclass
class Bench:
    harness: object
    ids: dict = field(default_factory=dict)
    probe: int | None = None
    # Those whose subjects are of the same kinds as another pattern's.
    alike_patterns = ()

    @property
    def error(self):
        return import_module("engine.errors").EngineError

    def load(self, probes):
        cards = [self.marker | each for each in (*self.cards, *probes)]
        library = self.harness.load_cards(cards, {"x-game": self.level.game.name})
        players = [self.seat(player) for player in (0, 1)]
        self.start = self.harness.new_game(library, {"seed": 1, "rolls": [], "players": players})
        for player in (0, 1):
            for zone, names in self.position.items():
                for name in names:
                    self.ids[name, zone, player] = self.place(self.start, name, zone, player)
        for move in self.opening:
            self.move(self.start, move)

    def place(self, game, name, zone, player):
        host = self.ids.get(("Brute", "board", player)) if zone == "gear" else None
        state = {"position": None, "damage": 0, "tapped": False, "spent": False, "host": host}
        return self.harness.place(game, {"name": name, "zone": zone, "player": player, **state})

    def run(self, name, host, closing=None, longest=2000):
        """The game after the host's moves and the closing ones, and the view after each."""
        game, views = self.harness.copy(self.start), []
        self.harness.limit(game, len(game.log) + longest, 10**6)
        self.probe = self.place(game, name, host.zone, host.player)
        for moves in (host.moves, self.closing if closing is None else closing):
            try:
                for move in moves:
                    self.move(game, move)
            except self.error as error:
                return game, [*views, error.code]
            views += [self.harness.view(game), self.harness.legal_actions(game)]
        return game, views

    def move(self, game, move):
        """A card's name plays a new copy of it, at its first target. Choices take all they can."""
        if game.state.winner is not None:
            return
        player = self.acting(game)
        if isinstance(move, str):
            card = self.probe if move == PROBE else self.place(game, move, "hand", player)
            move = {"action": self.plays, "card": card}
        ids = self.ids | {PROBE: self.probe}
        action = {"player": player} | {key: ids.get(x, x) for key, x in move.items()}
        refusal = self.harness.act(game, action)
        if refusal and refusal["code"] in ("TargetRequired", "BadMode"):
            legal = (a for a in self.harness.legal_actions(game) if action.items() <= a.items())
            self.harness.act(game, next(legal, action))
        while game.state.winner is None and game.state.choice:
            choice = game.state.choice
            answer = {"action": "choose", "cards": list(choice.options[: choice.most])}
            assert self.harness.act(game, answer | {"player": choice.player}) is None

    def acting(self, game):
        return game.state.current
