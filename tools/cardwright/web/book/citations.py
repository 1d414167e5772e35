"""Each rule has an anchor, and each mention of its id, in prose or in code, links there."""

import re
from html import escape

from markupsafe import Markup

from cardwright.course.rulebook import rules
from cardwright.web.book.pages import RULEBOOK, relative
from cardwright.web.book.templating import fill

# Text inside the first four may not hold a link. Otherwise: any tag, or something like an id.
_PIECE = re.compile(
    r"<(a|h[1-6]|figure|summary)\b.*?</\1>|<[^>]*>"
    r"|(?<![\w./-])(?P<id>[a-z][\w-]*(?:\.[\w-]+)+)(?![\w(/-])",
    re.DOTALL,
)
_RULE_TABLE = re.compile(
    r"<table>\s*<thead>\s*<tr>\s*<th>id</th>\s*<th>rule</th>(?P<rows>.*?)</table>\s*"
    r"(?=(?P<notes><(?!h\d))?)",
    re.DOTALL,
)
_RULE_ROW = re.compile(r"<td><code>([^<]+)</code></td>\s*<td>(.*?)</td>", re.DOTALL)


def link_citations(html: str, address: str) -> str:
    rulebook = relative(RULEBOOK, address)

    def link(piece: re.Match[str]) -> str:
        if (rule := rules().get(piece["id"])) is None:
            return piece[0]
        tip = escape(re.sub(r"[`*]", "", rule.text))
        return f'<a class="rule" href="{rulebook}#{rule.id}" title="{tip}">{rule.id}</a>'

    return _PIECE.sub(link, html)


def anchor_rules(html: str) -> str:
    """Turns the rulebook's tables into headed entries, since search finds a text by its heading."""

    def entries(table: re.Match[str]) -> str:
        found = _RULE_ROW.findall(table["rows"])
        rows = [(name, _search_handicap(name), Markup(text)) for name, text in found]
        return fill("rules.html", rules=rows, has_notes=bool(table["notes"]))

    return _RULE_TABLE.sub(entries, html)


def _search_handicap(name: str) -> str:
    """An invisible word for each shorter id that this one begins with.

    A search for `set.hero` also matches `set.hero-text`, and prefers the match that starts sooner.
    """
    return "\N{WORD JOINER} " * sum(name.startswith(other) for other in rules() if other != name)
