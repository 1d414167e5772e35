"""`full-set`: handing out the words that no module teaches, and the sets that need them."""

from cardwright.course.card_sets import CardSet, full_set, sets_of
from cardwright.course.modules import modules_of
from cardwright.support.errors import BadInput
from cardwright.workspace.change import changing
from cardwright.workspace.drops import finish_open_drop
from cardwright.workspace.handout import hand_out
from cardwright.workspace.layout import Workspace
from cardwright.workspace.record import Record
from cardwright.workspace.report import Advice, Report


def open_set(workspace: Workspace, wanted: CardSet) -> Report:
    """Hands out a set, and any before it that the learner lacks: its cards may name theirs."""
    last, every = modules_of(wanted.game)[-1], sets_of(wanted.game)
    with changing(workspace) as change:
        record, report = change.record, change.report
        if record.current_module < last.number:
            cause = (
                f"The full set comes with module {last.label}, and you are on "
                f"{record.current_module:02d}. It holds the answers to the drops."
            )
            raise BadInput(
                f"{wanted.title} builds on the full set. {cause}" if wanted.is_expansion else cause,
                f"`{support_command(wanted, record)}` already shows how much of it your engine "
                "can play.",
            )
        if due := [each for each in every[: every.index(wanted) + 1] if each not in record.sets]:
            finish_open_drop(change)
            change.save()
            record.full_set = True
            record.expansions += [each.name for each in due if each.is_expansion]
            hand_out(change)
            change.commit(f"Start {wanted.title if wanted.is_expansion else 'the full set'}")
            report.done += map(_handed_out, due)
        else:
            report.done.append(f"{set_heading(wanted)} was already handed out.")
        report.next_step = Advice(
            "See which word would unlock the most cards:", support_command(wanted, record)
        )
    return report


def set_heading(card_set: CardSet) -> str:
    return card_set.title if card_set.is_expansion else "The full set"


def set_in_hand(record: Record) -> CardSet:
    """The set that a command means if none is named: the latest handed out, or else the first."""
    return record.sets[-1] if record.full_set else full_set()


def support_command(card_set: CardSet, record: Record) -> str:
    return "cardwright support" + f" --set {card_set.name}" * (card_set != set_in_hand(record))


def _handed_out(card_set: CardSet) -> str:
    size = f"{len(card_set.members)} cards with their scenarios"
    if card_set.is_expansion:
        return (
            f"{card_set.title}, {size}, is in course/{card_set.name}/. Its words are all in the "
            "rulebook, and the catalog now has examples from it. Count how many of its cards pass "
            "before you change your engine."
        )
    return (
        f"The {card_set.title} set, {size}, is in course/{card_set.name}/. The rulebook, the "
        "contract and the catalog now have its words, and your own cards may use them. "
        "`cardwright status` keeps the score."
    )
