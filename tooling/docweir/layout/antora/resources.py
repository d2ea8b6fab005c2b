"""Resource IDs, `version@component:module:family$path`, and the files and addresses they have."""

import posixpath
import re
from typing import NamedTuple

from docweir.layout.antora.descriptor import address

# The folders of a module that hold each family. The second ones are from older versions of Antora.
FAMILIES = {
    "partial": ("partials", "pages/_partials"),
    "page": ("pages",),
    "image": ("images", "assets/images"),
    "attachment": ("attachments", "assets/attachments"),
    "example": ("examples",),
}
PUBLISHED_IN = {"page": "", "image": "_images", "attachment": "_attachments"}
_ID = re.compile(r"(?:([^@:$]+)@)?(?:(?:([^@:$]+):)?([^@:$]+)?:)?(?:([^@:$]+)\$)?([^:$][^@:$]*)")


class Resource(NamedTuple):
    version: str | None  # None for a component's latest.
    component: str
    module: str
    family: str
    relative: str  # From the family's folder.

    @property
    def is_published(self) -> bool:
        return self.family in PUBLISHED_IN and "/_" not in f"/{self.relative}"

    @property
    def module_address(self) -> str:
        return address(self.component, self.version or "", self.module)

    @property
    def address(self) -> str:
        """From the top of the site. A page's is its name, which has no suffix."""
        own = self.relative.removesuffix(".adoc") if self.family == "page" else self.relative
        return posixpath.join(self.module_address, PUBLISHED_IN.get(self.family, ""), own)

    def id_from(self, origin: "Resource", family: str) -> str:
        """Return its shortest ID in `origin`, in a macro that takes `family` for granted."""
        prefix = "" if self.module == origin.module else f"{self.module}:"
        if self.component != origin.component:
            prefix = f"{self.component}:{'' if self.module == 'ROOT' else self.module}:"
        if self.version is not None and self[:2] != origin[:2]:
            prefix = f"{self.version or '_'}@{prefix}"
        return prefix + ("" if self.family == family else f"{self.family}$") + self.relative


def parse_id(typed: str, origin: Resource, family: str) -> Resource | None:
    """Return what an ID in `origin` stands for, with all that it leaves out filled in."""
    match = _ID.fullmatch(typed)
    if not match:
        return None
    version, component, module, named_family, relative = match.groups()
    version = "" if version == "_" else version
    if component is None:
        component, module = origin.component, module or origin.module
        version = origin.version if version is None else version
    if relative.startswith("./"):
        relative = posixpath.join(posixpath.dirname(origin.relative), relative)
    relative = posixpath.normpath("/" + relative.lstrip("/"))[1:]  # ".." stops at the family.
    return Resource(version, component, module or "ROOT", named_family or family, relative)


def classify(version: str, component: str, path: str) -> Resource | None:
    """Return the resource at this path from a component's folder, if it is one."""
    top, module, rest = [*path.split("/", 2), "", ""][:3]
    if top != "modules":
        return None
    for family, folders in FAMILIES.items():
        for folder in folders:
            if rest.startswith(folder + "/") and (family != "page" or rest.endswith(".adoc")):
                return Resource(version, component, module, family, rest[len(folder) + 1 :])
    return None
