"""Having the project's Sphinx read one variant, and what it answers."""

import msgspec
from msgspec import Struct

from docweir import limits
from docweir.checks import Survey
from docweir.errors import FileError
from docweir.project.environment import ask
from docweir.settings import Variant
from docweir.source.paths import relative


class SphinxWarning(Struct, frozen=True):
    message: str
    kind: str  # As in `suppress_warnings`.
    location: str  # "FILE:LINE" or "FILE:docstring of NAME:LINE", perhaps without a line.
    page: str  # The file that Sphinx was reading or resolving.
    typed: str = ""  # The source of the inline markup that it is about.
    line: str = ""  # The line of a docstring, as extensions have left it.
    target: str = ""  # That of a reference,
    role: str = ""  # and its role, such as "std:ref".


class Answer(Struct, frozen=True):
    version: str
    warnings: tuple[SphinxWarning, ...] = ()
    files: tuple[str, ...] = ()  # The pages, and all that they depend on.
    packages: frozenset[str] = frozenset()  # The first parts of the described objects' names.
    missing: tuple[str, ...] = ()  # The extensions that are not installed.
    failures: dict[str, str] = {}  # Why an extension did not start.
    remote: tuple[str, ...] = ()  # The inventories that were not fetched.
    disabled: frozenset[str] = frozenset()  # `intersphinx_disabled_reftypes`
    crash: tuple[str, str] | None = None  # The page's file, and the cause.


def read_variant(survey: Survey, variant: Variant) -> Answer:
    """Have Sphinx read the variant's pages. If it crashes, raise an error that says where."""
    project, sources = survey.project, survey.project.sources
    assert project.conf_path
    published = {page.path for page in survey.pages[variant.name]}
    # What git ignores may be a page that an extension writes and lists.
    others = (p.path for p in project.all_pages if not project.ignored.by_any_name(p.path))
    excluded = {*others, *project.excluded_sources} - published
    raw = ask(
        project.settings,
        sources,
        project.conf_path,
        "read_pages",
        limits.SPHINX_READING_SECONDS,
        home=str(sources.tree.home),
        tags=sorted(variant.tags),
        conditions=sorted(project.rst_options(variant).tags),
        excluded=sorted(map(project.layout.from_source, excluded)),
        patterns=variant.exclude,
    )
    answer = msgspec.convert(raw, Answer)
    if answer.crash:
        page, cause = answer.crash
        path = relative(page, sources.root) if page else project.conf_path
        raise FileError(path, f"Sphinx {answer.version} failed here: {' '.join(cause.split())}")
    return answer
