"""The GitHub Actions workflow for a workspace."""

import json
import re
from importlib.metadata import distribution
from urllib.parse import urlsplit

from cardwright.grading.exports.templating import filled_template
from cardwright.support.errors import BadInput
from cardwright.workspace.change import write_files
from cardwright.workspace.locate import WORKFLOW_PATH, Workspace

# Never a bare name: cardwright is on no registry, so a name would find a stranger's package.
_SOURCE = re.compile(r"((git\+)?https?://[^/]|\./)[!-~]*")
_EXAMPLE = "--source git+https://HOST/OWNER/cardwright@TAG, or the URL of a wheel"


def write_workflow(workspace: Workspace, source: str | None, force: bool = False) -> str:
    """Gives the source that the workflow installs from. Nothing is committed."""
    source = _checked(source or origin(distribution("cardwright").read_text("direct_url.json")))
    text = filled_template("workflow.yml", source=json.dumps(source))
    file = workspace.root / WORKFLOW_PATH
    if (
        file.is_file()
        and not force
        and file.read_bytes().splitlines() != text.encode().splitlines()
    ):
        raise BadInput(
            f"{WORKFLOW_PATH} exists and differs, so it was left as it is.",
            "Add --force to replace it.",
        )
    write_files(workspace.root, {WORKFLOW_PATH: text.encode()})
    return source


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
