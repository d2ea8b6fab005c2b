"""The gate: a search of a variant's finished output for the phrases that it forbids."""

from docweir.gate.attribution import OutputLeak
from docweir.gate.leaks import find_leaks

__all__ = ["OutputLeak", "find_leaks"]
