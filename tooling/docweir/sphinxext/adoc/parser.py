"""The Sphinx parser, which reads a book as lint does and hands it to the converter."""

import posixpath
from collections.abc import Iterable

from docutils import nodes
from sphinx.environment import BuildEnvironment
from sphinx.parsers import Parser
from sphinx.util import logging

from docweir.formats import asciidoc
from docweir.formats.asciidoc.chapters import chapters
from docweir.formats.asciidoc.translation import parse_translated
from docweir.model import Problem, RuleName
from docweir.patches import internals
from docweir.patches.parsing import skip_transforms
from docweir.settings import Settings
from docweir.source import Facts
from docweir.sphinxext.adoc.blocks import BookConverter
from docweir.sphinxext.adoc.catalogs import BookCatalog
from docweir.sphinxext.adoc.conversion import Conversion
from docweir.sphinxext.adoc.links import AsciiDocDomain
from docweir.sphinxext.adoc.splitting import Split
from docweir.sphinxext.chapters import Chapters, SplitBook, is_site
from docweir.sphinxext.context import current
from docweir.sphinxext.web.addresses import Addresses

logger = logging.getLogger(__name__)

# What the parser finds that lint, by default, does not count as an error.
_MILD_RULES = frozenset(
    {
        RuleName.NOT_EXPANDED,
        RuleName.CALLOUTS,
        RuleName.OTHER_COMPONENT,
        RuleName.SECTION_LEVEL,
        RuleName.UNSUPPORTED,
    }
)
# These finish off reStructuredText. Each would walk the whole book, and some would change it.
_RST_TRANSFORMS = frozenset(
    {
        "AnonymousHyperlinks",
        "ApplySourceWorkaround",
        "AutoIndexUpgrader",
        "CitationDefinitionTransform",
        "CitationReferenceTransform",
        "DefaultSubstitutions",
        "DoctestTransform",
        "ExternalTargets",
        "FilterSystemMessages",
        "GlossarySorter",
        "HandleCodeBlocks",
        "InternalTargets",
        "Locale",
        "MoveModuleTargets",
        "PreserveTranslatableMessages",
        "PropagateTargets",
        "RefOnlyBulletListTransform",
        "RemoveTranslatableInline",
        "ReorderConsecutiveTargetAndIndexNodes",
        "SortIds",
        "SphinxDanglingReferences",
        "SphinxSmartQuotes",
        "Substitutions",
        "Transitions",
        "TranslationProgressTotaliser",
    }
)


class AsciiDocParser(Parser):
    supported = ("asciidoc",)

    def parse(self, inputstring: str, document: nodes.document) -> None:
        """Convert the real file, whatever `inputstring` is, so that positions hold."""
        env: BuildEnvironment = document.settings.env
        project, variant = current(env)
        name = env.current_document.docname
        skip_transforms(document, _RST_TRANSFORMS)
        if chapter := Chapters.of(env).take(name):
            AsciiDocDomain.of(env).note_book(name, [], [])
            _fill(document, chapter, chapter.findall(nodes.Element))
            return
        path = next(page.path for page in project.all_pages if page.name == name)
        options, catalog = project.asciidoc_options(variant), BookCatalog.of(env, name)
        with project.sources.recording() as facts:
            book = (
                parse_translated(path, options, catalog)
                if catalog
                else asciidoc.parse(path, options)
            )
            page = Conversion(book, name, project.sources)
            if catalog:
                page.targets = catalog.targets(page)
            top = BookConverter(page).book()
        project.sources.require_readable(facts.texts)
        if catalog:
            catalog.finish(page, top)
        _note_dependencies(env, facts)
        for problem in dict.fromkeys(book.problems):
            _report(problem, page, project.settings)
        AsciiDocDomain.of(env).note_book(name, book.anchors, page.outward)
        if page.conventions.site_header:
            AsciiDocDomain.of(env).note_header(page)
        Addresses.declare(env, book.permalink, (a.name for a in book.anchors if a.kind == "alias"))
        _fill(
            document, top, top.findall(nodes.Element) if _split(env, page, top) else page.identified
        )


def _fill(document: nodes.document, top: nodes.section, named: Iterable[nodes.Element]) -> None:
    document += top
    for node in named:
        document.ids.update(dict.fromkeys(node["ids"], node))


def _split(env: BuildEnvironment, page: Conversion, top: nodes.section) -> bool:
    """Take the book's chapters, if it has any, out of `top`, to be read as documents."""
    layout = current(env)[0].layout
    found = chapters(page.book, layout.split_level(page.book.path)) if is_site(env) else []
    if not found:
        return False
    names = {section: layout.chapter(page.name, trail[-1]) for section, trail in found}
    split = Split(page.book, top, page.name, names)
    is_beside = posixpath.dirname(page.name) == posixpath.dirname(names[found[0].section])
    split.relink("" if is_beside and internals.builder_class(env).name == "html" else "../")
    unread = {name: split.pages[name] for name in split.parents}
    Chapters.of(env).books[page.name] = SplitBook(split.parents, split.landings, unread)
    return True


def _note_dependencies(env: BuildEnvironment, facts: Facts) -> None:
    """Note every file that the reading looked for, there or not, by the name that it used."""
    root = current(env)[0].sources.root
    for typed, (state, _) in facts.places.items():
        if state in ("file", "missing"):
            env.note_dependency(root / typed)


def _report(problem: Problem, page: Conversion, settings: Settings) -> None:
    level = settings.rules.get(problem.rule, "warning" if problem.rule in _MILD_RULES else "error")
    location = "{}:{}".format(*page.where(problem.span))
    if level == "error":
        logger.warning(
            "%s", problem.message, location=location, type="docweir", subtype=problem.rule
        )
    elif level != "off":
        logger.info("%s [%s]", problem.message, problem.rule, location=location)
