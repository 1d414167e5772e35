"""`drop`: opening, restarting and finishing an Expansion Drop."""

from cardwright.course.modules import Module, all_modules, find_module
from cardwright.support.errors import BadInput
from cardwright.support.text import name_some
from cardwright.workspace import drop_cards
from cardwright.workspace.change import Change, changing
from cardwright.workspace.handout import hand_out
from cardwright.workspace.layout import Workspace
from cardwright.workspace.record import DropRecord
from cardwright.workspace.report import Advice, Report


def open_drop(workspace: Workspace, number: int, answer: bool = False) -> Report:
    module = find_module(number)
    with changing(workspace) as change:
        if number > change.record.current_module:
            raise BadInput(
                f"Drop {module.label} ends a module that you have not started.",
                f"Start it with `cardwright start-module {module.label}`.",
            )
        drop = change.record.drops.get(number, DropRecord())
        # A drop that ended with no card was only passed over, so it can simply be opened again.
        if drop.end is not None and drop_cards.added_during_drop(change, module):
            again = f"cardwright drop {module.label} --restart"
            if answer:
                raise BadInput(
                    f"Drop {module.label} is finished.", f"To do it again, run `{again}`."
                )
            change.report.done.append(f"Drop {module.label} is finished. `{again}` does it again.")
            change.report.next_step = _see_verdict(module)
            return change.report

        if drop.is_open:
            change.report.done.append(f"Drop {module.label} is already open, on the same base.")
            if hand_out(change):
                change.commit("Update the course files")
        else:
            _take_base(change, module, drop)
        brief = f"course/{module.folder.name}/expansion/README.md"
        change.report.next_step = Advice(
            f"Read {brief}, and write the card in cards/. Leave the engine as it is. Then:",
            "cardwright expansion-check",
        )
        if answer:
            _copy_answer(change, module, drop)
    return change.report


def finish_drop(workspace: Workspace, number: int) -> Report:
    module = find_module(number)
    with changing(workspace) as change:
        if _opened_drop(change, module).is_open:
            finish_open_drop(change)
        elif change.record.drops[number].end is None:
            raise BadInput(
                f"Drop {module.label} was restarted, and has no base yet.",
                f"Take one with `cardwright drop {module.label}`.",
            )
        else:
            change.report.done.append(f"Drop {module.label} was already finished.")
            change.report.finished_drop = number
        if number == change.record.current_module:
            change.report.next_step = start_next_module(number)
    return change.report


def restart_drop(workspace: Workspace, number: int) -> Report:
    module = find_module(number)
    with changing(workspace) as change:
        if _opened_drop(change, module).base is None:
            change.report.done.append(f"Drop {module.label} is already waiting for a new base.")
        else:
            _give_up_base(change, module)
        change.report.next_step = Advice(
            "If the engine needs a change, make it now. When `cardwright check` passes, take a new "
            "base and get the card back:",
            f"cardwright drop {module.label}",
        )
    return change.report


def finish_open_drop(change: Change) -> None:
    """Ends the open drop, if any, before a command hands out files or replaces the engine."""
    if (number := change.record.open_drop) is None:
        return
    module = find_module(number)
    change.mention_ignored_code()
    has_card = bool(drop_cards.added_during_drop(change, module))
    change.save(f"Write the card for drop {module.label}" if has_card else "Save work in progress")
    drop = change.record.drops[number]
    end = change.commit(f"Finish drop {module.label}")
    judged = ["src", "cards", "tests"] if module.drop.own_tests else ["src", "cards"]
    if base := drop.base and change.find(drop.base):
        drop.engine_changed = change.engine_differs(base, end)
    drop.end = change.fingerprinted(end, *judged)
    change.commit_record(f"Record the end of drop {module.label}")
    said = f"Finished drop {module.label} at commit {end[:7]}."
    if not has_card:
        said += f" It has no card yet: `cardwright drop {module.label}` opens it again at any time."
    change.report.done.append(said)
    change.report.finished_drop = number


