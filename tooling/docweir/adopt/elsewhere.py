"""What an Antora site has from outside the repository, so that its absence here is no fault."""

import re
from collections.abc import Sequence

from msgspec import Struct

from docweir.model import Finding, RuleName

_NO_MODULE = re.compile(r"The component '([^']+)' has no module '([^']+)'")
_NO_COMPONENT = re.compile(r"lacks the component '([^']+)'")


class Elsewhere(Struct):
    attributes: bool = False  # A playbook, an extension or a collector may give any.
    repositories: bool = False  # The site may have content from other repositories.
    versions: bool = False  # It has other branches or tags of this one.
    files: bool = False  # A collector adds some, or includes are fetched.
    modules: list[str] = []  # As "component:module".

    @property
    def has_content(self) -> bool:
        return self.repositories or self.versions or self.files

    def learn_from(self, findings: Sequence[Finding]) -> None:
        """Add what a first lint shows to be elsewhere."""
        foreign = [own.message for own in findings if own.rule == RuleName.OTHER_COMPONENT]
        # Attribute files are often shared through another component.
        self.attributes |= self.has_content and any("included" in own for own in foreign)
        if not self.repositories:
            return
        components = {match[1] for match in map(_NO_COMPONENT.search, foreign) if match}
        # A near miss is a slip, and so is a component's name with one colon.
        unsure = (own.message for own in findings if not re.search("Did you|write '", own.message))
        matches = filter(None, map(_NO_MODULE.search, unsure))
        lacking = {f"{m[1]}:{m[2]}" for m in matches if m[2] not in components}
        self.modules = sorted({*self.modules, *lacking})
