from importlib import import_module

import pytest

from cardwright.engines.in_process import InProcess
from cardwright.engines.spec import REFERENCE


@pytest.fixture(scope="module")
def harness():
    """The reference's own harness. While a test has it, `engine` can be imported too."""
    loader = InProcess(REFERENCE)
    with loader.visiting():
        yield import_module("harness")
    loader.close()
