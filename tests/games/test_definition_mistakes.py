"""Each mistake in the starter's definition is told with its file, line, cause and fix."""

import codecs

import pytest

from cardwright.course.registry import course_games
from cardwright.course.schema import whole_schema
from cardwright.documents.own_game.reading import read_own_game
from cardwright.documents.problems import BadFiles
from cardwright.documents.toml_reading import read_toml_document
from cardwright.support.trees import FileData, write_files
from cardwright.workspace.new_game import starter_files

# What is replaced, by what, and a part of what is said. It is said of the line that was changed.
DEFINITION = [
    ('"the kites game"', "the kites game", "straight double quotes"),
    ('"the kites game"', "\u201cthe kites game\u201d", "straight double quotes"),
    ('"the kites game"', '"the kites game', "close them on the same line"),
    ('title = "', 'title: "', "Write key = value"),
    ("shown_empty = true", "shown_empty = True", "small letters"),
    ("shown_empty = true }", "shown_empty = true", "all on one line"),
    ("least = 10", "least\u00a0= 10", "U+00A0"),
    ("least = 10", "least = 10,", "no comma after it"),
    ("[zones]", "[zones", "between brackets"),
    ("[seat]", "[zones]", "only once"),
    ("cheers = 0", "wind = 0", "only once"),
    ('["id", "name", "cost"', '["id" "name", "cost"', "commas between"),
    ("# How a real game", "// How a real game", "starts with #"),
    ("format = 1", "format = 2", "Upgrade cardwright"),
    ("format = 1", 'format = "1"', "Write 1"),
    ("format = 1", "first_module = 3", "the course's own games"),
    ("format = 1", 'name = "kites"', '"name" is not a key of the definition'),
    ("format = 1", "most_seats = 4", "Use 2 or 3"),
    ("format = 1", "least = 3", "Move it under [decks]"),
    ('title = "', 'titel = "', 'Did you mean "title"?'),
    ('"the kites game"', "7", "must be text, not 7"),
    ("[zones]", "[zone]", 'Did you mean "zones"?'),
    ("[whole_games]", "[wholegames]", 'Did you mean "whole_games"?'),
    ("[actions]", "[[actions]]", "must be a table, not a list"),
    ("shown_empty = true", "show_empty = true", 'Did you mean "shown_empty"?'),
    ("shown_empty = true", 'shown_empty = "yes"', "true or false, with no quotes"),
    ('seen_by = "owner"', 'seen_by = "me"', 'Use "all", "nobody" or "owner"'),
    ('seen_by = "owner"', 'seen_by = "Owner"', 'Did you mean "owner"?'),
    ("grass = { pile = true }", 'grass = "pile"', "Write grass = {}"),
    ("grass = { pile = true }", "most_seats = 3", "above the first table"),
    ("least = 10", 'goal = "Win."', "above the first table"),
    ("least = 10", 'least = "10"', "with no quotes"),
    ("least = 10", "least = 2.5", "must be a whole number"),
    ("least = 10", "least = 200", "at least 200 cards and at most 100"),
    ('required = ["card"]', 'required = "card"', "Put [ and ] around it"),
    ('required = ["card"]', 'requires = ["card"]', 'Did you mean "required"?'),
    ('required = ["card"]', 'required = ["player", "card"]', "Every action has"),
    ("end_turn = {}", "end_turn = true", "Write end_turn = {}"),
    ('choose = { required = ["cards"] }', 'choose = { optional = ["cards"] }', "no action answers"),
    ("cheers = 0", "cheers = 2026-01-01", "is a date"),
    ("view.card =", "view.cards =", 'Did you mean "card"?'),
    ('"winner", "players"', '"players"', 'does not list "winner"'),
    ('"sky", "hand"', '"skye", "hand"', 'Did you mean "sky" where it says "skye"?'),
    ('"deck", "grass"]', '"deck"]', '"grass", which is one of the zones'),
    ('["id", "name", "cost"', '["name", "cost"', 'does not list "id"'),
    ('events.Fell = ["id"]', "events.Fell = [3]", "must be text, not 3"),
    ('events.Fell = ["id"]', 'event.Fell = ["id"]', 'Did you mean "events"?'),
    ("shown_empty = true", 'shows = ["{lfit}"]', 'Did you mean "lift"?'),
    ("shown_empty = true", 'only = ["lift", "string"]', 'needs its "id" and "name"'),
    ("{ cheers = 2", "{ cheer = 2", 'Did you mean "cheers"?'),
    ('"sky.lift"', '"sky.lfit"', 'Did you mean "sky.lift"?'),
    ('"winner.cheers" = 30', "winner.cheers = 30", 'in quotes, as in "winner.cheers"'),
    ("{ draw = 4", "{ drew = 4", 'Did you mean "draw"?'),
    ("first_player = { wind", "first_player = { gold", "is not in [seat]"),
    ("least = 10", 'not_in_a_deck = ["kites"]', 'Did you mean "kite"?'),
    ("least = 10", 'curve = [["kite", 1, 2]]', "must have 4 entries"),
    ('["lift", "string"]', '["lift", "strength"]', "of card.schema.json"),
    ('frame = ["lift", "string"]', 'schema = "cards.schema.json"', '"card.schema.json"?'),
    ('"winner.cheers" = 30', '"winner.cheer" = 30', 'Did you mean "winner.cheers"?'),
    ("{loser.cheers}", "{loser.gold}", 'Use "winner.cheers", "winner.wind"'),
    ('says = "The sun', 'say = "The sun', 'Did you mean "says"?'),
    ('Fell = "{id} fell"', 'Fel = "{id} fell"', 'Did you mean "Fell"?'),
    ('Fell = "{id} fell"', 'Fell = "{card} fell"', '"card" is not a key of Fell'),
    ('    "A kite with no string falls to the grass. You can fly three at once.",', "3,", "text"),
]
# A table that is added at the end, and the same of its last line.
ADDED = [
    ('[shapes]\nlift = "int"', "is not a shape"),
    ('[shapes]\nlift = "integr"', 'Did you mean "integer"?'),
    ('[shapes]\nlfit = "integer"', 'Did you mean "lift"?'),
    ('[shapes]\nlift = "id"', "do not look for an id"),
    ('[scenarios]\nplaced = [\n"sky",\n"hands"]', 'Did you mean "hand"?'),
    ('[board]\nplayer = ["{gold} gold"]', '"gold" is not in view.player'),
    ('[[endings]]\nsays = "So."\nafter = "Fel"', 'Did you mean "Fell"?'),
    ("[within]", "with two brackets"),
]
SCHEMA = [
    ('"type": "object",', '"type": "object"', "A comma is missing"),
    ('"type": "boolean"}', '"type": "boolean"},', "trailing comma"),
    ('"type": "boolean"', '"type": "bool"', 'Did you mean "boolean"?'),
    ('"integer", "minimum": 0', '"int", "minimum": 0', 'Did you mean "integer"?'),
    ('"minimum": 0', '"minimum": "0"', '"minimum" must be a number'),
    ('"minimum": 0', '"minimun": 0', 'Did you mean "minimum"?'),
    ('"minimum": 0', '"min": 0', 'Did you mean "minimum"?'),
    ('"minimum": 0', '"minimum": 5, "maximum": 2', "is over the"),
    ('"minLength": 1', '"pattern": "(["', "not a regular expression"),
    ('"minLength": 1', '"$ref": "#/$defs/name"', "does not define"),
    ('"minLength": 1', '"$ref": "other.json"', "Refer only to its own"),
    ('"$schema": {"type": "string"}', '"gold": "integer"', '{"type": "integer"}'),
    ('"type": "object",', '"gold": {"type": "integer"},', 'goes in "properties"'),
    ('"type": "object",', '"$defs": {"a": {"$ref": "#/$defs/a"}},', "defined by itself"),
    ('"required": ["game"', '"requried": ["game"', 'Did you mean "required"?'),
    ('"type", "cost"]', '"type", "cots"]', 'Did you mean "cost"?'),
    ('["game", "name", "type"', '["game", "type"', 'Every card needs a "name"'),
    ('["game", "name", "type", "cost"]', '"name"', "must be a list"),
    ('["lift", "string"]', '["lift", "strnig"]', 'Did you mean "string"?'),
    ('"const": "kites"', '"const": "kite"', 'its folder is "kites"'),
    ('["kite", "trick"]', '"kite"', '"enum" must be a list'),
    ('"x-text": "Gain', '"x_text": "Gain', 'Did you mean "x-text"?'),
    ("Gain {value}", "Gain {amount}", 'Use "{value}" or "{s}"'),
    ('"Gain {value} wind."', "3", "must be text"),
]
MESSAGES = [
    ('SkyFul = "No room."', 'Did you mean "SkyFull"?'),
    ('"SkyFull.ply" = "No room."', 'Did you mean "play"?'),
    ('SkyFull.play = "No room."', 'Put the whole key in quotes: "SkyFull.play"'),
    ("SkyFull = No room.", "double quotes"),
    ("SkyFull = 3", "must be text"),
]


