"""A repository's build files: the scripts to record, and the settings of builds that cannot be.

Maven, Gradle and Rake call Asciidoctor as a library, so `init --from` sees no call of theirs.
"""

import posixpath
import re
import shlex
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from docweir.adopt.variants import Variants
from docweir.errors import DocweirError
from docweir.project import Project
from docweir.project.discovery import discover

_NAMES = ("Rakefile", "pom.xml", ".gradle", ".gradle.kts")
_CI_FILES = (".gitlab-ci.yml", ".github/workflows/*.y*ml")
_NO_CALL = re.compile(r"^\s*#|\binstall\b")
_SCRIPTS = ("makefile", "justfile", ".mk", ".sh", ".bash", "package.json", "tox.ini", "noxfile.py")
_DEEPEST_SCRIPT = 3
# Sphinx's and Antora's usual calls say nothing that init does not find by itself.
_CALL = re.compile(
    r"(?<![\w/@.-])(asciidoctor(?:-pdf)?)(?![\w/@.:-])"
    r"|\b(antora) .*--attribute"
    r"""|(?i:sphinx-?(?:build|opts)).*[\s"'](?:-t|--tag|-c|--conf-dir)\b"""
)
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
    paths = discover(project.settings, project.sources, _NAMES) if names else ()
    for path, text in _texts(project, paths):
        for name, value in _settings(path, text):
            own = Given(path, None if value is None or _COMPUTED.search(value) else value)
            if name.lower() in names and given.setdefault(name.lower(), own).value != own.value:
                given[name.lower()] = Given(path, None)  # It depends on what is built.
    return given


def advice_to_record(project: Project, variants: Variants) -> str | None:
    """Return advice to use `--from`, if a script or a condition shows what guesses may miss."""
    root = project.settings.root
    named = (
        path for path in discover(project.settings, project.sources, ("",)) if _is_script(path)
    )
    hidden = (path.relative_to(root).as_posix() for glob in _CI_FILES for path in root.glob(glob))
    calls = [
        (path, text, call)
        for path, text in _texts(project, [*named, *hidden])
        if text.startswith("#!") or path.lower().endswith((*_SCRIPTS, ".yml", ".yaml"))
        for line in text.splitlines()
        if not _NO_CALL.search(line) and (call := _CALL.search(line))
    ]
    if calls:
        path, text, call = min(calls, key=lambda c: (".adoc" not in c[2].string, c[0].count("/")))
        return (
            f"{path} runs {call[1] or call[2] or 'sphinx-build'}. To take the books, attributes "
            "and variants from what it really builds, run "
            f"`docweir init --from {shlex.quote(_command(path, text))}` instead."
        )
    if variants.attributes or variants.other_conditions:
        return (
            "Only your build knows which editions are published. To take them from it, run "
            "`docweir init --from COMMAND` instead, with the command that builds them."
        )
    return None


def _is_script(path: str) -> bool:
    name = posixpath.basename(path)
    return path.count("/") < _DEEPEST_SCRIPT and (name.endswith(_SCRIPTS) or "." not in name)


def _command(path: str, text: str) -> str:
    """Return the command that runs a script, where its name tells that."""
    folder, name = posixpath.split(path)
    if name.endswith(("Makefile", "makefile")):
        target = " html" if re.search(r"(?m)^(?:html|%):", text) else ""
        return f"make{f' -C {shlex.quote(folder)}' if folder else ''}{target}"
    return shlex.quote(f"./{path}") if text.startswith("#!") else "COMMAND"


def _texts(project: Project, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
    for path in paths:
        with suppress(DocweirError):
            yield path, project.sources.read_strictly(path).text


def _settings(path: str, text: str) -> Iterator[tuple[str, str | None]]:
    if "asciidoctor" not in text.lower():
        return
    for attributes in _MAVEN.findall(text):
        yield from ((name, value.strip()) for name, value in _ELEMENT.findall(attributes))
    if not path.endswith("pom.xml"):
        for name, value in _GRADLE.findall(text):
            yield name, value[1:-1] if value[0] in "\"'" else None
