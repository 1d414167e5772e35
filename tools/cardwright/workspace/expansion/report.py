"""A verdict in words, with the way back from a failure."""

from textwrap import indent

from cardwright.support.text import printable
from cardwright.workspace.expansion.changes import Offence
from cardwright.workspace.expansion.verdict import DropVerdict

_MOST_DIFF_LINES = 60
_NEW_BASE = (
    "If the engine lacked a word, teach it one that any card could use, and commit that.\n"
    "Then judge the card against that commit, with --since HEAD."
)
_HEADLINES = {"passed": "PASSED", "failed": "FAILED", "cannot-verify": "CANNOT VERIFY"}


def describe(verdict: DropVerdict) -> str:
    """Plain text that is safe to print, whatever the workspace's files hold."""
    lines = _heading(verdict)
    for finding in verdict.findings:
        lines.append(f"  {'ok  ' if finding.passed else 'FAIL'}  {finding.summary}")
        details = map(_offence, verdict.offences) if finding.check == "changes" else ()
        for detail in filter(None, (finding.detail, *details)):
            lines += [*([""] if lines[-1] else []), indent(detail, " " * 8), ""]
    lines += [f"  note  {note}" for note in verdict.notes]
    if lines and lines[-1]:
        lines.append("")
    if verdict.status == "failed":
        lines += [f"{_HEADLINES[verdict.status]}.", *way_back(verdict)]
        if verdict.obstacle:
            lines.append(f"The rest could not be verified. {verdict.obstacle}")
    else:
        lines.append(f"{_HEADLINES[verdict.status]}. {verdict.summary}")
    if verdict.remedy:
        lines.append(verdict.remedy)
    if verdict.status == "passed" and verdict.end is None and verdict.module is not None:
        lines.append(f"Record it with `cardwright drop {verdict.module:02d} --finish`.")
    return printable("\n".join(lines))


def way_back(verdict: DropVerdict) -> list[str]:
    if verdict.module is None:
        return [_NEW_BASE] if verdict.offences or verdict.fault == "engine" else []
    drop = f"cardwright drop {verdict.module:02d}"
    only_the_card = verdict.fault in ("card", "tests") and not verdict.offences
    again = "takes a new base, once the engine is ready"
    if only_the_card:
        again = "opens the drop again, and brings the card back for you to correct"
    restart = (
        f"  {drop} --restart    sets the card aside, and costs no points\n"
        f"  {drop}              {again}"
    )
    if verdict.end is not None:
        return [f"This drop is finished, so later edits do not count. To do it again:\n{restart}"]
    advice = []
    if verdict.fault == "card":
        advice.append("Write or correct the card, then run `cardwright expansion-check` again.")
    if verdict.fault == "tests":
        advice.append("Add to your tests, then run `cardwright expansion-check` again.")
    if verdict.offences:
        advice.append(
            "To make the files listed above what they were at the base:\n"
            "  cardwright put-back             commits your versions, and --undo returns them"
        )
    if verdict.fault == "engine":
        advice.append(f"To fix the engine, which cannot be done during a drop:\n{restart}")
    elif verdict.offences:
        advice.append(f"Or, if the engine really needs the change:\n{restart}")
    return advice


def _heading(verdict: DropVerdict) -> list[str]:
    if verdict.base is None:
        return []
    end = "the working tree" if verdict.end is None else f"its end, {verdict.end[:10]}"
    drop = "" if verdict.module is None else f"Drop {verdict.module:02d}, "
    return [f"{drop}{verdict.card}: from {verdict.base[:10]} to {end}", ""]


def _offence(offence: Offence) -> str:
    if offence.renamed_from:
        return f"renamed: {offence.renamed_from} -> {offence.path}"
    lines = offence.diff.split("\n")
    if (hidden := len(lines) - _MOST_DIFF_LINES) > 0:
        lines[_MOST_DIFF_LINES:] = [f"... and {hidden} more lines, which --json shows"]
    return "\n".join([f"{offence.how}: {offence.path}", *lines])
