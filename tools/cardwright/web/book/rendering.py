"""Markdown to HTML.

The lessons are CommonMark, which is what editors preview. Zensical's own dialect would lose their
answers folded inside lists, so all but the headings is rendered before it gets them.
"""

import re
from collections.abc import Callable, Iterator
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from cardwright.web.book.pages import Heading

# A `console` block has no prompts: it is what to type, with comments down the right.
_COMMAND_COMMENT = re.compile(r"(?<=  )# .*")
_FORMATTER = HtmlFormatter(nowrap=True)
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def render(text: str, relink: Callable[[str], str | None]) -> tuple[str, tuple[Heading, ...]]:
    """`relink` gives the book's address for a link's, or None to leave its words unlinked."""
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.type == "fence":
            token.type = "html_block"
            token.content = str(listing(token.content, token.info.strip()))
        elif token.type == "html_block":
            # A search result would show the answer without asking the question.
            token.content = token.content.replace("<details>", "<details data-search-exclude>")
        elif token.children:
            _relink(token.children, relink)
    headings = tuple(_anchor_headings(tokens))
    return _html(tokens), headings


def render_prose(text: str) -> Markup:
    """A few sentences with no links, as HTML. Anything like a tag in them is only text."""
    return Markup(MarkdownIt("commonmark", {"html": False}).render(text))


def listing(code: str, language: str) -> Markup:
    if language == "mermaid":
        source = f'<pre class="diagram-source">{escape(code)}</pre>'
        return Markup(f'<figure class="diagram" data-search-exclude>{source}</figure>\n')
    if language == "console":
        body = _COMMAND_COMMENT.sub(r'<span class="c1">\g<0></span>', escape(code, quote=False))
    else:
        body = highlight(code, _lexer(language), _FORMATTER)
    classes = escape(f"highlight language-{language or 'text'}")
    return Markup(f'<div class="{classes}"><pre><code>{body}</code></pre></div>\n')


def _html(tokens: list[Token]) -> str:
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _lexer(language: str) -> Lexer:
    try:
        return get_lexer_by_name(language)
    except ClassNotFound:
        return get_lexer_by_name("text")


def _anchor_headings(tokens: list[Token]) -> Iterator[Heading]:
    """Anchors are GitHub's, which the lessons' links and `check`'s messages are written for."""
    taken: set[str] = set()
    open_folds = 0
    for at, opening in enumerate(tokens):
        if opening.type == "html_block":
            open_folds += opening.content.count("<details") - opening.content.count("</details>")
        if opening.type != "heading_open":
            continue
        inline = tokens[at + 1]
        words = "".join(child.content for child in inline.children or ())
        anchor = slug = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
        repeat = 0
        while anchor in taken:
            repeat += 1
            anchor = f"{slug}-{repeat}"
        taken.add(anchor)
        opening.attrSet("id", anchor)
        is_listed = not (open_folds or opening.level)
        html = _html(tokens[at : at + 3])
        yield Heading(int(opening.tag[1]), anchor, words, inline.content, html, is_listed)


def _relink(tokens: list[Token], relink: Callable[[str], str | None]) -> None:
    for token in tokens:
        if key := {"link_open": "href", "image": "src"}.get(token.type):
            if (address := relink(str(token.attrGet(key)))) is None:
                del token.attrs[key]
            else:
                token.attrSet(key, address)
