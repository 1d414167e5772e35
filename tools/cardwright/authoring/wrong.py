"""The tests have teeth: they reject each known-wrong engine, and `check` can name it."""

from collections.abc import Iterator, Mapping, Sequence

from cardwright.authoring.files import keep_fresh, shown
from cardwright.authoring.module_engines import Bench, failures
from cardwright.checking.failure import Status
from cardwright.checking.misconceptions import (
    best_match,
    signature,
    signatures_file,
    signatures_text,
)
from cardwright.checking.results import TestResult
from cardwright.checking.run import run_tests
from cardwright.course.modules import Module
from cardwright.course.stages.wrong import write_wrong_engine, wrong_engines
from cardwright.engines.spec import EngineSpec
from cardwright.support.errors import BadInput

FEWEST = 3


def check_wrong_engines(bench: Bench) -> Iterator[str]:
    module = bench.module
    engines = wrong_engines(module)
    if len(engines) < FEWEST:
        yield f"{shown(module.folder / 'wrong')} has {len(engines)} engines, and needs {FEWEST}."
    if not engines:
        return
    if failed := failures(bench.tests):
        yield f"No rejection means anything while stage {module.label} itself fails:{failed}"
        return
    runs = {}
    for wrong in engines:
        engine = EngineSpec(bench.scratch / f"wrong-{wrong.name}" / "src")
        try:
            write_wrong_engine(wrong, engine.src)
        except BadInput as error:
            yield str(error)
        else:
            runs[wrong.name] = run_tests(engine, [module.number])
    yield from check_rejections(module, runs)
    if len(runs) == len(engines):
        signatures = {name: signature(results) for name, results in runs.items()}
        yield from keep_fresh(signatures_file(module), signatures_text(signatures), bench.write)


def check_rejections(module: Module, runs: Mapping[str, Sequence[TestResult]]) -> Iterator[str]:
    signatures = {name: signature(results) for name, results in runs.items()}
    required = {stage.number for stage in module.stages if not stage.optional}
    for name, results in runs.items():
        where = shown(module.folder / "wrong" / f"{name}.toml")
        alike = [other for other in runs if other != name and signatures[other] == signatures[name]]
        if all(result.passed for result in results):
            yield f"{where} passes every test. Add one that catches it."
        elif not any(result.status is Status.WRONG for result in results):
            yield f"{where} is broken rather than wrong: it fails no assertion.{failures(results)}"
        elif all(result.passed for result in results if result.stage in required):
            yield f"{where} is caught only by an optional stage, which a learner may skip."
        elif alike:
            yield f"{where} fails exactly as {alike[0]} does. Add a test that tells them apart."
        elif (named := best_match(module, results, signatures)) != name:
            yield (
                f"{where} would be diagnosed as {named or 'nothing'}. "
                "In the first stage that it fails, it must fail an assertion in a way of its own."
            )
