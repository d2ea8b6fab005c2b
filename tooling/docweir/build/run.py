"""Building variants side by side, and publishing them if all succeed."""

import contextlib
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from multiprocessing.connection import Connection, wait
from pathlib import Path

from docweir.build.outcome import ENDED_EARLY, BuildWarning, Outcome, no_progress
from docweir.build.publish import Staging, check_replaceable, staging
from docweir.build.worker import Worker
from docweir.checks.leak import Leak
from docweir.errors import DocweirError, unexpected
from docweir.parallel import Progress, cores
from docweir.project import Project
from docweir.settings import Variant

# Fills a folder with a variant, given an empty folder for scratch and a number of processes.
Export = Callable[[Project, Variant, Path, Path, int, Progress], Outcome]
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
    export = _export_for(format)
    if not project.all_pages and not project.conf_path:
        source = project.settings.root / project.settings.source
        raise DocweirError(
            f"{source}: no pages to build: no AsciiDoc book, and no .rst file. For Markdown, set "
            "'markdown = true'"
        )
    try:
        with (
            staging(out, [variant.name for variant in variants]) as stage,
            tempfile.TemporaryDirectory(prefix="docweir-", ignore_cleanup_errors=True) as scratch,
        ):
            outcomes = _export_all(export, project, variants, stage, Path(scratch), progress)
            if all(outcome.is_publishable(strict=strict) for outcome in outcomes.values()):
                stage.publish()
    except OSError as error:
        raise DocweirError(
            f"{out}: cannot be written: {_cause(error, out)}. Nothing was published."
        ) from None
    return outcomes


def _cause(error: OSError, out: Path) -> str:
    """Names a file that is elsewhere, as when the disk for temporary files is the full one."""
    file = error.filename2 or error.filename
    elsewhere = isinstance(file, str | Path) and not Path(file).is_relative_to(out)
    return f"{error.strerror or error}{f' ({file})' if elsewhere else ''}"


def check_output(out: Path, variants: Sequence[Variant]) -> None:
    """Refuse now, rather than after a long lint, what `build` would refuse to replace."""
    for variant in variants:
        check_replaceable(out / variant.name)


def _export_for(format: str) -> Export:
    """Imports it here, once, rather than in each worker."""
    if format == "adoc":
        from docweir.build.exports.show import export_adoc

        return export_adoc
    if format == "docbook":
        from docweir.build.exports.docbook import export_docbook

        return export_docbook
    from docweir.build.sphinx.site import SphinxExport

    return SphinxExport(format)


def _export_all(
    export: Export,
    project: Project,
    variants: Sequence[Variant],
    stage: Staging,
    scratch: Path,
    progress: Progress,
) -> dict[str, Outcome]:
    at_once = _variants_at_once(project, variants)
    jobs = max(1, cores() // at_once)
    waiting = list(variants)
    running: dict[Connection, tuple[str, Worker]] = {}
    steps = dict.fromkeys((variant.name for variant in variants), 0)
    outcomes: dict[str, Outcome] = {}
    with contextlib.ExitStack() as cleanup:
        while waiting or running:
            while waiting and len(running) < at_once:
                variant = waiting.pop(0)
                folders = stage.folder(variant.name), scratch / variant.name
                worker = Worker(_work, export, project, variant, *folders, jobs, fork=True)
                cleanup.callback(worker.stop)
                running[worker.pipe] = variant.name, worker
            for pipe in [pipe for ready in wait(running) for pipe in running if pipe is ready]:
                name, worker = running[pipe]
                message = _receive(pipe)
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
            or project.written_by_conf(variant)
            or not extensions.are_known(conf.extensions)
        ):
            return 1  # One variant could write a source while another variant reads it.
    # Three at once keep two cores busy to the end, where two and then one would not.
    return min(len(variants), 2 * cores() - 1)


def _receive(pipe: Connection) -> Outcome | int:
    try:
        message: Outcome | int | Exception = pipe.recv()
    except EOFError:
        return Outcome(failure=ENDED_EARLY)
    if isinstance(message, Exception):
        raise message
    return message


def _work(
    pipe: Connection,
    export: Export,
    project: Project,
    variant: Variant,
    output: Path,
    scratch: Path,
    jobs: int,
) -> None:
    def progress(done: int, total: int) -> None:
        pipe.send(_STEPS * done // total)

    try:
        scratch.mkdir()
        outcome = export(project, variant, output, scratch, jobs, progress)
        if variant.forbid and not outcome.failure:
            outcome = replace(
                outcome, warnings=outcome.warnings + _leaks(project, variant, output, jobs)
            )
        pipe.send(outcome)
    except (DocweirError, OSError) as error:
        pipe.send(error)
    except Exception as error:
        pipe.send(unexpected(error))


def _leaks(project: Project, variant: Variant, output: Path, jobs: int) -> tuple[BuildWarning, ...]:
    """Search the finished output. The rule's level says whether a leak stops the build."""
    from docweir.gate import find_leaks

    level = project.settings.rules.get(Leak.name, Leak.severity)
    if level == "off" or {"Variants", "Variants.*", Leak.name} & {
        *project.conf(variant).suppress_warnings
    }:
        return ()
    leaks = find_leaks(project, variant, output, jobs)
    return tuple(BuildWarning(*leak, Leak.name, harmless=level != "error") for leak in leaks)
