import shutil
import tarfile
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made-by-0.1.0")
    with tarfile.open(Path(__file__).with_name("made-by-0.1.0.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture
def term(unpacked, tmp_path):
    """A copy of all that `make_fixtures.py` had version 0.1.0 make."""
    return shutil.copytree(unpacked, tmp_path / "term")
