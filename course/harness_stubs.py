"""The harness calls that a new workspace lacks. The lessons give out each when it is needed."""

from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]
Library: TypeAlias = Any
Game: TypeAlias = Any


def new_game(library: Library, setup: Json) -> Game:
    """Start a game. One library serves many games.

    `setup` is {"seed", "rolls", "players"}. Module 01 ignores it.
    """
    raise NotImplementedError("module 01 needs it")


def place(game: Game, placement: Json) -> int | None:
    """Put a new copy of a card in a hand or on a board, for free, and give its id.

    `placement` is {"name", "player", "zone", "position", "damage"}. Raises EngineError with the
    code UnknownCard.
    """
    raise NotImplementedError("module 01 needs it")


def view(game: Game) -> Json:
    """Describe the game as it stands: at first {"players": [{"hand", "board"}, ...]}."""
    raise NotImplementedError("module 01 needs it")


def log(game: Game) -> list[Json]:
    """Give every event since the game began, oldest first, each as {"event": KIND, ...}."""
    raise NotImplementedError("module 02 needs it")


def rebuild(library: Library, events: list[Json]) -> Game:
    """Make a game from an earlier result of `log` alone."""
    raise NotImplementedError("module 02 needs it")


def copy(game: Game) -> Game:
    """Make a game that goes on as this one would. Nothing done to one shows in the other."""
    raise NotImplementedError("module 02 needs it")


def act(game: Game, action: Json) -> Json | None:
    """Carry out an action and all that follows from it, and give None.

    For an illegal action, change nothing and give a refusal: {"code", "message"}.
    """
    raise NotImplementedError("module 03 needs it")


def why_not(game: Game, action: Json) -> Json | None:
    """Give what `act` would give, without acting."""
    raise NotImplementedError("module 03 needs it")


def legal_actions(game: Game) -> list[Json]:
    """Give every action that `act` would accept now, once each and in any order."""
    raise NotImplementedError("module 03 needs it")


def explain(game: Game) -> list[Json]:
    """Give {"id", "stat", "printed", "contributions"} for each stat that something has changed."""
    raise NotImplementedError("only module 08's optional stage needs it")


def view_for(game: Game, player: int) -> Json:
    """Give the view, with None in place of each card that this player may not see."""
    raise NotImplementedError("module 18 needs it")


def log_for(game: Game, player: int) -> list[Json]:
    """Give the public events alone, with "id" None where this player may not know the card."""
    raise NotImplementedError("module 18 needs it")


def render_text(library: Library, name: str, templates: Json) -> str:
    """Give a card's rules text, made from its file by these templates."""
    raise NotImplementedError("module 20 needs it")


def save(game: Game) -> Json:
    """Give {"format": 1, "cards", "game", "checksum"}."""
    raise NotImplementedError("module 21 needs it")


def load(library: Library, saved: object) -> Game:
    """Make a game from a result of `save`. Raises NewerSave, DamagedSave or CardsChanged."""
    raise NotImplementedError("module 21 needs it")


def hash_chain(events: list[Json]) -> list[str]:
    """Give one hash for each event, which vouches for it and for all before it."""
    raise NotImplementedError("module 21 needs it")


def suggest_action(game: Game) -> Json | None:
    """Give your bot's move for the player who is to act, or None if the game is over."""
    raise NotImplementedError("module 21 needs it")


def action_log(game: Game, player: int, messages: Json) -> list[Json]:
    """Give the story of a heist game as this player knows it: a {"key", "text"} for each line."""
    raise NotImplementedError("module 24 needs it")
