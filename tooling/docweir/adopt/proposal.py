"""What `init` proposes."""

from msgspec import Struct

from docweir.adopt.documents import Documents
from docweir.adopt.splitting import Splitting
from docweir.adopt.vale import ValeSettings
from docweir.adopt.variants import Attributes, Variants


class Proposal(Struct):
    layout: Documents
    variants: Variants
    vale: ValeSettings
    notes: list[str]  # What a person should look at.
    attribute_files: list[str]
    attributes: Attributes  # For every variant.
    # A first lint adds the rest.
    unresolved: list[str] = []  # Attributes that nothing defines.
    placeholders: list[str] = []
    macros: list[str] = []  # Those of Asciidoctor's extensions.
    splitting: Splitting | None = None
