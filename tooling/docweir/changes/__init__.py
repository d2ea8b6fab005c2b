"""What a change does: the findings it adds, and what readers gain and lose."""

from docweir.changes.since import new_findings

__all__ = ["new_findings"]
