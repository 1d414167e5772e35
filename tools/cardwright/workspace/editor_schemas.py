"""The card schemas with a workspace's own words in them, for an editor's completion."""

from contextlib import suppress

from cardwright.course.documents import ANY_CARD_SCHEMA, card_schema_files
from cardwright.course.levels import games_through
from cardwright.course.own_words import OWN_WORDS
from cardwright.documents.words.folder import language_of_workspace
from cardwright.support.errors import CardwrightError
from cardwright.support.files import write_text
from cardwright.workspace.layout import RECORD_NAME, Workspace
from cardwright.workspace.record_file import read_record

# git ignores it, so keeping it current is never a change to the learner's work.
FOLDER = ".cardwright/editor"


def refresh_editor_schemas(workspace: Workspace) -> None:
    """If a word or the module has changed since. It is a courtesy, and never fails a command."""
    root, last = workspace.root, workspace.root / FOLDER / ANY_CARD_SCHEMA
    with suppress(CardwrightError, OSError), language_of_workspace(root):
        sources = [root / RECORD_NAME, root / OWN_WORDS, *(root / OWN_WORDS).rglob("*")]
        changed = max(source.stat().st_mtime_ns for source in sources)
        if last.is_file() and last.stat().st_mtime_ns > changed:
            return
        record = read_record(root)
        levels = [record.level(game) for game in games_through(record.current_module)]
        for name, text in card_schema_files(levels).items():
            write_text(root / FOLDER / name, text)
