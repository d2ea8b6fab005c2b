"""`docweir serve`"""

import contextlib
import threading
from pathlib import Path

import click

from docweir.cli.options import attribute_option, config_option, echo, variant_option
from docweir.serve import Preview, PreviewServer, watch
from docweir.settings import load_settings
from docweir.settings.overrides import Overrides, with_attributes
from docweir.source.signals import interrupt_on_stop_signals


@click.command("serve")
@variant_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="PORT",
    help="Default: 8000. With 0, any free port.",
)
@attribute_option
@config_option
def command(
    variants: tuple[str, ...], port: int, attributes: Overrides, config: Path | None
) -> None:
    """Preview every variant on loopback, with its findings.

    Pages are rebuilt and reloaded when you save.
    """
    preview = Preview(lambda: with_attributes(load_settings(config), attributes), variants, _say)
    interrupt_on_stop_signals()
    with (
        contextlib.suppress(KeyboardInterrupt),
        contextlib.closing(preview),
        PreviewServer(preview, port) as server,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        click.echo(f"Previewing {', '.join(preview.variants)} at {server.address}")
        _say("Press Ctrl-C to stop.")
        for saved in watch(preview.settings.root, preview.settings.styles_paths, preview.uses):
            preview.refresh(saved)


def _say(message: str) -> None:
    with contextlib.suppress(OSError):  # The preview outlives a closed pipe.
        echo(message, err=True)
