"""The rule on packages: an engine may import the standard library, jsonschema, and its class's."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import PurePosixPath

from cardwright.course.installation import install_command
from cardwright.course.layout import PRACTICE
from cardwright.engines.source_copies import workspace_modules
from cardwright.engines.sources import Sources
from cardwright.engines.spec import EngineSpec, NotAllowed, PackageImport
from cardwright.support.errors import CannotVerify
from cardwright.support.suggestions import nearest

RULE = "An engine may import the standard library, jsonschema, and the packages its class allows."
_IF_A_SLIP = (
    "If it is no package, but a misspelt name or a file missing from src/, mend that and hand in "
    "again."
)
# Names that the course gives to a workspace's own code.
_COURSE_NAMES = ("engine", "harness", "src")


def import_names(packages: Iterable[str]) -> set[str]:
    """What may follow `import`, in lower case, given distributions' names or import names."""
    wanted = set(map(_normal, packages))
    if not wanted:
        return wanted
    supplied = (name for name, owners in _owners().items() if wanted & set(map(_normal, owners)))
    return wanted | {name.lower() for name in supplied}


def distribution_name(package: str) -> str:
    """What pip calls a package, as far as this machine can tell: PyYAML for `yaml`."""
    owners = set(_owners().get(package, ()))
    return owners.pop() if len(owners) == 1 else package


def reported_imports(reported: object, spec: EngineSpec) -> Iterator[PackageImport]:
    """The packages among the imports that a child reports. Mistyped names are none."""
    for each in reported if isinstance(reported, list) else ():
        try:
            found = PackageImport(**each)
            sound = found.name.isidentifier() and found.file.isprintable() and found.line >= 0
        except (TypeError, AttributeError):
            continue
        if sound and (found.installed or not _is_a_slip(found.name, spec)):
            in_practice = spec.src.parent.name == PRACTICE
            yield replace(found, file=f"{PRACTICE}/{found.file}") if in_practice else found


def first_of_each(imports: Iterable[PackageImport]) -> list[PackageImport]:
    """One import for each package: one that the engine cannot do without, if there is one."""
    first: dict[str, PackageImport] = {}
    for each in sorted(imports, key=lambda each: (each.name, each.optional)):
        first.setdefault(each.name, each)
    return list(first.values())


def engine_warnings(sources: Sources | None, imports: Iterable[PackageImport]) -> list[str]:
    """What a learner should know before grading, when their class's policy is not known."""
    return [*(sources.warnings() if sources else ()), *map(_warning, first_of_each(imports))]


def _warning(found: PackageImport) -> str:
    if found.optional:
        return (
            f"{found.place} tries to import {found.name}, and can do without it. It was run "
            "without, as the grader will run it unless your class allows that package."
        )
    said = f"{found.place} imports {found.name}"
    if not found.installed:
        said += (
            ", which is neither in src/ nor installed. If you meant a file of your own, correct "
            "the name or add the file. If you meant a package, add it to cardwright's Python with "
            f"`{install_command('PACKAGE')}`. As it stands, it counts as a package"
        )
    return (
        f"{said}. {RULE} Unless your instructor's policy has `{_policy_line((), [found])}`, the "
        "grader will give this engine no score."
    )


def require_allowed(imports: Iterable[PackageImport], packages: Sequence[str], whose: str) -> None:
    """Raises NotAllowed for a package outside the policy, and CannotVerify for one not installed.

    `whose` names the engine, at the start of a sentence.
    """
    if not (needed := [each for each in first_of_each(imports) if not each.optional]):
        return
    allowed = import_names(packages)
    refused = [each for each in needed if each.name.lower() not in allowed]
    absent = [each.name for each in needed if not each.installed and each not in refused]
    if refused and not any(each.installed for each in refused):
        # Only an installed distribution says what it is imported as, so this may be one of them.
        absent += [package for package in packages if not _is_installed(package)]
    listed = ", ".join(f"{each.name} ({each.place})" for each in refused)
    line = f"`{_policy_line(packages, refused)}` in the --config file"
    if absent:
        raise CannotVerify(
            f"The policy allows {', '.join(absent)}, which the grader's Python does not have."
            + (f" {whose} imports {listed}." if refused else ""),
            f"Install it there with `{install_command(*absent)}`, and grade again. The sandbox "
            "sees an editable install only with --share."
            + (f" If that is another package, allow it with {line}." if refused else ""),
        )
    if refused:
        raise NotAllowed(
            f"{whose} imports {listed}, which this class does not allow. {RULE}",
            f"The instructor can allow it with {line}."
            + ("" if all(each.installed for each in refused) else f" {_IF_A_SLIP}"),
        )


def require_within_reach(imports: Iterable[PackageImport]) -> None:
    """Raises CannotVerify for a package that is not installed, or that the sandbox hides."""
    for each in first_of_each(imports):
        if each.installed or each.optional:
            continue
        needs = f"{each.place} imports {each.name}"
        if each.name in _owners() or find_spec(each.name):
            from cardwright.engines.sandbox import OPT_OUT

            raise CannotVerify(
                f"{needs}, which is installed where the sandbox cannot see it.",
                "Install it without `--editable`. Or, if the engine is your own, run this again "
                f"with the variable {OPT_OUT}=1.",
            )
        raise CannotVerify(
            f"{needs}, which is neither in that commit's src/ nor installed.",
            f"If it is a package, install it: `{install_command('PACKAGE')}`. If it is a slip, "
            "restart the drop and mend it.",
        )


def _policy_line(packages: Sequence[str], more: Iterable[PackageImport]) -> str:
    return f"packages = {json.dumps([*packages, *(distribution_name(e.name) for e in more)])}"


def _is_a_slip(name: str, spec: EngineSpec) -> bool:
    """Whether a module that is nowhere to be found was meant as the learner's own, or Python's."""

    def modules(paths: Iterable[str]) -> set[str]:
        files = (PurePosixPath(path.lower()) for path in paths if path.endswith(".py"))
        return {part for file in files for part in file.with_suffix("").parts}

    name = name.lower()
    own = modules(spec.sources.files if spec.sources else ()) | {*_COURSE_NAMES}
    return bool(
        nearest(name, own, cutoff=0.8)
        or nearest(name, [*sys.stdlib_module_names, "jsonschema"], cutoff=0.9)
        or name in modules(workspace_modules(spec))
    )


def _is_installed(package: str) -> bool:
    known = (name for module, owners in _owners().items() for name in (module, *owners))
    return _normal(package) in map(_normal, known)


def _normal(package: str) -> str:
    """A name without its version, and spelt as an import would be."""
    return re.sub(r"[-.]", "_", re.split(r"[^\w.-]", package.strip())[0]).lower()


@cache
def _owners() -> dict[str, list[str]]:
    """Import name -> the installed distributions that supply it."""
    from importlib.metadata import packages_distributions

    return dict(packages_distributions())
