"""The harness contract, as a thin layer over the engine."""

from engine.kernel import commands, saves, text
from engine.kernel.cards import Json, Library, check_files
from engine.kernel.game import Game
from engine.tavern import bot, fog, seen, setup
from engine.tavern.cards import read_cards
from engine.tavern.rules import TAVERN


def load_cards(cards: list[Json], schema: Json) -> Library:
    check_files(cards, schema)
    return Library(read_cards(cards))


def list_cards(library: Library) -> list[Json]:
    return [seen.printed_card(card) for card in library]


def new_game(library: Library, settings: Json) -> Game:
    return setup.new_game(library, settings)


def place(game: Game, placement: Json) -> int | None:
    return setup.place(game, placement)


def view(game: Game) -> Json:
    return seen.view(game)


def log(game: Game) -> list[Json]:  # module 02
    return [event.to_json() for event in game.log]


def rebuild(library: Library, events: list[Json]) -> Game:  # module 02
    return Game.rebuild(TAVERN, library, events)


def copy(game: Game) -> Game:  # module 02
    return game.copy()


def act(game: Game, action: Json) -> Json | None:  # module 03
    refusal = commands.act(game, action)
    return refusal._asdict() if refusal else None


def why_not(game: Game, action: Json) -> Json | None:  # module 03
    refusal = commands.why_not(game, action)
    return refusal._asdict() if refusal else None


def legal_actions(game: Game) -> list[Json]:  # module 03
    return commands.legal_actions(game)


def view_for(game: Game, player: int) -> Json:  # module 18
    return fog.view_for(game, player)


def log_for(game: Game, player: int) -> list[Json]:  # module 18
    return fog.log_for(game, player)


def render_text(library: Library, name: str, templates: Json) -> str:  # module 20
    return text.render(library[name].file, templates)


def save(game: Game) -> Json:  # module 21
    return saves.save(game)


def load(library: Library, saved: object) -> Game:  # module 21
    return saves.load(TAVERN, library, saved)


def hash_chain(events: list[Json]) -> list[str]:  # module 21
    return saves.hash_chain(events)


def suggest_action(game: Game) -> Json | None:  # module 21
    return bot.suggest_action(game)
