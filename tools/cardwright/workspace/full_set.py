"""`full-set`: handing out the words that no module teaches, and the cards that need them."""

from cardwright.course.card_sets import full_set_names
from cardwright.course.modules import modules_of
from cardwright.course.registry import default_game
from cardwright.support.errors import BadInput
from cardwright.workspace.change import changing
from cardwright.workspace.drops import finish_open_drop
from cardwright.workspace.handout import hand_out
from cardwright.workspace.layout import Workspace
from cardwright.workspace.report import Advice, Report


def open_full_set(workspace: Workspace) -> Report:
    last = modules_of(default_game())[-1]
    with changing(workspace) as change:
        record, report = change.record, change.report
        if record.current_module < last.number:
            raise BadInput(
                f"The full set comes after module {last.label}, and you are on "
                f"{record.current_module:02d}. It holds the answers to the drops.",
                "`cardwright support` already shows how much of it your engine can play.",
            )
        if record.full_set:
            report.done.append("The full set was already handed out.")
        else:
            finish_open_drop(change)
            change.save()
            record.full_set = True
            hand_out(change)
            change.commit("Start the full set")
            report.done.append(
                f"The Classic set, {len(full_set_names())} cards with their scenarios, is in "
                "course/classic/. The rulebook, the contract and the catalog now have its words, "
                "and your own cards may use them. `cardwright status` keeps the score."
            )
        report.next_step = Advice(
            "See which word would unlock the most cards:", "cardwright support"
        )
    return report
