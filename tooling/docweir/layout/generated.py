"""Files that are not there, but that the team's build may well supply."""

import posixpath

from docweir.model.suggest import drawing_of
from docweir.source import Sources
from docweir.source.files import GENERATED


def why_maybe_built(sources: Sources, path: str, typed: str) -> str | None:
    """Return the message for a missing file that a build seems to write, or None."""
    if sources.seems_generated(path):
        return GENERATED.format(typed)
    folder, name = posixpath.split(path)
    if drawing := drawing_of(name, sources.names_in(folder or ".")):
        return f"'{typed}' is not there, and seems to be drawn from '{drawing}'. Draw it first."
    return None
