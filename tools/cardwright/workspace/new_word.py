"""`new word`: an effect of the learner's own, with a card and a scenario to start from."""

import re
from string import Template

from cardwright.course.definition import GameDefinition
from cardwright.course.levels import module_name
from cardwright.course.own_words import OWN_WORDS, own_words
from cardwright.course.schema import whole_schema
from cardwright.course.vocabulary import groups
from cardwright.documents.words.definition import bad_word_name
from cardwright.support.errors import BadInput
from cardwright.support.files import shown_path
from cardwright.support.text import quote
from cardwright.workspace.change import changing
from cardwright.workspace.handout import WORDS_GUIDE, hand_out
from cardwright.workspace.layout import Workspace
from cardwright.workspace.record import Record
from cardwright.workspace.report import Advice, Report

_KIND = "effect"
# In a game's folder.
_EXAMPLE = "new_word"


def new_word(workspace: Workspace, name: str, game: GameDefinition) -> Report:
    _require_new(name, game)
    spellings = _spellings(name)
    stem = spellings["slug"] if game.default else f"{game.name}-{spellings['slug']}"
    word, card, scenario = paths = [
        f"{OWN_WORDS}/{stem}.json",
        f"cards/{stem}-example.json",
        f"tests/{stem}-example.json",
    ]
    with changing(workspace) as change:
        _require_ready(change.record, game)
        for path in paths:
            if (workspace.root / path).exists():
                cause = f"{shown_path(workspace.root / path)} is there already."
                raise BadInput(cause, "Choose another name, or move that file.")
        files = (game.folder / _EXAMPLE / f"{each}.json" for each in ("word", "card", "scenario"))
        texts = (Template(file.read_text("utf-8")).safe_substitute(spellings) for file in files)
        change.write({path: text.encode() for path, text in zip(paths, texts, strict=True)})
        hand_out(change)
        change.commit(f"Start the word {name}")
        change.report.done += [
            f"Started the effect {quote(name)}: {word} has its keys and its rules text, {card} "
            f"uses it, and {scenario} tests it.",
            f"Change all three to say what you mean. {WORDS_GUIDE} explains them.",
        ]
        change.report.next_step = Advice(
            "Teach the word to your engine, until this passes:",
            f"cardwright scenario {scenario}",
        )
    return change.report


def _require_new(name: str, game: GameDefinition) -> None:
    for cause, fix in bad_word_name(name, _KIND, game):
        raise BadInput(cause, fix)
    if any((word.name, word.kind) == (name, _KIND) for word in own_words(game)):
        cause = f"You have the effect {quote(name)} already, in {OWN_WORDS}/."
        raise BadInput(cause, "Edit it there, or choose another name.")


def _require_ready(record: Record, game: GameDefinition) -> None:
    if record.level(game).module < (since := groups(whole_schema(game))[_KIND].module):
        cause = (
            f"Effects arrive in {module_name(since)}, and you are on {record.current_module:02d}."
        )
        raise BadInput(cause, "Come back once you have finished that module.")
    if (drop := record.open_drop) is not None:
        raise BadInput(
            f"Drop {drop:02d} is open, and a word is part of the engine, which must not change.",
            f"Finish the drop first, with `cardwright drop {drop:02d} --finish`.",
        )


def _spellings(name: str) -> dict[str, str]:
    parts = re.sub("(?=[A-Z])", " ", name).lower().split()
    return {
        "word": name,
        "words": " ".join(parts),
        "slug": "-".join(parts),
        "Card": " ".join([*parts, "example"]).title(),
        "Event": f"{name[0].upper()}{name[1:]}Used",
    }
