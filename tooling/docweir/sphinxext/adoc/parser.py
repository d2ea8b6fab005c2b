"""The Sphinx parser, which reads a book as lint does and hands it to the converter."""

from docutils import nodes
from sphinx.environment import BuildEnvironment
from sphinx.parsers import Parser
from sphinx.util import logging

from docweir import asciidoc
from docweir.model import Problem, RuleName
from docweir.patches.parsing import skip_transforms
from docweir.settings import Settings
from docweir.sphinxext.adoc.blocks import Converter
from docweir.sphinxext.adoc.conversion import Conversion
from docweir.sphinxext.adoc.links import AsciiDocDomain
from docweir.sphinxext.context import current

logger = logging.getLogger(__name__)

# What the reader finds that lint, by default, does not count as an error.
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
        path = next(page.path for page in project.all_pages if page.name == name)
        with project.sources.recording() as facts:
            book = asciidoc.parse(path, project.asciidoc_options(variant))
            page = Conversion(book, name, project.sources)
            document += Converter(page).book()
        _note_dependencies(env, facts)
        for problem in dict.fromkeys(book.problems):
            _report(problem, page, project.settings)
        AsciiDocDomain.of(env).note_book(name, book.anchors, page.outward)
        if page.in_component:
            AsciiDocDomain.of(env).note_in_component(page)
        for node in page.identified:
            document.ids.update(dict.fromkeys(node["ids"], node))
        skip_transforms(document, _RST_TRANSFORMS)


def _note_dependencies(env: BuildEnvironment, facts: dict[str, str]) -> None:
    """Every file that the reading looked for, by the name that it used, whether it is there."""
    root = current(env)[0].sources.root
    for question, answer in facts.items():
        if question[0] == "?" and answer.startswith(("file:", "missing:")):
            env.note_dependency(root / question[1:])


def _report(problem: Problem, page: Conversion, settings: Settings) -> None:
    level = settings.rules.get(problem.rule, "warning" if problem.rule in _MILD_RULES else "error")
    location = "{}:{}".format(*page.where(problem.span))
    if level == "error":
        logger.warning(
            "%s", problem.message, location=location, type="docweir", subtype=problem.rule
        )
    elif level != "off":
        logger.info("%s [%s]", problem.message, problem.rule, location=location)
