"""Modules 23 and 24 are graded as the tavern's are."""

from cardwright.course.stages.wrong import write_wrong_engine, wrong_engines
from cardwright.grading.outputs.feedback import feedback
from cardwright.grading.policy import Policy
from cardwright.grading.sample_class import do_module
from cardwright.grading.student import grade_workspace
from cardwright.grading.surprise.generating import generate
from cardwright.grading.surprise.proof import prove, references
from cardwright.workspace.layout import Workspace


def surprise_for(module, folder):
    with references(module) as engines:
        return prove(generate(folder, module, "1", engines, cards=1, plays=1), engines)


def test_a_right_stack_game_and_a_wrong_heist_each_get_their_own_score(make_workspace, tmp_path):
    workspace, wrong = Workspace(make_workspace()), wrong_engines(24)[0]
    do_module(workspace, 24)
    write_wrong_engine(wrong, workspace.src)
    policy = Policy((23, 24), {"unseen": 0}, surprises=(surprise_for(23, tmp_path / "stack"),))

    result = grade_workspace(workspace.root, policy, "student")

    stack, heist = result.modules
    assert stack.points == stack.max_points > 0
    assert [(drop.name, drop.points) for drop in result.surprises] == [("stack", 2)]
    assert 0 < heist.points < heist.max_points
    assert (stack.misconception, heist.misconception.name) == (None, wrong.name)
    assert wrong.title in " ".join(feedback(result).split())
