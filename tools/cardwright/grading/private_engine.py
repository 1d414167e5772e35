"""Running a student's engine on private cards, so that no error of ours passes on its words.

The engine is handed the private cards, and could quote them in anything that it controls.
"""

import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from cardwright.engines.connection import Engine, connect
from cardwright.engines.packages import RULE, import_names, require_allowed
from cardwright.engines.spec import EngineSpec, NotAllowed, PackageImport
from cardwright.grading.result import RetryAlone
from cardwright.support.errors import CannotVerify
from cardwright.support.text import printable


@contextmanager
def private_engine(spec: EngineSpec, name: str) -> Iterator[Engine]:
    """`name` says what it is to play. Raises NotAllowed at the end, for an import that it made."""
    imports: list[PackageImport] = []
    watched = replace(spec, limits=replace(spec.limits, on_import=imports.append))
    try:
        with connect(watched) as engine:
            yield engine
    except (RetryAlone, NotAllowed):
        raise
    except Exception:
        print(printable(traceback.format_exc()), file=sys.stderr)
        raise CannotVerify(
            f"The grader failed during {name}.", "Its own log says why. Grade again."
        ) from None

    packages = spec.limits.packages or ()
    allowed = import_names(packages)
    for each in imports:
        if each.optional or (each.installed and each.name.lower() in allowed):
            continue
        if written := _as_written(each, spec):
            require_allowed([written], packages, f"During {name}, the engine")
        print(f"During {name}, an engine imported {each.name}.", file=sys.stderr)
        raise NotAllowed(
            f"During {name}, the engine imported a package that it cannot have here. {RULE}",
            "The grader's own log names it, since the name was made up while the engine ran.",
        )


def _as_written(found: PackageImport, spec: EngineSpec) -> PackageImport | None:
    """The same import, placed by reading the source, which was written before any card was seen."""
    statement = re.compile(rf"\b(?:import\b.*|from\s+|import_module\W+)\b{found.name}\b")
    for path in spec.sources.files if spec.sources else ():
        if path.endswith(".py") and (file := spec.src.parent / path).is_file():
            lines = file.read_text(encoding="utf-8", errors="replace").splitlines()
            for number, line in enumerate(lines, start=1):
                if statement.search(line):
                    return replace(found, file=path, line=number)
    return None
