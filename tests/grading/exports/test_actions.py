"""The workflow, and the report that it makes."""

import json
import shutil
import subprocess

import pytest
from markdown_it import MarkdownIt

from cardwright.grading.exports.actions import origin
from cardwright.grading.sample_class import add_to_harness, write_card
from cardwright.support.errors import BadInput
from cardwright.workspace.layout import WORKFLOW_PATH, Workspace

SOURCE = "git+https://example.com/course/cardwright@v1#subdirectory=it's"


@pytest.fixture
def report(cli, tmp_path, monkeypatch):
    """Gives the lines of the log, and the job summary."""

    def run(root, expect):
        summary = tmp_path / "summary.md"
        summary.unlink(missing_ok=True)
        monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
        log = cli("export", "actions-report", cwd=root, expect=expect).output
        return log.splitlines(), summary.read_text(encoding="utf-8")

    return run


def test_the_workflow_passes_actionlint(cli, lacking, make_workspace):
    actionlint = shutil.which("actionlint") or lacking("actionlint")
    root = make_workspace()
    cli("export", "actions", "--source", SOURCE, cwd=root, expect=0)
    done = subprocess.run([actionlint, WORKFLOW_PATH], cwd=root, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_the_workflow_has_all_history_no_token_and_the_source(cli, make_workspace):
    root = make_workspace()
    cli("export", "actions", "--source", SOURCE, cwd=root, expect=0)
    text = (root / WORKFLOW_PATH).read_text(encoding="utf-8")
    for wanted in ("fetch-depth: 0", "persist-credentials: false", f'"{SOURCE}"'):
        assert wanted in text


def test_a_workflow_that_differs_is_replaced_only_on_request(cli, make_workspace):
    root = make_workspace()
    for _ in range(2):
        cli("export", "actions", "--source", SOURCE, cwd=root, expect=0)
    assert "--force" in cli("export", "actions", "--source", "./a.whl", cwd=root, expect=2).output
    assert SOURCE in (root / WORKFLOW_PATH).read_text(encoding="utf-8")
    cli("export", "actions", "--source", "./a.whl", "--force", cwd=root, expect=0)
    assert "./a.whl" in (root / WORKFLOW_PATH).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "source",
    [
        "cardwright",
        "/home/me/cardwright",
        "https://me:token@example.com/a.whl",
        "https://example.com/${{github.token}}",
        "https://example.com/a\nrun: b",
    ],
)
def test_a_source_that_would_not_work_or_would_leak_is_refused(cli, make_workspace, source):
    root = make_workspace()
    cli("export", "actions", "--source", source, cwd=root, expect=2)
    assert not (root / ".github").exists()


def test_the_default_source_is_where_pip_got_this_install():
    url = "https://example.com/cardwright"
    cloned = {"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc123"}}
    assert origin(json.dumps(cloned)) == f"git+{url}@abc123"
    assert origin(json.dumps({"url": f"{url}.whl", "archive_info": {}})) == f"{url}.whl"
    for record in (None, json.dumps({"url": "file:///cardwright", "dir_info": {}})):
        with pytest.raises(BadInput, match="--source"):
            origin(record)


def test_exporting_during_a_drop_does_not_spoil_it(cli, git, report, make_workspace, tmp_path):
    root = make_workspace(1, drop=1)
    assert "no card yet" in report(root, expect=0)[1]
    cli("export", "actions", "--source", SOURCE, cwd=root, expect=0)
    write_card(Workspace(root), 1)
    cli("expansion-check", cwd=root, expect=0)
    cli("drop", 1, "--finish", cwd=root, expect=0)

    git(tmp_path, "clone", root.as_uri(), "whole")
    log, summary = report(tmp_path / "whole", expect=0)
    assert summary.endswith("| passed |\n")
    assert not any(line.startswith("::") for line in log)
    git(tmp_path, "clone", "--depth=1", root.as_uri(), "shallow")
    assert "cannot verify" in report(tmp_path / "shallow", expect=3)[1]


def test_a_drop_that_touched_the_engine_fails_the_job(report, make_workspace):
    workspace = Workspace(make_workspace(1, drop=1))
    add_to_harness(workspace, "# an edit\n")
    log, _ = report(workspace.root, expect=1)
    assert log[-1].startswith("::error title=Drop 01%3A ")


def test_a_learners_text_stays_text(report, make_workspace):
    workspace = Workspace(make_workspace(1))
    words = "100%0A\n::warning::one\r::notice::two\n```\n<b>bold</b>\n`````\n# heading \x1b[2J"
    code = f"\ndef view(game):\n    print({words!r})\n    raise ValueError({words!r})\n"
    add_to_harness(workspace, code)
    last_line = len((workspace.src / "harness.py").read_bytes().splitlines())

    (row, *annotations), summary = report(workspace.root, expect=1)
    assert row.startswith("01 ")
    assert annotations
    for line in annotations:
        assert line.startswith(f"::error file=src/harness.py,line={last_line},title=Module 01%2C")
        assert "100%250A" in line
        assert line.isprintable()
    blocks = MarkdownIt("commonmark").parse(summary)
    assert {block.type for block in blocks if "<b>bold" in block.content} == {"fence"}


def test_an_error_reaches_the_log_only_as_an_annotation(report, make_workspace):
    root = make_workspace()
    (root / "src" / "engine.toml").write_text('command = ["::warning::"]', encoding="utf-8")
    (line,), _ = report(root, expect=3)
    assert line.startswith("::error title=Nothing could be checked::")