@pytest.fixture
def folder(tmp_path):
    write_files(tmp_path, {path: FileData(data) for path, data in starter_files("kites").items()})
    return tmp_path / "src/games/kites"


def only_problem(folder):
    with pytest.raises(BadFiles) as raised:
        read_own_game(folder)
    [problem] = raised.value.problems
    return problem.path.name, problem.line, f"{problem.cause} {problem.fix}"


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [*(("game.toml", *row) for row in DEFINITION), *(("card.schema.json", *row) for row in SCHEMA)],
)
def test_a_changed_line(folder, name, old, new, said):
    text = (folder / name).read_text("utf-8")
    (folder / name).write_text(text.replace(old, new, 1), "utf-8")
    file, line, words = only_problem(folder)
    assert (file, line) == (name, text[: text.index(old)].count("\n") + 1)
    assert said in words


@pytest.mark.parametrize(
    ("name", "added", "said"),
    [
        *(("game.toml", *row) for row in ADDED),
        *(("refusal_messages.toml", f'NotAllowed = "No."\n{new}', said) for new, said in MESSAGES),
    ],
)
def test_an_added_line(folder, name, added, said):
    with (folder / name).open("a", encoding="utf-8") as file:
        file.write(added)
    file, line, words = only_problem(folder)
    assert (file, line) == (name, (folder / name).read_text("utf-8").count("\n") + 1)
    assert said in words


