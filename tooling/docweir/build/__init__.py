"""Building variants, and publishing them."""

from docweir.build.live.site import LiveSite
from docweir.build.outcome import BuildWarning, Outcome
from docweir.build.run import build, check_output
from docweir.source.signals import interrupt_on_stop_signals

__all__ = [
    "BuildWarning",
    "LiveSite",
    "Outcome",
    "build",
    "check_output",
    "interrupt_on_stop_signals",
]
