"""The inline level of AsciiDoc, with a source position for every character.

Substitutions run in Asciidoctor's order over a `Run`: characters that each know their origin, in
which markup that has been recognised shrinks to a token. `pipeline` has the order.
"""

from docweir.formats.asciidoc.inline.result import Inline

__all__ = ["Inline"]
