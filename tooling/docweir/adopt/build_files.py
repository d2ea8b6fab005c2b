"""The attributes that a repository's own build gives to Asciidoctor."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from docweir.errors import DocweirError
from docweir.project import Project
from docweir.project.discovery import discover

_NAMES = ("Makefile", ".mk", ".sh", "Rakefile", "pom.xml", ".gradle", ".gradle.kts")
_CI_FILES = (".gitlab-ci.yml", ".github/workflows/*.y*ml")
_OPTION = re.compile(r"""\s(?:-a|--attribute)[ =]((?:"[^"\n]*"|'[^'\n]*'|[^\s"'])+)""")
_MAVEN = re.compile(r"<attributes>(.*?)</attributes>", re.DOTALL)
_ELEMENT = re.compile(r"<([\w-]+)>([^<]*)</\1>")
_GRADLE = re.compile(r"""["']?([\w-]+)["']?\s*(?::|\sto\s|=>)\s*(["'][^"'\n]*["']|[\w.]+)""")
_COMPUTED = re.compile(r"[$`]|#\{")


class Given(NamedTuple):
    file: str
    value: str | None  # None where the build works it out.


def given_by_builds(project: Project, names: Collection[str]) -> dict[str, Given]:
    """Return those of these attributes, in lower case, that a build file sets."""
    given: dict[str, Given] = {}
    for path, text in _build_files(project) if names else ():
        for name, value in _settings(path, text):
            own = Given(path, None if value is None or _COMPUTED.search(value) else value)
            if name.lower() in names and given.setdefault(name.lower(), own).value != own.value:
                given[name.lower()] = Given(path, None)  # It depends on what is built.
    return given


def _build_files(project: Project) -> Iterator[tuple[str, str]]:
    root = project.settings.root
    hidden = (path.relative_to(root).as_posix() for glob in _CI_FILES for path in root.glob(glob))
    for path in (*discover(project.settings, project.sources, _NAMES), *sorted(hidden)):
        try:
            text = project.sources.read_strictly(path).text
        except DocweirError:
            continue
        if "asciidoctor" in text.lower():
            yield path, text


def _settings(path: str, text: str) -> Iterator[tuple[str, str | None]]:
    for option in _OPTION.findall(text):
        name, _, value = re.sub(r"""(["'])(.*?)\1""", r"\2", option).partition("=")
        yield name, value
    for attributes in _MAVEN.findall(text):
        yield from ((name, value.strip()) for name, value in _ELEMENT.findall(attributes))
    if path.endswith((".gradle", ".kts", "Rakefile")):
        for name, value in _GRADLE.findall(text):
            yield name, value[1:-1] if value[0] in "\"'" else None
