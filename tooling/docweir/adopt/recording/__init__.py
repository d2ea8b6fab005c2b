"""`init --from`: the calls of a team's own build, and the settings that they imply."""

from docweir.adopt.recording.interpretation import interpret
from docweir.adopt.recording.run import record_calls

__all__ = ["interpret", "record_calls"]
