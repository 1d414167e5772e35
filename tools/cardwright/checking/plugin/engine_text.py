"""An engine's source as plain text, for asking whether it has any code for a word."""

import re
from contextlib import suppress
from functools import cache, cached_property

from cardwright.engines.sources import find_sources
from cardwright.engines.spec import REFERENCE, EngineSpec

_MOST_BYTES_A_FILE = 1 << 18
_NOT_CODE = (".md", ".txt", ".json", ".pyc")


class EngineText:
    def __init__(self, spec: EngineSpec) -> None:
        self._spec = spec
        self._read: dict[str, bool] = {}

    def quotes(self, word: str) -> bool:
        return is_quoted(word, self._text)

    def reads(self, word: str) -> bool:
        if word not in self._read:
            self._read[word] = _is_read(word, self._text)
        return self._read[word]

    @cached_property
    def _text(self) -> str:
        root, texts = self._spec.src.parent, []
        for path in (self._spec.sources or find_sources(root, use_git=False)).files:
            if not path.endswith(_NOT_CODE) and (root / path).is_file():
                with suppress(OSError), (root / path).open("rb") as file:
                    texts.append(file.read(_MOST_BYTES_A_FILE).decode("utf-8", "replace"))
        return "\n".join(texts)


@cache
def reference_reads(word: str, module: int) -> bool:
    """Some words, such as a tribe, ask for no code in the module that brings them in."""
    from cardwright.course.stages.derive import stage_paths, untidied_file

    src = REFERENCE.src  # Deriving a file is slow, and most never had the word.
    likely = (p for p in stage_paths(module) if _is_read(word, (src / p).read_text("utf-8")))
    return any(_is_read(word, untidied_file(module, path)) for path in likely)


def _is_read(word: str, code: str) -> bool:
    """Whether it is quoted, or ends the name of a field, a function or an entry of a table."""
    if word.lower() not in code.lower().replace("_", ""):  # The search is far slower.
        return False
    name = any_case(word)
    return is_quoted(word, code) or bool(re.search(rf"[._]{name}\b|\b{name}[:(]", code))


def is_quoted(word: str, code: str) -> bool:
    """As a whole string, or as the end of one such as "effect.damage"."""
    return bool(re.search(rf"""["'.]{re.escape(word)}["']""", code))


def any_case(word: str) -> str:
    """A pattern for `gainAttack` that `gain_attack` and `GAIN_ATTACK` fit too."""
    return f"(?i:{'_?'.join(map(re.escape, re.split('(?=[A-Z])', word)))})"
