"""`docweir lsp`"""

from pathlib import Path

import click

from docweir.cli.options import attribute_option, config_option
from docweir.settings.overrides import Overrides


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Some editors add it.
@attribute_option
@config_option
def command(attributes: Overrides, config: Path | None) -> None:
    """Run the language server, for an editor, on standard input and output.

    It runs the conf.py and the plugins of the files that are opened, so start it only in a folder
    that you trust.
    """
    from docweir.lsp import serve

    serve(config, attributes)
