"""The pages that extensions publish, and that lint cannot read."""

from sphinx.environment import BuildEnvironment

from docweir.formats import FORMATS
from docweir.sphinxext.context import current
from docweir.sphinxext.pages import BLANK_INDEX


def count(env: BuildEnvironment) -> int:
    """How many of the site's pages lint has not read."""
    project, _ = current(env)
    others = env.found_docs - {page.name for page in project.all_pages}
    paths = (env.doc2path(name) for name in others)
    return sum(1 for path in paths if path != BLANK_INDEX and not _is_book(str(path)))


def _is_book(path: str) -> bool:
    return any(format.has_books and path.endswith(format.suffixes) for format in FORMATS.values())
