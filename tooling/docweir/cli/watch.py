"""`docweir lint --watch`"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click

from docweir.cli import print_error
from docweir.cli.lint_request import LintRequest
from docweir.errors import DocweirError, describe
from docweir.serve import watch
from docweir.settings import find_root
from docweir.workspace import Workspace

# For the inputs that send no event, such as a style outside the root, or git's own files.
_POLL_SECONDS = 1.0


def lint_after_each_save(
    request: LintRequest, open_workspace: Callable[[], Workspace], config: Path | None
) -> None:
    """Report at once, and again when an input is saved or the outcome changes, until Ctrl-C."""
    start = Path.cwd().resolve()
    root = config.absolute().parent.resolve() if config else find_root(start) or start
    workspace, linted = None, None
    with suppress(DocweirError):  # Broken settings can be mended, but wrong arguments cannot.
        workspace = open_workspace()
    if workspace:
        request.scope(workspace.project)
    shown: object = None
    with suppress(KeyboardInterrupt):
        for saved in watch(root, poll_seconds=_POLL_SECONDS):
            inputs = workspace.changed_inputs() if workspace else []
            if shown and not saved and not inputs:
                continue
            try:
                workspace = workspace or open_workspace()
                if workspace.refresh() is linted:
                    continue
                report = request.lint(workspace)
            except Exception as error:  # The next save may mend it.
                linted, message = None, describe(error)
                if message != shown:
                    click.clear()
                    print_error(shown := message)
                continue
            linted = workspace.project
            outcome = report.findings, report.hidden, linted.files
            # git rewrites its index even for `git status`.
            if outcome != shown or any(".git" not in path.parts for path in inputs):
                click.clear()
                request.warn(linted)
                request.write(report)
            shown = outcome
            workspace.use_idle_time()
