"""`class.html`: the whole class on one page, which needs no other file and no network."""

import base64
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from statistics import fmean, median

from cardwright.course.modules import find_module
from cardwright.grading.course_pin import course_version
from cardwright.grading.gradebook import Gradebook
from cardwright.grading.outputs.heat_map import Cell, Column, cells_of, columns_of, graded_cell
from cardwright.grading.outputs.lms_imports import left_out
from cardwright.grading.outputs.text import likeness, number
from cardwright.grading.result import Misconception, StudentResult
from cardwright.support.text import one_line

_MOST_MISCONCEPTIONS = 10
_BANDS = 10


@dataclass
class _Totals:
    scores: list[float] = field(default_factory=list)
    shares: dict[Column, list[float]] = field(default_factory=lambda: defaultdict(list))
    misconceptions: dict[tuple[int, Misconception], list[str]] = field(default_factory=dict)
    flags: Counter[str] = field(default_factory=Counter)

    def add(self, result: StudentResult, columns: list[Column]) -> None:
        self.flags.update(_flags(result).keys())
        if result.score is not None:
            self.scores.append(result.score)
        for column, cell in zip(columns, cells_of(result, columns), strict=True):
            if cell.share is not None:
                self.shares[column].append(cell.share)
        for each in result.modules:
            if each.misconception:
                key = each.module, each.misconception
                self.misconceptions.setdefault(key, []).append(result.student)


def write_class_page(book: Gradebook, name: str) -> None:
    columns, totals = columns_of(book.policy), _Totals()
    for result in book:
        totals.add(result, columns)
    with book.store.writing(name) as file:
        file.writelines(f"{line}\n" for line in _page(book, columns, totals))


def _page(book: Gradebook, columns: list[Column], totals: _Totals) -> Iterator[str]:
    style, script = (_beside(f"class_page.{ending}") for ending in ("css", "js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    allowed = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    modules = ", ".join(f"{n:02d}" for n in book.policy.modules)
    yield '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{allowed}">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>Class results</title><style>{style}</style></head><body><h1>Class results</h1>"
    yield f'<p class="quiet">Modules {modules}. Graded by cardwright {course_version()}, '
    yield "in a sandbox.</p>" if book.policy.limits.sandbox else "with no sandbox.</p>"
    yield '<div class="panels">'
    yield from _scores(book, totals.scores)
    yield from _misconceptions(totals)
    yield "</div>"
    yield from _unmatched(book)
    yield from _students(book, columns, totals)
    yield f"<script>{script}</script></body></html>"


def _scores(book: Gradebook, scores: list[float]) -> Iterator[str]:
    out_of = book.policy.max_score
    yield f"<section><h2>Scores</h2><p>{len(scores)} of {len(book.students)} students have a score."
    if scores and out_of:
        yield f"Out of {number(out_of)}, the median is <b>{number(median(scores))}</b> "
        yield f"and the mean is <b>{number(fmean(scores))}</b>.</p>"
        bands = Counter(min(int(_BANDS * score / out_of), _BANDS - 1) for score in scores)
        yield '<div class="bars">'
        for band in range(_BANDS):
            height = round(110 * bands[band] / max(bands.values()))
            yield f'<div>{bands[band]}<i style="height:{height}px"></i>{band * 10}%+</div>'
        yield "</div>"
    yield "</section>"


def _misconceptions(totals: _Totals) -> Iterator[str]:
    yield "<section><h2>Most common misconceptions</h2>"
    ranked = sorted(totals.misconceptions.items(), key=lambda item: (-len(item[1]), item[0][0]))
    for (module, known), students in ranked[:_MOST_MISCONCEPTIONS]:
        yield (
            f'<details><summary><b class="count">{len(students)}</b> {_text(known.title)} '
            f'<span class="quiet">{find_module(module).folder.name}</span></summary>'
            f'<p>{_text(known.hint)}</p><p class="quiet">{_text("; ".join(students))}</p></details>'
        )
    yield "</section>" if ranked else "<p>No engine fails in a known way.</p></section>"


def _unmatched(book: Gradebook) -> Iterator[str]:
    if rows := list(left_out(book)):
        yield f"<details><summary><b>{len(rows)} left out of the imports</b></summary><ul>"
        yield from (f"<li>{_text(f'{to}: {who} {why}.')}</li>" for to, who, why in rows)
        yield "</ul></details>"


def _students(book: Gradebook, columns: list[Column], totals: _Totals) -> Iterator[str]:
    yield '<h2>Students</h2><p><input type="search" aria-label="Name" placeholder="Find a name">'
    yield '<select aria-label="Flag"><option value="">Any flag, or none</option>'
    for kind, count in totals.flags.most_common():
        yield f'<option value="{_text(kind)}">{_text(kind)} ({count})</option>'
    yield '</select> <span class="quiet">A cell is the percentage of tests passed: darker is worse.'
    yield "D is the drop, ? cannot verify, &middot; not attempted, c came from catch-up, and a from"
    yield "--answer. Click a heading to sort. Flags change no score.</span></p>"
    yield '<div class="scroll"><table><thead><tr><th class="name"></th><th></th><th></th>'
    for group, count in Counter(column.group for column in columns).items():
        yield f'<th class="group" colspan="{count}" title="{_text(group)}">{_text(group)}</th>'
    yield '</tr><tr><th class="name"><button>Student</button></th>'
    yield '<th><button>Score</button></th><th class="flags"><button>Flags</button></th>'
    for column in columns:
        yield f'<th title="{_text(column.title)}"><button>{_text(column.label)}</button></th>'
    yield '</tr><tr><th class="name">Class mean</th>'
    yield f"<td>{number(round(fmean(totals.scores), 1)) if totals.scores else ''}</td><td></td>"
    for shares in (totals.shares[column] for column in columns):
        yield _cell(graded_cell(fmean(shares)) if shares else Cell())
    yield "</tr></thead><tbody>"
    yield from (_row(result, columns) for result in book)
    yield "</tbody></table></div>"


def _row(result: StudentResult, columns: list[Column]) -> str:
    name, flags = _text(result.student), _flags(result)
    told = "".join(f"<p>{_text(message)}</p>" for message in flags.values())
    chips = " ".join(f"<span>{_text(kind)}</span>" for kind in flags)
    return (
        f'<tr data-flags="{_text(" ".join(flags))}"><th class="name" title="{name}">{name}</th>'
        f'<td class="score">{number(result.score)}</td>'
        + '<td class="flags">'
        + (f"<details><summary>{chips}</summary>{told}</details>" if flags else "")
        + f"</td>{''.join(map(_cell, cells_of(result, columns)))}</tr>"
    )


def _cell(cell: Cell) -> str:
    shade = (
        "" if cell.share is None else f' class="h{5 if cell.share == 1 else int(cell.share * 5)}"'
    )
    return f"<td{shade}>{cell.text}</td>"


def _flags(result: StudentResult) -> dict[str, str]:
    found = {} if result.score is not None else {result.status.value: result.reason[:500]}
    if result.receipt.late:
        found["late"] = " ".join(result.receipt.notes)
    for flag in result.flags:
        found[flag.kind] = f"{found.get(flag.kind, '')} {flag.message}"
    return found | likeness(result.similarity)


def _text(text: str) -> str:
    return escape(one_line(text))


def _beside(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
