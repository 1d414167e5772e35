"""Finding a card of the workspace, and the scenarios of the learner's that play it."""

from dataclasses import dataclass
from pathlib import Path

from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import is_card
from cardwright.documents.discovery import find_json_files, read_documents
from cardwright.documents.problems import BadFiles
from cardwright.documents.reading import Document, read_json
from cardwright.documents.scenarios import read_scenario_file
from cardwright.play.renaming import parts_of_reference
from cardwright.support.errors import BadInput
from cardwright.support.files import shown_path
from cardwright.support.json_values import Json, strings_in
from cardwright.support.suggestions import suggest
from cardwright.support.text import quote


@dataclass(frozen=True)
class Evidence:
    card: Document
    game: GameDefinition
    # The game's other files in `cards/`, which have yet to be checked.
    others: list[Document]
    # Each scenario that mentions the card, with its file's content.
    plays: list[tuple[Json, Json]]

    @property
    def name(self) -> str:
        return str(self.card.value["name"])


def find_evidence(root: Path, wanted: str) -> Evidence:
    files = [each for each in _objects(root / "cards") if isinstance(each.value.get("name"), str)]
    card = _card_meant([each for each in files if is_card(each.value)], wanted)
    name, game = card.value["name"], card.value.get("game")
    others = [each for each in files if each.value.get("game") == game and each.path != card.path]
    plays = []
    for each in _objects(root / "tests"):
        if each.value.get("game") == game and name in names_in(each.value.get("scenarios")):
            file = read_scenario_file(each.path)
            # One that brings its own cards says nothing of those in cards/.
            own = (one for one in file["scenarios"] if "cards" not in one)
            plays += [(file, one) for one in own if name in names_in(one)]
    return Evidence(card, card.game, others, plays)


def names_in(scenario: object) -> list[str]:
    """Every string that could be a card's name, without any "p0:" or "#2"."""
    return [parts_of_reference(text)[1] for text in strings_in(scenario)]


def _objects(folder: Path) -> list[Document]:
    """Files that cannot be read are passed over, since most are no part of this verdict."""
    documents, _ = read_documents(find_json_files([folder] if folder.is_dir() else []))
    return [each for each in documents if isinstance(each.value, dict)]


def _card_meant(cards: list[Document], wanted: str) -> Document:
    found = [each for each in cards if each.value["name"] == wanted]
    if not found and wanted.lower().endswith(".json"):
        path = read_json(Path(wanted)).path.resolve()
        if not (found := [each for each in cards if each.path.resolve() == path]):
            raise BadInput(f"{wanted} is not a card in cards/.", "Give one that is, or its name.")
    if not found:
        names = [each.value["name"] for each in cards]
        fix = suggest(wanted, names, "Give a card's name, or the path of its file.")
        raise BadInput(f"No card in cards/ is named {quote(wanted)}.", fix)
    if len(found) > 1:
        paths = " and ".join(shown_path(each.path) for each in found)
        raise BadInput(f"{paths} are each named {quote(wanted)}.", "Give the path of one.")
    if found[0].slips:
        raise BadFiles(found[0].slips)
    return found[0]
