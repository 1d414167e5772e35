"""Waiting for a learner to save."""

from collections.abc import Iterator
from pathlib import Path

from cardwright.support.ignored_files import is_always_ignored
from cardwright.workspace.layout import RECORD_NAME, Workspace


def saves(workspace: Workspace) -> Iterator[None]:
    """Yields once straight away, and then whenever the engine or the current module changes."""
    from watchfiles import watch

    def matters(_change: object, path: str) -> bool:
        name = Path(path).relative_to(workspace.root).as_posix()
        return name == RECORD_NAME or (name.startswith("src/") and not is_always_ignored(name))

    # The root is watched because `reset` and `catch-up` replace src/ itself.
    batches = watch(
        workspace.root,
        watch_filter=matters,
        yield_on_timeout=True,
        rust_timeout=200,
        ignore_permission_denied=True,
    )
    next(batches)  # Starts the watcher, so that a save during the first run is not missed.
    yield
    for changes in batches:
        if changes:
            yield
