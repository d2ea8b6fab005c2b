"""The files that sources name, also by way of an attribute or an include, in any branch."""

import posixpath
import re
from collections.abc import Iterator, Mapping

from docweir.project.discovery import is_file
from docweir.project.mentions import Mentions, attribute_values, spelled_words
from docweir.project.project import Project

_INCLUDE = re.compile(r"(?:\binclude::|\{include\}|:file:(?= ))[ \t]*([^\[\n]*[^\[\s])")
_IMAGE = re.compile(r"\bimage::?([^\s\[:][^\[\n]*)\[")
_OTHER_REFERENCE = re.compile(r"(?:\\ )?\|([\w-]+)\|(?:\\ )?|\{\{ *([\w-]+) *\}\}")


class TypedNames:
    """A search of texts that follows what a parser would, with the values of every variant."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._given = [project.attributes(each) for each in project.settings.variants.values()]
        self._names = {name.lower() for attributes in self._given for name in attributes}

    def in_sources(self) -> Mentions:
        sources = self._project.sources
        paths = (*self._project.files, *self._project.excluded_sources)
        return self.in_texts({p: sources.read(p).text for p in paths if is_file(sources, p)})

    def in_texts(self, texts: Mapping[str, str]) -> Mentions:
        """Search these texts, by their paths, and the files that they include."""
        found = {path: self._with_braces(text) for path, text in texts.items()}
        values = attribute_values("\n".join(found.values()), self._given)
        pending = [(path, path) for path in found]
        for path, page in pending:
            for other in self._included(found[path], (path, page), values):
                if other not in found and self._project.sources.is_file(other):
                    found[other] = self._with_braces(self._project.sources.read(other).text)
                    pending.append((other, page))
        whole = "\n".join(found.values())
        values = attribute_values(whole, self._given)
        folders = [folder.rstrip("/") for folder in values.get("imagesdir", ())]
        images = (f"{folder}/{name}" for name in set(_IMAGE.findall(whole)) for folder in folders)
        whole = "\n".join([whole, *images])
        return Mentions([whole, *spelled_words(whole, values)])

    def _with_braces(self, text: str) -> str:
        """Return the text with the references of rST and Markdown as AsciiDoc has them."""

        def braced(found: re.Match[str]) -> str:
            name = (found[1] or found[2]).lower()
            known = (each for each in (name, name.replace("_", "-")) if each in self._names)
            return next((f"{{{each}}}" for each in known), found[0])

        return _OTHER_REFERENCE.sub(braced, text)

    def _included(
        self, text: str, origins: tuple[str, ...], values: Mapping[str, set[str]]
    ) -> Iterator[str]:
        """Yield where each include may lead: from its own file, its page or the source folder."""
        for typed in _INCLUDE.findall(text):
            for target in (typed, *spelled_words(typed, values)):
                if target.startswith("/"):
                    yield posixpath.normpath(self._project.settings.source + target)
                else:
                    folders = set(map(posixpath.dirname, origins))
                    yield from (posixpath.normpath(posixpath.join(f, target)) for f in folders)
