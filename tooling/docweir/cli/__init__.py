"""The command line: arguments in, exit status out."""

import gc
import importlib
import io
import os
import sys

import click

from docweir import __version__
from docweir.errors import describe
from docweir.libraries import require_libraries

_COMMANDS = (
    "lint",
    "build",
    "show",
    "diff",
    "serve",
    "where",
    "rename",
    "move",
    "lsp",
    "rules",
    "init",
)
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Commands(click.Group):
    """The commands, each imported only when it is used, so that lint never loads Sphinx."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> None:
        try:
            try:
                require_libraries()
                super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            click.echo("docweir: interrupted", err=True)
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            _discard_output()
            ctx.exit(_PIPE_CLOSED)
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except Exception as error:
            if isinstance(error, OSError):
                _discard_output()
            print_error(describe(error))
            ctx.exit(2)


def print_error(message: str) -> None:
    from docweir.report.escape import log_line

    for line in f"docweir: error: {message}".splitlines():
        click.echo(log_line(line), err=True)


def _discard_output() -> None:
    """Keep Python from trying again, and failing again, to flush stdout as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="docweir")
def _docweir() -> None:
    """Lint and build documentation that is written once and published in several variants.

    Exit status: 0 passed; 1 the documents have findings or did not build; 2 wrong usage,
    settings or environment, or a fault in docweir.
    """


def main() -> None:
    # Readers make millions of small objects and few cycles; frequent collection only costs time.
    gc.set_threshold(2_000_000, 20, 100)
    if sys.stdout is None:  # Closed by the caller, who wants only the exit status.
        sys.stdout = io.TextIOWrapper(io.FileIO(os.devnull, "w"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would turn each line end into CRLF, and git would reject a patch.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        _docweir(prog_name="docweir")
    finally:
        gc.freeze()  # Or Python would search them all for cycles, several times, as it exits.
