"""The cells of the course: each word in each place where it may stand, and each call and action.

They are the same for every seed. A cell belongs to the first module in which it can matter.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from cardwright.analysis.unseen.grammar import Term, allows_word, grammar_of
from cardwright.analysis.unseen.guide import guide_of
from cardwright.analysis.unseen.language import (
    FILTER,
    SELECTORS,
    Language,
    Want,
    frame_keys_of,
    language_at,
)
from cardwright.analysis.unseen.routes import can_stand, homes_of
from cardwright.course.definition import GameDefinition
from cardwright.course.levels import Level, level_of
from cardwright.course.modules import find_module, modules_of
from cardwright.play.transcripts import OPTIONAL_CALLS

ACTION = "action."
# For wording only.
_HAVE_KEYS = ("card", "trigger", "aura", "interceptor", "activated", "lasts", "mode", "price")
_HAVE_WORDS = ("selector", "filter", "pattern", "value", "condition")


@dataclass(frozen=True)
class Cell:
    module: int
    # A term of the grammar, or "action.KIND". For a call, the call.
    word: str
    # A slot, or for a card's own key a frame. Empty for any.
    place: str = ""
    circumstance: str = ""
    # A call is tried among the cells of this module.
    topic: int = 0
    # Why it has no case, if it has none.
    excuse: str = ""

    @property
    def is_an_action(self) -> bool:
        return self.word.startswith(ACTION)

    @property
    def name(self) -> str:
        name = f"{self.word} in {self.place}" if self.place else self.word
        if self.topic:
            return f"{name}, module {self.topic:02d}"
        return f"{name}, {self.circumstance}" if self.circumstance else name


def describe_cell(cell: Cell) -> str:
    """Such as "the filter `tribe` in `random`", or "the effect `draw`, with empty decks"."""
    if cell.topic:
        return f"`{cell.word}`, among the cards of module {cell.topic:02d}"
    kind, word, *rest = cell.word.split(".")
    words = "a plain number" if word == "number" else f"the {kind} `{word}`"
    words = f"the key `{word}`" if kind in _HAVE_KEYS else words
    words += f" with `{'.'.join(rest)}`" if rest else ""
    owner, _, key = cell.place.rpartition(".")
    if owner:
        noun = owner.rpartition(".")[2]
        words += f" in `{key}`" if owner in _HAVE_WORDS else f" in `{noun}.{key}`"
    elif key:
        words += f" on a {key.replace('-', ' ')}"
    circumstances = guide_of(level_of(cell.module).game).circumstances
    return f"{words}, {circumstances[cell.circumstance].says}" if cell.circumstance else words


def has_cells(module: int) -> bool:
    """A module whose work is an exercise adds nothing to the learner's engine."""
    return not find_module(module).exercise


@cache
def cells_of(module: int) -> tuple[Cell, ...]:
    """Those that get a case."""
    return tuple(cell for cell in every_cell_of(module) if not cell.excuse)


@cache
def every_cell_of(module: int) -> tuple[Cell, ...]:
    if not has_cells(module):
        return ()
    level = level_of(module)
    cells = [*_plain_cells(level), *_in_circumstances(level)]
    return (*(cell for cell in cells if cell.module == module), *_calls(level))


def fits_pattern(name: str, patterns: Sequence[str]) -> bool:
    """In a pattern, `*` is one part of a name, `**` is anything, and `(a|b)` is either."""
    return bool(_compiled(tuple(patterns)).fullmatch(name))


@cache
def _compiled(patterns: tuple[str, ...]) -> re.Pattern[str]:
    def translated(pattern: str) -> str:
        return re.sub(
            r"\*\*|\*|\.", lambda m: {"**": ".*", "*": r"[\w-]+", ".": r"\."}[m[0]], pattern
        )

    return re.compile("|".join(f"(?:{translated(each)})" for each in patterns) or "(?!)")


@cache
def _plain_cells(level: Level) -> list[Cell]:
    """All that the level has words for. Some may belong to a later module."""
    earlier = _plain_cells(level.before) if level.before.module else []
    actions = [kind for kind in level.contract.actions if kind not in _actions_before(level)]
    new = [Cell(level.module, ACTION + kind) for kind in actions]
    for word, place, since in _words_in_places(level.game):
        if since == level.module:
            new.append(_with_its_module(level.game, word, place, since))
    return [*earlier, *(_excused(level.game, cell) for cell in new)]


