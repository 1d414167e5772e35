"""One seed's cases and the reference's answers, made once and kept in a folder for all to read."""

import hashlib
import secrets
import shutil
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event, Thread

from filelock import FileLock

from cardwright.analysis.unseen.batches import (
    Order,
    Trial,
    make_batch,
    orders_for_cells,
    worthwhile_jobs,
)
from cardwright.analysis.unseen.cases import Case
from cardwright.analysis.unseen.cells import Cell
from cardwright.analysis.unseen.exam import Exam
from cardwright.course.installation import installed_digest
from cardwright.course.levels import level_of
from cardwright.play.match import Opening
from cardwright.play.transcripts import Script
from cardwright.support.errors import BadInput, CardwrightError
from cardwright.support.json_values import Json
from cardwright.support.versioned import read_versioned, write_versioned
from cardwright.support.workers import map_in_workers

FOLDER = "unseen"
_FORMAT = 1
_SEED_FILE = "seed.json"
_PREFIX = "answers-"


def draw_seed() -> int:
    """The largest kind that TOML holds, so that it can be copied into a policy."""
    return secrets.randbits(63)


def kept_seed(folder: Path) -> int:
    """The folder's own, which is drawn the first time."""
    if not (file := folder / _SEED_FILE).exists():
        write_versioned(file, _FORMAT, {"seed": draw_seed()})
    if type(seed := (read_versioned(file, _FORMAT) or {}).get("seed")) is not int:
        raise BadInput(
            f"{file} is damaged, or cannot be read.",
            "Restore it, or delete it to draw a new seed for the unseen cases.",
        )
    return seed


@dataclass(frozen=True)
class StoredExams:
    """Any process may ask for an exam. Whichever first needs a batch makes it, under a lock."""

    folder: Path
    seed: int = field(repr=False)

    @classmethod
    def under(cls, parent: Path, seed: int | None) -> "StoredExams":
        """With no seed, the folder's own. Removes the answers for any other seed or course."""
        seed = kept_seed(parent) if seed is None else seed
        folder = parent / f"{_PREFIX}{_digest(seed, installed_digest())}"
        for stale in set(parent.glob(f"{_PREFIX}{'[0-9a-f]' * 16}")) - {folder}:
            shutil.rmtree(stale, ignore_errors=True)
        return cls(folder, seed)

    @property
    def seed_digest(self) -> str:
        """Stands for the seed in a student's result."""
        return _digest(self.seed)

    def exam(self, module: int) -> Exam:
        return Exam(module, [self._batch(each) for each in orders_for_cells(self.seed, module)])

    def missing(self, modules: Sequence[int]) -> list[Order]:
        orders = (each for module in modules for each in orders_for_cells(self.seed, module))
        return [each for each in orders if not self._file(each).exists()]

    def make(self, orders: Sequence[Order], jobs: int) -> Generator[None, None, None]:
        """Yields once for each batch, when it is stored."""
        if (jobs := min(jobs, worthwhile_jobs(len(orders)))) > 1:
            yield from map_in_workers(self._make, orders, jobs)
        else:
            yield from map(self._make, orders)

    @contextmanager
    def making_meanwhile(self, modules: Sequence[int], jobs: int) -> Iterator[None]:
        """Other processes make what is missing, from the end, to meet those who need it in turn."""
        orders, is_over = self.missing(modules)[::-1], Event()
        if not (jobs := min(jobs, worthwhile_jobs(len(orders)))):
            yield
            return

        def work() -> None:
            # Whoever needs a batch that could not be made meets the same fault, and reports it.
            made = map_in_workers(self._make, orders, jobs)
            with suppress(CardwrightError, OSError), closing(made):
                for _ in made:
                    if is_over.is_set():
                        return

        (thread := Thread(target=work, daemon=True)).start()
        try:
            yield
        finally:
            is_over.set()
            thread.join()

    def _batch(self, order: Order) -> list[Trial]:
        self._make(order)
        if (trials := _read(self._file(order))) is None:
            _write(self._file(order), trials := make_batch(order).trials)
        return trials

    def _make(self, order: Order) -> None:
        if not (file := self._file(order)).exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(file.with_suffix(".lock")):
                if not file.exists():
                    _write(file, make_batch(order).trials)

    def _file(self, order: Order) -> Path:
        return self.folder / f"{order.module:02d}-{order.index:02d}.json"


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _write(file: Path, trials: Sequence[Trial]) -> None:
    write_versioned(file, _FORMAT, {"trials": list(map(_encoded, trials))}, indent=None)


def _read(file: Path) -> list[Trial] | None:
    """None if it is damaged."""
    try:
        return list(map(_decoded, (read_versioned(file, _FORMAT) or {})["trials"]))
    except (KeyError, TypeError):
        return None


def _encoded(trial: Trial) -> Json:
    level = {"level": trial.case.level.module}
    return vars(trial) | {
        "case": vars(trial.case) | level,
        "script": vars(trial.script) | {"opening": vars(trial.script.opening) | level},
        "cell": vars(trial.cell),
    }


def _decoded(trial: Json) -> Trial:
    def fields(stored: Json, *tuples: str) -> Json:
        level = {"level": level_of(stored["level"])} if "level" in stored else {}
        return stored | level | {key: tuple(stored[key]) for key in tuples}

    script = fields(trial["script"], "calls", "card_names")
    script["opening"] = Opening(**fields(script["opening"], "placements"))
    case, cell = Case(**fields(trial["case"], "calls")), Cell(**trial["cell"])
    return replace(Trial(**trial), case=case, script=Script(**script), cell=cell)
