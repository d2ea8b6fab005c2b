"""Building variants side by side, and publishing them if all succeed."""

import contextlib
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from multiprocessing.connection import Connection, wait
from pathlib import Path

from docweir.build.outcome import BuildWarning, Outcome
from docweir.build.publish import publish, staging
from docweir.build.task import Task, no_progress
from docweir.build.worker import Worker
from docweir.checks.leak import Leak
from docweir.errors import DocweirError, unexpected
from docweir.parallel import Progress, cores
from docweir.project import Project
from docweir.settings import Variant

_Export = Callable[[Task], Outcome]
_STEPS = 100  # Progress is in percent.


def build(
    project: Project,
    variants: Sequence[Variant],
    out: Path,
    format: str = "html",
    *,
    strict: bool = True,
    progress: Progress = no_progress,
) -> dict[str, Outcome]:
    """Publish each variant as `out/NAME`, unless any outcome is not publishable.

    When `strict`, a warning that is not harmless stops publication too.
    """
    export, names = _export_for(format), [variant.name for variant in variants]
    if not project.all_pages and not project.conf_path:
        source = project.settings.root / project.settings.source
        raise DocweirError(
            f"{source}: no pages to build: no AsciiDoc book, and no .rst file. For Markdown, set "
            "'markdown = true'"
        )
    try:
        with (
            staging(out, names) as stage,
            tempfile.TemporaryDirectory(prefix="docweir-", ignore_cleanup_errors=True) as scratch,
        ):
            at_once = _variants_at_once(project, variants)
            jobs = max(1, cores() // at_once)
            tasks = [
                Task(project, variant, format, stage / name, Path(scratch, name), jobs)
                for name, variant in zip(names, variants, strict=True)
            ]
            outcomes = _export_all(export, tasks, at_once, progress)
            if all(outcome.is_publishable(strict=strict) for outcome in outcomes.values()):
                publish(stage, names)
    except OSError as error:
        raise DocweirError(
            f"{out}: cannot be written: {_cause(error, out)}. Nothing was published."
        ) from None
    return outcomes


def _cause(error: OSError, out: Path) -> str:
    """Describe the error, with its file if that is elsewhere, as a temporary one is."""
    file = error.filename2 or error.filename
    elsewhere = isinstance(file, str | Path) and not Path(file).is_relative_to(out)
    return f"{error.strerror or error}{f' ({file})' if elsewhere else ''}"


def _export_for(format: str) -> _Export:
    """Import the format's export here, once, rather than in each worker."""
    if format == "adoc":
        from docweir.build.exports.show import export_books

        return export_books
    if format == "docbook":
        from docweir.build.exports.docbook.export import export_docbook

        return export_docbook
    from docweir.build.sphinx.site import export_site

    return export_site


def _export_all(
    export: _Export, waiting: list[Task], at_once: int, progress: Progress
) -> dict[str, Outcome]:
    running: dict[Connection, tuple[str, Worker]] = {}
    steps = {task.variant.name: 0 for task in waiting}
    outcomes: dict[str, Outcome] = {}
    with contextlib.ExitStack() as cleanup:
        while waiting or running:
            while waiting and len(running) < at_once:
                task = waiting.pop(0)
                worker = Worker(_work, export, task, fork=True)
                cleanup.callback(worker.stop)
                running[worker.pipe] = task.variant.name, worker
            for pipe in [pipe for ready in wait(running) for pipe in running if pipe is ready]:
                name, worker = running[pipe]
                if isinstance(message := worker.receive(), Exception):
                    raise message
                if isinstance(message, Outcome):
                    outcomes[name] = message
                    worker.stop()
                    del running[pipe]
                steps[name] = _STEPS if isinstance(message, Outcome) else message
                progress(sum(steps.values()) // len(steps), _STEPS)
    return {name: outcomes[name] for name in steps}


def _variants_at_once(project: Project, variants: Sequence[Variant]) -> int:
    from docweir.sphinxext import extensions

    for variant in variants:
        conf = project.conf(variant)
        if (
            conf.has_setup
            or project.conf_run(variant).written
            or not extensions.are_known(conf.extensions)
        ):
            return 1  # One variant could write a source while another variant reads it.
    # Three at once keep two cores busy to the end, where two and then one would not.
    return min(len(variants), 2 * cores() - 1)


def _work(pipe: Connection, export: _Export, task: Task) -> None:
    def progress(done: int, total: int) -> None:
        pipe.send(_STEPS * done // total)

    try:
        task.scratch.mkdir()
        outcome = export(task._replace(progress=progress))
        if task.variant.forbid and not outcome.failure:
            outcome = replace(outcome, warnings=outcome.warnings + _leaks(task))
        pipe.send(outcome)
    except (DocweirError, OSError) as error:
        pipe.send(error)
    except Exception as error:
        pipe.send(unexpected(error))


def _leaks(task: Task) -> tuple[BuildWarning, ...]:
    """Search the finished output. The rule's level says whether a leak stops the build."""
    from docweir.gate import find_leaks

    level = task.project.settings.rules.get(Leak.name, Leak.severity)
    suppressed = task.project.conf(task.variant).suppress_warnings
    if level == "off" or {"Variants", "Variants.*", Leak.name}.intersection(suppressed):
        return ()
    leaks = find_leaks(task.project, task.variant, task.output, task.jobs)
    return tuple(BuildWarning(*leak, Leak.name, harmless=level != "error") for leak in leaks)
