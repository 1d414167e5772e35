"""Has version 0.1.0 make the files that later versions must go on reading.

    python tests/compatibility/make_fixtures.py CHECKOUT

CHECKOUT is commit 11b4963, installed in its own `.venv`. This writes `made-by-0.1.0.tar.xz` beside
itself, and the fingerprints of that version's code into the package.
"""

import getpass
import json
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.grading.similarity import given
from cardwright.support.versioned import write_versioned

ARCHIVE = Path(__file__).with_name("made-by-0.1.0.tar.xz")
POLICY = """\
format = 1
modules = [1, 2]
due = 2090-01-01T23:59:00-05:00
engines = ["python"]

[weights]
module_02 = 20

[credit]
catch_up = 0.5

[limits]
call_seconds = 5
"""
# It fails test_the_same_card_twice_is_a_duplicate_too, and no other test.
ONE_FAULT = """
_load_cards = load_cards

def load_cards(cards, schema):
    if len(cards) == 2 and cards[0] == cards[1]:
        cards = cards[:1]
    return _load_cards(cards, schema)
"""
WRITE_STAGE = """
import sys, pathlib
from cardwright.stages.derive import write_stage
write_stage(int(sys.argv[1]), pathlib.Path("src"))
"""
COPY_ANSWER = """
import sys, shutil
from cardwright.course.modules import find_module
for file in find_module(int(sys.argv[1])).drop.answer_files:
    shutil.copy(file, "cards")
"""
PRINT_FINGERPRINTS = """
import json
from cardwright.grading.similarity import given
def added(through):
    return [sorted(through(n) - (through(n - 1) if n else set())) for n in range(25)]
print(json.dumps({
    "handed_out": added(given.handed_out),
    "stages": added(given.supplied_by_catch_up),
    "finished": sorted(given.reference(0)),
}))
"""


class Release:
    def __init__(self, checkout):
        self.checkout = checkout
        self._environment = {
            "PATH": os.environ["PATH"],
            "TZ": "UTC",
            "PYTHONDONTWRITEBYTECODE": "1",
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_TEMPLATE_DIR": "",
            **{f"GIT_{who}_NAME": "learner" for who in ("AUTHOR", "COMMITTER")},
            **{f"GIT_{who}_EMAIL": "learner@example.com" for who in ("AUTHOR", "COMMITTER")},
        }

    def cardwright(self, folder, *words):
        return self._run(folder, "cardwright", *words)

    def python(self, folder, code, *words):
        return self._run(folder, "python", "-c", code, *words)

    def _run(self, folder, program, *words):
        command = [self.checkout / ".venv" / "bin" / program, *map(str, words)]
        done = subprocess.run(
            command, cwd=folder, env=self._environment, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


def make_workspaces(release, folder):
    folder.mkdir()
    names = "two-drops", "caught-up", "skipped-ahead"
    for name in names:
        release.cardwright(folder, "init", name)
    drops, caught_up, skipped = (folder / name for name in names)

    # Drop 01 is finished. Drop 02 is open, and an edit made during it was put back.
    for number in (1, 2):
        release.cardwright(drops, "start-module", number)
        release.python(drops, WRITE_STAGE, number)
        release.cardwright(drops, "drop", number)
        release.python(drops, COPY_ANSWER, number)
    add_to_harness(drops, "\n# Written during the drop.\n")
    release.cardwright(drops, "put-back")
    decks = shutil.copy(min(release.checkout.glob("course/decks/*.json")), drops / "notes")
    capture = "--reference", "--games", 1, "--capture", "notes/captures"
    release.cardwright(drops, "simulate", Path(decks).relative_to(drops), *capture)

    release.python(caught_up, WRITE_STAGE, 1)
    add_to_harness(caught_up, ONE_FAULT)
    release.cardwright(caught_up, "catch-up", 1)
    release.cardwright(caught_up, "start-module", 2)
    release.python(caught_up, WRITE_STAGE, 2)
    release.cardwright(caught_up, "catch-up", 4)
    release.cardwright(skipped, "catch-up", 4)


def add_to_harness(root, code):
    with (root / "src" / "harness.py").open("a", encoding="utf-8") as harness:
        harness.write(code)


def make_term(release, folder):
    make_workspaces(release, folder / "workspaces")
    (folder / "hand-ins").mkdir()
    for root in sorted((folder / "workspaces").iterdir()):
        release.cardwright(root, "submit", "-o", f"../../hand-ins/{root.name}.zip")
    (folder / "term.toml").write_text(POLICY, encoding="utf-8")
    release.cardwright(folder, "surprise", "generate", "exam", "--module", 2, "--seed", "fixture")
    options = "--config", "term.toml", "--drops", "exam", "--out", "out"
    release.cardwright(folder, "grade", "hand-ins", *options)


def require_portable(folder, *private):
    for file in (each for each in folder.rglob("*") if each.is_file()):
        content = file.read_bytes()
        if file.suffix == ".zip":
            with zipfile.ZipFile(file) as archive:
                content = b"".join(map(archive.read, archive.namelist()))
        for text in private:
            assert os.fsencode(text) not in content, f"{file} holds {text}"


def without_owner(member):
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def main(checkout):
    release = Release(Path(checkout).resolve())
    with TemporaryDirectory() as scratch:
        assert "0.1.0" in release.cardwright(scratch, "--version")
        fingerprints = json.loads(release.python(scratch, PRINT_FINGERPRINTS))
        write_versioned(given.FIRST_RELEASE, given.FORMAT, fingerprints, indent=None)
        make_term(release, Path(scratch))
        require_portable(Path(scratch), scratch, release.checkout, f"{getpass.getuser()}@")
        with tarfile.open(ARCHIVE, "w:xz") as archive:
            for each in sorted(Path(scratch).iterdir()):
                archive.add(each, each.name, filter=without_owner)


if __name__ == "__main__":
    main(*sys.argv[1:])
