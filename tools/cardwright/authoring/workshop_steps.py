"""What each kind of directive does in a workshop's workspace, and what it puts on the page."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from difflib import unified_diff
from itertools import takewhile
from pathlib import Path

from cardwright.authoring.contents import fenced, unknown
from cardwright.authoring.files import read_text
from cardwright.course.lesson_directives import Directive
from cardwright.course.stages.patches import patched, read_patches
from cardwright.course.stages.source import Source
from cardwright.course.stages.symbols import symbol_text
from cardwright.course.workshops import Workshop
from cardwright.support.errors import BadInput
from cardwright.support.suggestions import suggest
from cardwright.support.toml import read_toml
from cardwright.support.trees import work_files, write_files
from cardwright.workspace.layout import is_inside

_PROGRAMS = {
    "cardwright": [sys.executable, "-m", "cardwright"],
    "pytest": [sys.executable, "-m", "pytest"],
    "python": [sys.executable],
    **{name: [name] for name in ("git", "cp", "mv", "rm", "mkdir")},
}
_SECONDS = 600
_LANGUAGES = {".py": "python", ".json": "json", ".toml": "toml", ".md": "markdown"}
_OPTION = re.compile(r"[a-z]+=.*")
_LEFT_OUT = "..."
# What differs from run to run: times, speeds, commits' hashes, and pytest's account of the machine.
_VARIES = (
    r"\d[\d,.]* ?(?:ms|s|seconds?|min)\b(?: \(\d+:\d\d:\d\d\))?"
    r"|\d[\d,.]*(?= \w+(?: a second|/s\b))"
    r"|\b[0-9a-f]{7,64}\b"
    r"|^(?:platform \w+ --|plugins:) .*|(?<!\S)={3,}(?!\S)"
)


@dataclass(frozen=True)
class Reader:
    """Does what a workshop's page says, in a workspace."""

    workshop: Workshop
    root: Path

    def follow(self, directive: Directive, current: str) -> str:
        """Takes one step, and gives what the page should show of it.

        That is `current`, what it shows now, if the two differ only as any two runs do.
        """
        if directive.kind not in _KINDS:
            raise unknown("directive for a workshop", directive.kind, _KINDS)
        step, usage = _KINDS[directive.kind]
        arguments, options = _parse(directive, usage)
        fresh = step(self, arguments, options)
        if directive.kind != "shell":
            return fresh
        try:
            varies = re.compile("|".join(filter(None, [options.get("varies"), _VARIES])), re.M)
        except re.error as error:
            raise BadInput(f"`varies` is not a regular expression: {error}.") from None
        return current if varies.sub("\0", current) == varies.sub("\0", fresh) else fresh


def _parse(directive: Directive, usage: str) -> tuple[list[str], dict[str, str]]:
    """A command's options come before it, so that it may have an `=` of its own."""
    form = f"Write <!-- {directive.kind} {usage} -->."
    malformed = BadInput(f"This `{directive.kind}` directive is not well formed.", form)
    try:
        words = shlex.split(directive.text)
    except ValueError:
        raise malformed from None
    is_command = usage.endswith("...")
    given = list((takewhile if is_command else filter)(_OPTION.fullmatch, words))
    arguments = words[len(given) :] if is_command else [w for w in words if w not in given]
    options = dict(word.split("=", 1) for word in given)
    takes = sum("=" not in word for word in usage.split())
    if (
        not (arguments if is_command else len(arguments) == takes)
        or options.keys() - set(re.findall(r"(\w+)=", usage))
        or not all(options.get(key, "0").isdecimal() for key in ("exit", "lines"))
    ):
        raise malformed
    return arguments, options


