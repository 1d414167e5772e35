"""The call that gives a card's rules text."""

from engine.kernel import text
from engine.kernel.cards import Json, Library


def render_text(library: Library, name: str, templates: Json) -> str:
    return text.render(library[name].file, templates)
