"""`catch-up`: going on from the reference engine, and going back to one's own."""

from cardwright.course.layout import PRACTICE
from cardwright.course.modules import find_module, modules_through
from cardwright.course.registry import own_game_folders
from cardwright.course.stages.derive import stage_sources
from cardwright.course.stages.exercise import PLAYBOOK, answered_files
from cardwright.engines.engine_toml import ENGINE_FILE
from cardwright.support.errors import BadInput
from cardwright.support.trees import FileData, read_file
from cardwright.workspace.change import Change, changing
from cardwright.workspace.drops import finish_open_drop, restart_open_drop, start_next_module
from cardwright.workspace.handout import hand_out
from cardwright.workspace.layout import Workspace
from cardwright.workspace.modules import read_lesson
from cardwright.workspace.record import CatchUp
from cardwright.workspace.report import Advice, Report
from cardwright.workspace.tour import TOUR_PATH, write_tour
from cardwright.workspace.trees import is_ignore_file


def catch_up(workspace: Workspace, number: int) -> Report:
    if (workspace.src / ENGINE_FILE).is_file():
        raise BadInput(
            "`catch-up` is for Python only: the reference engine is in Python, and "
            f"src/{ENGINE_FILE} says that yours is not. Nothing was changed.",
            "To read the reference, make a second workspace with `cardwright init DIR`, and run "
            f"`cardwright catch-up {number:02d}` there.",
        )
    module = find_module(number)
    with changing(workspace) as change:
        record, report = change.record, change.report
        sources = stage_sources(number)
        engine = {f"src/{path}": text.encode() for path, text in sources.items()}
        engine[TOUR_PATH] = write_tour(module, sources).encode()
        answers = _exercise_answers(number)

        change.mention_ignored_code()
        finish_open_drop(change)
        is_repeat = record.caught_up and record.caught_up[-1].module == number
        if is_repeat and _holds(change, "src", engine) and _holds(change, PRACTICE, answers):
            report.done.append(f"src/ already holds the reference engine of module {module.label}.")
        else:
            own_engine = change.fingerprinted(change.save(), "src", PRACTICE)
            change.commit_record(f"Record your own engine before module {module.label}'s")
            covered = [
                each.number
                for each in modules_through(number)
                if not record.catch_up_covering(each.number)
            ]
            entry = CatchUp(number, own_engine, covered, record.current_module, record.module_start)
            _install(change, engine, answers, entry)
            report.done.append(
                f"src/ now holds the reference engine of module {module.label}, {module.title}, "
                f"and {TOUR_PATH} shows you around it. The record says that you caught up."
            )
            if answers:
                report.done.append(
                    f"{PRACTICE}/ now holds the exercise's answers. Yours are saved."
                )
            way_back = f"Your own engine is saved in commit {own_engine[:7]}. To go back to it:"
            report.ways_back.append(Advice(way_back, "cardwright catch-up --undo"))
        report.next_step = _after_catching_up(change, number)
    return report


def undo_catch_up(workspace: Workspace, number: int | None = None) -> Report:
    """Undoes the latest catch-up. With a `number`, only if it was to that module."""
    with changing(workspace) as change:
        record, report = change.record, change.report
        if not any(number in (None, each.module) for each in record.caught_up):
            which = "" if number is None else f" to module {number:02d}"
            report.done.append(f"There is no catch-up{which} to undo.")
            return report
        latest = record.caught_up[-1]
        if number not in (None, latest.module):
            raise BadInput(
                f"Your latest catch-up was to module {latest.module:02d}, and it must be "
                "undone first.",
                "Run `cardwright catch-up --undo`.",
            )
        own_engine = change.require(latest.own_engine)

        restart_open_drop(change)
        folders = ["src", PRACTICE] if _exercise_answers(latest.module) else ["src"]
        saved = change.restore(own_engine, *folders)
        record.undone_catch_ups.append(record.caught_up.pop())
        # Modules that only the catch-up started go again; any that the learner went on to stay.
        if record.current_module == latest.module:
            record.current_module = max([latest.previous_module, *record.drops])
        same_module = record.current_module == latest.previous_module
        record.module_start = latest.previous_start if same_module else latest.own_engine
        change.commit(f"Undo the catch-up to module {latest.module:02d}")
        if hand_out(change):
            change.commit(f"Go back to module {record.current_module:02d}")
        else:
            change.commit_record("Record the course's version")

        report.done.append(
            f"src/ is your own engine again, as it was before `catch-up {latest.module:02d}`. "
            f"Your current module is {record.current_module:02d}."
        )
        if change.git.paths("ls-tree", saved, "src"):
            change.offer_back(
                "The engine that you had until now is saved. To get it back:", saved, "src"
            )
    return report


def _exercise_answers(number: int) -> dict[str, bytes]:
    answers = (
        each for module in modules_through(number) for each in answered_files(module).items()
    )
    return {path: text.encode() for path, text in answers if path != PLAYBOOK}


def _install(
    change: Change, engine: dict[str, bytes], answers: dict[str, bytes], entry: CatchUp
) -> None:
    record = change.record
    record.current_module = max(record.current_module, entry.module)
    hand_out(change)
    change.commit(f"Start the modules through {entry.module:02d}")
    change.replace(engine | answers, *(["src", PRACTICE] if answers else ["src"]))
    record.caught_up.append(entry)
    caught_up = change.commit(f"Catch up to module {entry.module:02d}")
    record.module_start = change.fingerprinted(caught_up, "src")
    change.commit_record(f"Record the catch-up to module {entry.module:02d}")


def _holds(change: Change, folder: str, files: dict[str, bytes]) -> bool:
    if not files:
        return True
    present = [path for path in change.files(folder) if not is_ignore_file(path)]
    games = own_game_folders(present)
    found = {path: read_file(change.root, path) for path in present if not path.startswith(games)}
    return found == {path: FileData(content) for path, content in files.items()}


def _after_catching_up(change: Change, number: int) -> Advice:
    current = change.record.current_module
    if number < current:
        return read_lesson(find_module(current), current)
    if number in change.record.drops and change.record.drops[number].end is not None:
        return start_next_module(number)
    return Advice("Take the tour, then try this module's drop:", f"cardwright drop {number:02d}")
