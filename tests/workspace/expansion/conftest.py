import json
import shutil

import pytest

from cardwright.course.modules import find_module
from cardwright.workspace.expansion.commit_range import find_span
from cardwright.workspace.record_file import read_record


class Learner:
    """A real workspace with an open drop, and what a learner might do in it."""

    def __init__(self, root, module, cli, git):
        self.root, self.module, self._cli, self._git = root, module, cli, git

    @property
    def base(self):
        return read_record(self.root).drops[self.module].base

    @property
    def card_file(self):
        return self.root / "cards" / find_module(self.module).drop.answer_files[0].name

    def git(self, *arguments):
        return self._git(self.root, *arguments)

    def run(self, *arguments, expect=0):
        return self._cli(*arguments, cwd=self.root, expect=expect).stdout

    def check(self, *arguments, expect):
        return json.loads(self.run("expansion-check", *arguments, "--json", expect=expect))

    def offending(self):
        """The first condition alone, which needs no engine and so is quick."""
        span = find_span(self.root, self.module, None)
        found = span.engine_edits(*span.trees())
        return {offence.path: offence.how for offence in found}

    def write(self, path, text="x = 1\n"):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(text.encode())

    def append(self, path, text="SPECIAL = True\n"):
        with (self.root / path).open("ab") as file:
            file.write(text.encode())

    def link(self, path, target):
        try:
            (self.root / path).symlink_to(target)
        except OSError:
            pytest.skip("This account may not make links.")

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--message", "Work")
        return self.git("rev-parse", "HEAD")

    def write_card(self, **changes):
        for file in find_module(self.module).drop.answer_files:
            shutil.copyfile(file, self.root / "cards" / file.name)
        card = json.loads(self.card_file.read_bytes()) | changes
        self.card_file.write_text(json.dumps(card, indent=2), encoding="utf-8")

    def take_base_with(self, code):
        """Start the drop again on an engine whose harness ends with `code`."""
        self.run("drop", self.module, "--restart")
        self.append("src/harness.py", code)
        self.run("drop", self.module)
        self.write_card()

    def clone(self, target, *options):
        self._git(self.root, "clone", *options, self.root.as_uri(), target)
        return Learner(target, self.module, self._cli, self._git)

    def every_file(self):
        """Content and time of everything, git's own files included."""
        return {
            path: (path.read_bytes() if path.is_file() else None, path.lstat().st_mtime_ns)
            for path in self.root.rglob("*")
        }


@pytest.fixture
def at_drop(make_workspace, cli, git):
    """`at_drop(4)` has a correct engine, has opened drop 04, and has written the right card."""

    def make(module):
        learner = Learner(make_workspace(module, drop=module), module, cli, git)
        learner.write_card()
        return learner

    return make


@pytest.fixture
def learner(at_drop):
    return at_drop(1)
