"""A checkpoint prints `pytest -k NAME`, which selects every test whose name holds NAME."""

import re

from cardwright.course.modules import all_modules


def test_a_checkpoints_command_selects_one_test():
    names, checkpoints = [], []
    for module in all_modules():
        for file in (file for stage in module.stages for file in stage.test_files):
            names += re.findall(r"^def (test_\w+)", file.read_text("utf-8"), re.MULTILINE)
        lesson = module.lesson.read_text("utf-8")
        checkpoints += re.findall(r"<!-- checkpoint (test_\w+)", lesson)
    selected = {each: [name for name in names if each in name] for each in checkpoints}
    assert selected == {each: [each] for each in checkpoints} and checkpoints
