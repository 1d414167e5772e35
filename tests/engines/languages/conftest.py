import shutil
import subprocess
from pathlib import Path

import pytest

from cardwright.course.layout import TRACKS
from cardwright.engines.launch import engine_spec
from cardwright.workspace.creation import create_workspace


@pytest.fixture(scope="session")
def node_modules(node, tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    shutil.copy(TRACKS / "typescript" / "package.json", folder)
    install = [node, "install", "--no-package-lock", "--no-audit", "--no-fund"]
    subprocess.run(install, cwd=folder, check=True)
    return folder / "node_modules"


@pytest.fixture(scope="session")
def typescript_workspace(node_modules, tmp_path_factory):
    """Makes a workspace with the whole engine. Packages are where `npm install` puts them."""

    def make():
        workspace = create_workspace(tmp_path_factory.mktemp("typescript"), "typescript")
        shutil.copytree(Path(__file__).with_name("typescript"), workspace.src, dirs_exist_ok=True)
        shutil.copytree(node_modules, workspace.root / "node_modules", symlinks=True)
        return workspace

    return make


@pytest.fixture(scope="session")
def typescript_engine(typescript_workspace):
    return engine_spec(typescript_workspace().root)
