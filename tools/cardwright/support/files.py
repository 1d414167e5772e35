"""Writing a file so that it is either whole or as it was, and naming files in messages."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cardwright.support.errors import BadInput
from cardwright.support.text import visible

_USUAL_FIX = "Check that you may write there, and that no program has it open."


@contextmanager
def replacing(path: Path, fix: str = _USUAL_FIX) -> Iterator[Path]:
    """Gives a draft to write, which takes the name `path` only once the block has finished."""
    draft = path.with_name(f"{path.name}.{os.getpid()}~")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        draft.replace(path)
    except OSError as error:
        raise BadInput(f"{shown_path(path)} cannot be written: {error.strerror}.", fix) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(path: Path, text: str, fix: str = _USUAL_FIX) -> None:
    """Writes UTF-8 with Unix line ends, atomically. Makes the folder if need be."""
    with replacing(path, fix) as draft:
        draft.write_bytes(text.encode("utf-8", "backslashreplace"))


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """A name that overwrites nothing."""
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}_{number}{suffix}"
    return path


def shown_path(path: Path) -> str:
    """A path as the user would type it from where they are."""
    here = Path.cwd()
    return visible(str(path.relative_to(here) if path.is_relative_to(here) else path))


def quoted_path(path: Path) -> str:
    """`shown_path` as one word of a command that is to be pasted into a shell."""
    shown = shown_path(path)
    return f'"{shown}"' if os.name == "nt" else shlex.quote(shown)
