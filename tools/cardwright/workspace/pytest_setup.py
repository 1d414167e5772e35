"""Sets up a run of plain `pytest`: which engine, whose cards, and which folders."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from cardwright.checking.plugin.card_library import WorkspaceCards, answer_cards
from cardwright.checking.plugin.course_tests import CourseTests, OwnTests
from cardwright.course.modules import find_module
from cardwright.documents.words.folder import language_of_workspace
from cardwright.engines.launch import engine_spec
from cardwright.engines.sources import find_sources
from cardwright.engines.spec import REFERENCE, EngineSpec
from cardwright.support.errors import BadInput
from cardwright.workspace.layout import Workspace
from cardwright.workspace.record_file import read_record


def configure(config: pytest.Config, workspace: Workspace | None) -> None:
    spec = _chosen_engine(config) or (engine_spec(workspace.root) if workspace else REFERENCE)
    in_process = not config.getoption("engine_child")
    if workspace is None:
        root = spec.src.parent if config.getoption("engine_wrong") else None
        tests = CourseTests(
            spec, in_process=in_process, learner_cards=answer_cards, exercise_root=root
        )
    else:
        config.add_cleanup((own_language := ExitStack()).close)
        own_language.enter_context(language_of_workspace(workspace.root))
        record = read_record(workspace.root)
        own_cards = WorkspaceCards(workspace.cards, record.level)
        module = find_module(record.current_module)
        own_tests = OwnTests(workspace.tests, module, record.level, own_cards.left_out)
        tests = CourseTests(
            spec,
            in_process=in_process,
            learner_cards=own_cards,
            own_tests=own_tests,
            exercise_root=workspace.root,
        )
        _look_in_the_whole_workspace(config, workspace)
    config.pluginmanager.register(tests, "cardwright-course-tests")


def _look_in_the_whole_workspace(config: pytest.Config, workspace: Workspace) -> None:
    """A bare `pytest` in a folder that holds no tests, such as src/, means all of them."""
    if config.args_source is not pytest.Config.ArgsSource.INVOCATION_DIR:
        return
    here = config.invocation_params.dir
    homes = [workspace.tests, *workspace.course.glob("[0-9][0-9]-*")]
    if not any(here.is_relative_to(home) for home in homes):
        config.args = [str(each) for each in (workspace.course, workspace.tests) if each.is_dir()]


def _chosen_engine(config: pytest.Config) -> EngineSpec | None:
    if config.getoption("engine_reference"):
        return REFERENCE
    if folder := config.getoption("engine_src"):
        src = (config.invocation_params.dir / folder).resolve()
        return EngineSpec(src, sources=find_sources(src.parent) if src.name == "src" else None)
    if stage := config.getoption("engine_stage"):
        from cardwright.course.stages.derive import write_stage

        src = _scratch_folder(config)
        write_stage(0 if stage in ("0", "00") else find_module(stage).number, src)
        return EngineSpec(src)
    if wanted := config.getoption("engine_wrong"):
        from cardwright.course.stages.wrong import write_wrong_engine, wrong_engines

        module, _, name = wanted.partition("/")
        known = {wrong.name: wrong for wrong in wrong_engines(find_module(module))}
        if name not in known:
            names = ", ".join(f"{module}/{each}" for each in known) or "none"
            raise BadInput(f"There is no wrong engine {wanted}.", f"That module has: {names}.")
        src = _scratch_folder(config)
        write_wrong_engine(known[name], src)
        return EngineSpec(src)
    return None


def _scratch_folder(config: pytest.Config) -> Path:
    folder = TemporaryDirectory(prefix="cardwright-")
    config.add_cleanup(folder.cleanup)
    return Path(folder.name) / "src"
