"""What `init` proposes."""

from dataclasses import dataclass, field

from docweir.adopt.documents import Documents
from docweir.adopt.splitting import Splitting
from docweir.adopt.trial import Adjustments
from docweir.adopt.vale import ValeSettings
from docweir.adopt.variants import Attributes, Variants


@dataclass(frozen=True)
class Proposal:
    layout: Documents
    variants: Variants
    vale: ValeSettings | None
    notes: list[str]  # What a person should look at.
    attribute_files: list[str]
    attributes: Attributes  # For every variant.
    adjustments: Adjustments = field(default_factory=Adjustments)
    splitting: Splitting | None = None
