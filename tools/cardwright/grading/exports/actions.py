"""The GitHub Actions workflow for a workspace."""

import json
import re
from importlib.metadata import distribution
from urllib.parse import urlsplit

from cardwright.grading.exports.templating import filled_template
from cardwright.support.errors import BadInput
from cardwright.support.files import replacing
from cardwright.support.git import Git
from cardwright.support.trees import FileData, read_file
from cardwright.workspace.change import changing
from cardwright.workspace.layout import WORKFLOW_PATH, Workspace
from cardwright.workspace.report import Advice, Report
from cardwright.workspace.trees import same_content

# Never a bare name: cardwright is on no registry, so a name would find a stranger's package.
_SOURCE = re.compile(r"((git\+)?https?://[^/]|\./)[!-~]*")
_EXAMPLE = "--source git+https://HOST/OWNER/cardwright@TAG, or the URL of a wheel"


def write_workflow(workspace: Workspace, source: str | None, force: bool = False) -> Report:
    """Writes the workflow, and leaves it uncommitted. One that it replaces is committed first."""
    source = _checked(source or origin(distribution("cardwright").read_text("direct_url.json")))
    text = filled_template("workflow.yml", source=json.dumps(source))
    workflow, report = FileData(text.encode()), Report()
    found = read_file(workspace.root, WORKFLOW_PATH)
    if found is None:
        with replacing(workspace.root / WORKFLOW_PATH) as draft:
            draft.write_bytes(workflow.content)
    elif not same_content(found, workflow):
        if not force:
            raise BadInput(
                f"{WORKFLOW_PATH} exists and differs, so it was left as it is.",
                "Add --force to replace it.",
            )
        with changing(workspace) as change:
            saved = change.write({WORKFLOW_PATH: workflow})
            change.offer_back("The old workflow is saved. To get it back:", saved, WORKFLOW_PATH)
        report = change.report
    git = Git(workspace.root)
    commands = [
        git.command_line("add", WORKFLOW_PATH),
        git.command_line("commit", "-m", "Check every push", WORKFLOW_PATH),
    ]
    report.done.append(f"Wrote {WORKFLOW_PATH}, which installs cardwright from {source}")
    report.next_step = Advice("Commit it, then push to GitHub:", "\n".join(commands))
    return report


def origin(direct_url: str | None) -> str:
    """What pip would need to install this same cardwright again, from its own record."""
    record = json.loads(direct_url or "{}")
    url, vcs = record.get("url", ""), record.get("vcs_info")
    if not url.startswith(("http://", "https://")):
        raise BadInput(
            "This cardwright was not installed from a web address, so the workflow cannot tell "
            "where to get it.",
            f"Say where with {_EXAMPLE}.",
        )
    source = f"{vcs['vcs']}+{url}@{vcs['commit_id']}" if vcs else str(url)
    return source + (f"#subdirectory={folder}" if (folder := record.get("subdirectory")) else "")


def _checked(source: str) -> str:
    if not _SOURCE.fullmatch(source) or re.search(r"\$\{\{|[\[\]]", source):
        raise BadInput(
            f"{source!r} is neither a web address nor a path in the workspace that starts with ./",
            f"Give {_EXAMPLE}.",
        )
    if "@" in urlsplit(source).netloc:
        raise BadInput(
            "That source has a user name or a token in it, and the workflow is committed.",
            "Give one that needs none, or commit a wheel and give its path, starting with ./",
        )
    return source