def _shell(reader: Reader, command: Sequence[str], options: Mapping[str, str]) -> str:
    if command[0] not in _PROGRAMS:
        raise unknown("program that a workshop may run", command[0], _PROGRAMS)
    typed = " ".join(f'"{word}"' if " " in word else word for word in command)
    try:
        done = subprocess.run(
            [*_PROGRAMS[command[0]], *command[1:]],
            cwd=reader.root,
            env=_environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise BadInput(f"`{typed}` did not end within {_SECONDS} s.") from None
    output = done.stdout.replace(reader.root.as_uri(), f"file:///home/you/{reader.root.name}")
    output = output.replace(str(reader.root), f"/home/you/{reader.root.name}")
    if done.returncode != (expected := int(options.get("exit", "0"))):
        raise BadInput(
            f"`{typed}` ended with exit code {done.returncode}, and not {expected}:\n{output}",
            f"If that is meant, put exit={done.returncode} before the command.",
        )
    return fenced("console", "\n".join([f"$ {typed}", *_part(output, options)]))


def _environment() -> dict[str, str]:
    """A new machine's: none of the author's settings, and output in the order it was printed."""
    settings = ("GIT_", "PYTEST_", "FORCE_COLOR", "PY_COLORS", "CI", "BUILD_NUMBER")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(settings)}
    return kept | {
        "COLUMNS": "100",
        "NO_COLOR": "1",
        "PYTHONUNBUFFERED": "1",
        "PYTHONIOENCODING": "utf-8",
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        **dict.fromkeys(("GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"), "you"),
        **dict.fromkeys(("GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL"), "you@example.com"),
    }


def _file(reader: Reader, arguments: Sequence[str], options: Mapping[str, str]) -> str:
    path, _, name = arguments[0].partition("::")
    text = read_text(_existing(reader.root, path, "The workspace"))
    return _listing(path, symbol_text(Source(text, path), name) if name else text, options)


def _edit(reader: Reader, arguments: Sequence[str], options: Mapping[str, str]) -> str:
    file = _existing(reader.workshop.folder, arguments[0], "The workshop's folder")
    patches = read_patches(read_toml(file), file)
    before = {p.file: read_text(_existing(reader.root, p.file, "The workspace")) for p in patches}
    after = patched(before, patches, file, reader.workshop.since)
    _save(reader, after)
    lines = []
    for path, text in after.items():
        _, _, *hunks = unified_diff(before[path].split("\n"), text.split("\n"), n=2, lineterm="")
        # Line numbers are left out: the reader's own engine has others.
        lines += [f"--- {path}", *("@@" if h.startswith("@@") else h.rstrip() for h in hunks[1:])]
    return fenced("diff", "\n".join(_part("\n".join(lines), options)))


def _write(reader: Reader, arguments: Sequence[str], options: Mapping[str, str]) -> str:
    source, path = arguments
    if not is_inside(path):
        raise BadInput(f"{path} is not in the workspace.", "Give a path from its root.")
    text = read_text(_existing(reader.workshop.folder, source, "The workshop's folder"))
    _save(reader, {path: text})
    return _listing(path, text, options)


def _save(reader: Reader, files: Mapping[str, str]) -> None:
    write_files(reader.root, {path: text.encode() for path, text in files.items()})
    for path in files:  # Python trusts bytecode whose source has the same size and the same second.
        shutil.rmtree((reader.root / path).with_name("__pycache__"), ignore_errors=True)


def _existing(root: Path, path: str, where: str) -> Path:
    if path not in (paths := work_files(root)):
        raise BadInput(f"{where} has no file {path}.", suggest(path, paths, "Check the path."))
    return root / path


def _listing(path: str, text: str, options: Mapping[str, str]) -> str:
    return fenced(_LANGUAGES.get(Path(path).suffix, "text"), "\n".join(_part(text, options)))


def _part(text: str, options: Mapping[str, str]) -> list[str]:
    """The lines that `from`, `to` and `lines` choose, with a mark where any are left out."""
    lines = [line.rstrip() for line in text.strip("\n").splitlines()]
    if options.get("lines") == "0":
        return []
    first = _line_with(options["from"], lines, 0) if "from" in options else 0
    end = _line_with(options["to"], lines, first) + 1 if "to" in options else len(lines)
    end = min(end, first + int(options.get("lines", end)))
    return [_LEFT_OUT] * (first > 0) + lines[first:end] + [_LEFT_OUT] * (end < len(lines))


def _line_with(wanted: str, lines: Sequence[str], start: int) -> int:
    for at in range(start, len(lines)):
        if wanted in lines[at]:
            return at
    raise BadInput(f"No line holds {wanted!r} in:\n" + "\n".join(lines[start:]))


_PART = "[from=TEXT] [to=TEXT] [lines=N]"
_KINDS: dict[str, tuple[Callable[[Reader, Sequence[str], Mapping[str, str]], str], str]] = {
    "shell": (_shell, f"[exit=N] {_PART} [varies=REGEX] COMMAND..."),
    "file": (_file, f"PATH[::NAME] {_PART}"),
    "edit": (_edit, f"PATCHES.toml {_PART}"),
    "write": (_write, f"SOURCE PATH {_PART}"),
}