def _actions_before(level: Level) -> Sequence[str]:
    return level.before.contract.actions if level.before.module else ()


@cache
def _words_in_places(game: GameDefinition) -> list[tuple[Term, Term | str, int]]:
    grammar, guide = grammar_of(game), guide_of(game)
    found: list[tuple[Term, Term | str, int]] = []
    for name, frame in guide.frames.items():
        for key in frame_keys_of(game, name) if frame.weight else ():
            words = _words(game, key, must=key.form == "number")
            found += [(word, name, max(word.module, frame.since)) for word in words]
    for slot in grammar.slots:
        held = grammar.definitions[slot.holds]
        for part in (part for part in held.parts if allows_word(slot, part)):
            words = _words(game, part, must=held.form == "choice")
            found += [(word, slot, max(word.module, slot.module)) for word in words]
    return found


def _words(game: GameDefinition, term: Term, must: bool = False) -> Iterator[Term]:
    """The term, if leaving it out is possible, and whatever within it is optional or varies."""
    if term.options and not guide_of(game).hints(term.name).few:
        yield from term.options
    elif must or not term.required:
        yield term
    for key in term.keys.values():
        yield from _words(game, key)


def _with_its_module(game: GameDefinition, word: Term, place: Term | str, since: int) -> Cell:
    cell = Cell(since, word.name, place if isinstance(place, str) else place.name)
    excuse = ""
    for module in (each.number for each in modules_of(game) if each.number >= since):
        if not (excuse := _why_not(language_at(Level(game, module)), word, place)):
            return replace(cell, module=module)
    return replace(cell, excuse=excuse)


def _why_not(language: Language, word: Term, place: Term | str) -> str:
    """What the guide's hints alone show to be wrong with a word in a place."""
    if not language.has(word) or not (isinstance(place, str) or language.has(place)):
        return "Only an optional stage teaches it."
    if isinstance(place, str):
        return "" if word.chain[0] in language.keys_of_frame(place) else "It needs another key."
    if not can_stand(language, place, homes_of(language, word)):
        return "It means something only inside other words, and this place is never inside them."
    want = language.want_in(place)
    if word.definition in SELECTORS:
        kinds = language.selected_by(word)
        finds_nothing = word.holds == FILTER and not language.narrowings(None, want)
        if finds_nothing or (kinds is not None and not (kinds and kinds <= want.allowed)):
            return "What it selects is not something that the word around it acts on."
    if word.definition == FILTER:
        askable = language.askable(word.chain[:1], place)
        shown = language.everything if language.is_a_branch(place) else language.shown_to(place)
        ways = language.narrowings(shown, want & Want(askable, askable))
        names_it = word.chain[0].spelling in ("zone", "type")
        if not any(word in way.words or not names_it for way in ways):
            return "Nothing that this filter is tested on can pass it, or the rules do not say."
    return ""


def _excused(game: GameDefinition, cell: Cell) -> Cell:
    for excuse in () if cell.excuse else guide_of(game).excuses:
        if fits_pattern(cell.name, excuse.cells):
            if excuse.until is None:
                return replace(cell, excuse=excuse.why)
            cell = replace(cell, module=max(cell.module, excuse.until))
    return cell


def _in_circumstances(level: Level) -> Iterator[Cell]:
    cells = sorted((c for c in _plain_cells(level) if not c.excuse), key=lambda cell: cell.module)
    first: dict[str, int] = {}
    for cell in cells:
        first.setdefault(cell.word, cell.module)
    for name, each in guide_of(level.game).circumstances.items():
        if each.places:
            bases = [cell for cell in cells if fits_pattern(cell.place, each.places)]
        else:
            bases = [Cell(module, word) for word, module in first.items()]
        for base in (cell for cell in bases if fits_pattern(cell.word, each.words)):
            module = max(base.module, each.since)
            yield _excused(level.game, replace(base, module=module, circumstance=name))


def _calls(level: Level) -> Iterator[Cell]:
    """A new call is tried among every earlier module's words, and an old one among the new."""
    before = level.before.contract.calls if level.before.module else ()
    topics = [each.number for each in level.modules if has_cells(each.number)]
    for call in (call for call in OPTIONAL_CALLS if call in level.contract.calls):
        for topic in [level.module] if call in before else topics:
            if _has_words(level, topic):
                yield _excused(level.game, Cell(level.module, call, topic=topic))


def _has_words(level: Level, module: int) -> bool:
    return any(not cell.excuse and cell.module == module for cell in _plain_cells(level))
