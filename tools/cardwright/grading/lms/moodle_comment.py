"""A report as a Moodle feedback comment, which is HTML, beside what the instructor typed there."""

import hashlib
import html
import re

_START = "[cardwright report]"
# A worksheet may give back the tags and entities that were uploaded, or leave them out.
_EARLIER_REPORT = re.compile(
    rf"(?:<pre>)?{re.escape(_START)}(?P<report>(?:(?!{re.escape(_START)}).)*?)"
    r"\[end of report (?P<check>[0-9a-f]{8})\](?:</pre>)?",
    re.DOTALL,
)
# Where a spreadsheet that splits cells at semicolons would find a formula.
_BEFORE_A_FORMULA = re.compile(r'(?<=[;\n\t])(?=[ "]*[-=+@\uff0b\uff0d\uff1d\uff20])')


def comment_with_report(comment: str, report: str) -> str:
    """Replaces the report of an earlier upload, unless somebody has typed in it since."""

    def unless_edited(match: re.Match[str]) -> str:
        text = match["report"].replace("<wbr>", "")
        return "" if match["check"] in (_check(text), _check(html.unescape(text))) else match[0]

    typed = _EARLIER_REPORT.sub(unless_edited, comment).strip()
    if typed and not typed.startswith("<"):
        typed = f"<p>{typed}</p>"
    text = f"{_START}\n{report.rstrip()}\n[end of report {_check(report)}]"
    return _BEFORE_A_FORMULA.sub("<wbr>", f"{typed}<pre>{html.escape(text, quote=False)}</pre>")


def _check(text: str) -> str:
    return hashlib.sha256("".join(filter(str.isalnum, text)).encode()).hexdigest()[:8]
