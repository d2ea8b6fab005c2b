"""Markup that did not do what it was typed for, found in what the parser produced.

Markup characters that are still in the text that readers get, and were not escaped, passed through
or in code, are a slip. So are typed characters that reached nobody. Each check takes one such
symptom, and works back to its cause for the message and the fix. See `registry`.
"""

from docweir.formats.asciidoc.slips.walk import find_slips

__all__ = ["find_slips"]
