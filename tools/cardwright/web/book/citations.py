"""Each rule has an anchor, and each mention of its id, in prose or in code, links there."""

import re
from html import escape

from cardwright.course.rulebook import rules
from cardwright.web.book.pages import RULEBOOK, relative

# Text inside the first four may not hold a link. Otherwise: any tag, or something like an id.
_PIECE = re.compile(
    r"<(a|h[1-6]|figure|summary)\b.*?</\1>|<[^>]*>"
    r"|(?<![\w./-])(?P<id>[a-z][\w-]*(?:\.[\w-]+)+)(?![\w(/-])",
    re.DOTALL,
)
_RULE_ROW = re.compile(r"<tr>\s*<td><code>([^<]+)</code></td>")


def link_citations(html: str, address: str) -> str:
    rulebook = relative(RULEBOOK, address)

    def link(piece: re.Match[str]) -> str:
        if (rule := rules().get(piece["id"])) is None:
            return piece[0]
        tip = escape(re.sub(r"[`*]", "", rule.text))
        return f'<a class="rule" href="{rulebook}#{rule.id}" title="{tip}">{rule.id}</a>'

    return _PIECE.sub(link, html)


def anchor_rules(html: str) -> str:
    def anchor(row: re.Match[str]) -> str:
        if row[1] not in rules():
            return row[0]
        link = f'<a href="#{row[1]}"><code>{row[1]}</code></a>'
        return f'<tr class="rule-row" id="{row[1]}"><td>{link}</td>'

    return _RULE_ROW.sub(anchor, html)
