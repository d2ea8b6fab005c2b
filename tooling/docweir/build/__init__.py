"""Building variants, and publishing them."""

from docweir.build.outcome import BuildWarning, Outcome
from docweir.build.run import build, check_output

__all__ = ["BuildWarning", "Outcome", "build", "check_output"]
