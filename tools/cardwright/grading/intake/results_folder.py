"""How a folder that `grade` wrote is told from a hand-in."""

from pathlib import Path

RESULTS_MARKER = ".cardwright-results"


def is_results_folder(folder: Path) -> bool:
    try:
        return (folder / RESULTS_MARKER).is_file()
    except OSError:
        return False
