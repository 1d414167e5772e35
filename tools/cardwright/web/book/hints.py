"""The hints of `cardwright hint`, each folded inside the one before."""

from markupsafe import Markup

from cardwright.course.modules import Module, Stage
from cardwright.course.stages.symbols import excerpt
from cardwright.web.book.rendering import listing, render_prose
from cardwright.web.book.templating import fill
from cardwright.workspace.hints import drop_hints

_LANGUAGES = {"py": "python", "md": "markdown"}


def stage_fold(module: Module, stage: Stage) -> Markup:
    excerpts = [
        (name, listing(excerpt(module.number, name), _language(name))) for name in stage.reference
    ]
    return fill(
        "hints.html",
        subject=f"stage {stage.number}",
        nudges=[render_prose(text) for text in stage.hints],
        warning="the reference's answer. Open it only if you want to be told",
        answer=render_prose("How the reference does it. Your design may differ."),
        excerpts=excerpts,
    )


def drop_fold(module: Module) -> Markup:
    """The last hint only names the command that gives the card, so that its use is recorded."""
    hints = drop_hints(module)
    return fill(
        "hints.html",
        subject="the drop",
        nudges=[render_prose(text) for text in hints.nudges],
        warning="how to get the finished card",
        answer=render_prose(hints.answer),
        excerpts=[],
    )


def _language(reference: str) -> str:
    suffix = reference.partition("::")[0].rpartition(".")[2]
    return _LANGUAGES.get(suffix, suffix)