def test_a_list_that_is_never_closed_is_traced_to_its_start(folder):
    text = (folder / "game.toml").read_text("utf-8")
    (folder / "game.toml").write_text(text.replace('once.",\n]', 'once.",'), "utf-8")
    start = text[: text.index("how_to_play")].count("\n") + 1
    assert f"in what begins on line {start}" in only_problem(folder)[2]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_read_alike(folder, encoding):
    clean = read_own_game(folder)
    for file in (folder / "game.toml", folder / "card.schema.json"):
        file.write_bytes(codecs.encode(file.read_text("utf-8").replace("\n", "\r\n"), encoding))
    saved = read_own_game(folder)
    assert (saved.zones, saved.lines, saved.goal) == (clean.zones, clean.lines, clean.goal)
    assert "recover" in whole_schema(saved)["properties"]


@pytest.mark.parametrize("game", course_games(), ids=lambda game: game.name)
def test_each_key_of_a_long_file_is_found_on_its_line(game):
    document = read_toml_document(game.folder / "game.toml")
    rows = document.path.read_text("utf-8").split("\n")
    keys = {path: line for path, line in document.lines.items() if path and type(path[-1]) is str}
    assert len(keys) > 100
    assert [path for path, line in keys.items() if path[-1] not in rows[line - 1]] == []
    assert {*game.scenarios.placed, *(game.board.zones or ())} <= game.zones.keys()
