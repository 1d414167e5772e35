"""Joining the files in `web/` into one page that asks nothing of any other."""

import json
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import is_dataclass
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from cardwright.course.registry import course_games
from cardwright.web.viewer.failure_pages import failure_title
from cardwright.web.viewer.story import Story

_WEB = Path(__file__).with_name("web")
# Each game has one script, which tells the rest how to draw it and how to put it into words.
TABLE_FILES = [
    *(_WEB / name for name in ("base.css", "table.css", "dom.js", "theme.js", "table.js")),
    *(_WEB / name for name in ("arrows.js", "triggers.js", "steps.js", "any_game.js")),
    *(_WEB / name for name in ("own_events.js", "any_game.css", "fitting.css", "fitting.js")),
    *(file for game in course_games() for file in sorted(game.folder.glob("page.*"))),
]
_VIEWER_FILES = ("viewer.html", "viewer.css", "timeline.js", "inspector.js", "verdict.js")


def viewer_page(story: Story) -> str:
    files = [*TABLE_FILES, *(_WEB / name for name in (*_VIEWER_FILES, "viewer.js"))]
    return assemble(
        failure_title(story.title) if story.verdict else story.title, files, _packed(story)
    )


def assemble(title: str, files: Sequence[Path], data: object, connect: str = "'none'") -> str:
    """The scripts share one scope, in the order given. Nothing else is allowed to run."""

    def joined(suffix: str) -> str:
        return "\n".join(file.read_text("utf-8") for file in files if file.suffix == suffix)

    script = joined(".js")
    return Template((_WEB / "page.template").read_text("utf-8")).substitute(
        title=escape(title),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        connect=connect,
        style=joined(".css"),
        body=joined(".html"),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
    )


def _packed(story: Story) -> list[Any]:
    """Views mostly repeat each other, so each distinct list or dict is written once.

    Within one, `[n]` stands for entry n. The story itself is the last.
    """
    entries: list[Any] = []
    known: dict[str, int] = {}

    def pack(value: Any) -> Any:
        if is_dataclass(value):
            value = vars(value)
        if isinstance(value, dict):
            entry: Any = {key: pack(each) for key, each in value.items()}
        elif isinstance(value, list | tuple):
            entry = [pack(each) for each in value]
        else:
            return value
        if (at := known.setdefault(repr(entry), len(entries))) == len(entries):
            entries.append(entry)
        return [at]

    pack(story)
    return entries
