"""Writing a file that the user asked for."""

from pathlib import Path

from cardwright.errors import BadInput
from cardwright.files.problems import shown_path


def write_text(path: Path, text: str) -> None:
    """Makes the folder if need be. An earlier file stays whole until the new one is."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(text.encode("utf-8", "backslashreplace"))
        partial.replace(path)
    except OSError as error:
        cause = f"{shown_path(path)} cannot be written: {error.strerror}."
        raise BadInput(cause, "Choose another folder.") from None


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """A name that overwrites nothing."""
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}_{number}{suffix}"
    return path
