"""What `init` proposes."""

from dataclasses import dataclass, field

from docweir.adopt.layout import Layout
from docweir.adopt.splitting import Splitting
from docweir.adopt.trial import Lessons
from docweir.adopt.vale import ValeSettings
from docweir.adopt.variants import Attributes, Variants


@dataclass(frozen=True)
class Proposal:
    layout: Layout
    variants: Variants
    vale: ValeSettings | None
    notes: list[str]  # What a person should look at.
    attribute_files: list[str]
    attributes: Attributes  # For every variant.
    lessons: Lessons = field(default_factory=Lessons)
    splitting: Splitting | None = None
