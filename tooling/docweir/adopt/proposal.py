"""What `init` proposes."""

from msgspec import Struct, field

from docweir.adopt.addresses import Addresses
from docweir.adopt.as_built import AsBuilt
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
    python: str | None = None
    as_built: AsBuilt | None = None  # Without a recorded build, the rest is guessed.
    # A first lint adds the rest.
    reaches_outside: bool = False  # The documents use files outside the root.
    unresolved: list[str] = []  # Attributes that nothing defines.
    from_build: list[str] = []  # Those that are in such wide use that the build must give them.
    placeholders: list[str] = []
    macros: list[str] = []  # Those of Asciidoctor's extensions.
    lowered: dict[str, tuple[str, str]] = {}  # By rule or check: its level, and why.
    splitting: Splitting | None = None
    addresses: Addresses = field(default_factory=Addresses)