def restart_open_drop(change: Change) -> None:
    """Restarts the open drop, if any, before a command takes the engine away from under it."""
    if (number := change.record.open_drop) is not None:
        _give_up_base(change, find_module(number))
        way_back = "To open the drop again, with any card that you had written:"
        change.report.ways_back.append(Advice(way_back, f"cardwright drop {number:02d}"))


def start_next_module(number: int) -> Advice:
    following = next((module for module in all_modules() if module.number > number), None)
    if following is None:
        return Advice("That was the last module. To see it all:", "cardwright status")
    return Advice(f"Go on to {following.title}:", f"cardwright start-module {following.label}")


def _take_base(change: Change, module: Module, drop: DropRecord) -> None:
    finish_open_drop(change)
    change.mention_ignored_code()
    change.save()
    if _engine_changed(change, drop):
        drop.restarts += 1
    drop.base = drop.end = drop.engine_changed = None
    change.record.drops[module.number] = drop
    hand_out(change)
    # A card written early stays on disk but out of the base, so that it still counts as new.
    early = drop_cards.named_like_answer(change.root, module)
    cards = [*early, *drop_cards.bring_back(change, module)]
    base = change.commit(f"Open drop {module.label}", without=cards)
    drop.base = change.fingerprinted(base, "src", "cards")
    change.commit_record(f"Record the base of drop {module.label}")
    change.report.done.append(
        f"Opened drop {module.label}: {module.drop.card}. Its base is commit {drop.base[:7]}: "
        "your engine must stay as it is there."
    )
    if early:
        change.report.done.append(f"You already have {name_some(early)}, which counts as new.")


def _engine_changed(change: Change, drop: DropRecord) -> bool:
    if drop.engine_changed is not None:
        return drop.engine_changed
    base, end = (each and change.find(each) for each in (drop.base, drop.end))
    return bool(base and end and change.engine_differs(base, end))


def _give_up_base(change: Change, module: Module) -> None:
    change.save()
    drop_cards.set_aside(change, module)
    drop = change.record.drops[module.number]
    drop.base = drop.end = drop.engine_changed = None
    drop.restarts += 1
    change.commit(f"Restart drop {module.label}")
    change.report.done.append(
        f"Restarted drop {module.label}. A restart is reported, and costs no points."
    )


def _copy_answer(change: Change, module: Module, drop: DropRecord) -> None:
    answer = {f"cards/{file.name}": file.read_bytes() for file in module.drop.answer_files}
    present = {
        path: (change.root / path).read_bytes()
        for path in drop_cards.named_like_answer(change.root, module)
        if (change.root / path).is_file()
    }
    if module.drop.own_tests:
        tests = module.drop.own_tests_path
        answer[tests] = module.drop.answer_tests.read_bytes()
        if (change.root / tests).is_file():
            present[tests] = (change.root / tests).read_bytes()
    if present != answer:
        # The learner's own try goes even if its file has another name: card names are unique.
        saved = change.write({**dict.fromkeys(present), **answer})
        if theirs := [path for path in present if present[path] != answer.get(path)]:
            change.offer_back(
                f"That replaced your {name_some(theirs)}. To get it back:", saved, *theirs
            )
    drop.answer_used = True
    change.commit_record(f"Record that drop {module.label} used the answer")
    if not answer.keys() <= set(change.files("")):  # An ignore rule would hide it from the check.
        change.commit(f"Copy the answer to drop {module.label}")
    change.report.done.append(
        f"Copied the answer to {name_some(list(answer))}. The record says that you used it."
    )
    change.report.next_step = Advice(
        "Read the card, then try it on your engine:", "cardwright expansion-check"
    )


def _opened_drop(change: Change, module: Module) -> DropRecord:
    if module.number not in change.record.drops:
        raise BadInput(
            f"Drop {module.label} has not been opened.",
            f"Open it with `cardwright drop {module.label}`.",
        )
    return change.record.drops[module.number]


def _see_verdict(module: Module) -> Advice:
    return Advice("See its verdict:", f"cardwright expansion-check --module {module.label}")
