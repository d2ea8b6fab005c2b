"""Building variants, and publishing them."""

from docweir.build.live.site import LiveSite
from docweir.build.outcome import BuildWarning, Outcome
from docweir.build.publish import check_replaceable
from docweir.build.run import build

__all__ = ["BuildWarning", "LiveSite", "Outcome", "build", "check_replaceable"]
