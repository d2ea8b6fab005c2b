"""AsciiDoc as a `Format`."""

from collections.abc import Iterable, Mapping, Sequence

from docweir.formats.asciidoc import ifeval, spelling
from docweir.formats.asciidoc.attributes import builtin
from docweir.formats.asciidoc.extra_anchor import extra_anchor
from docweir.formats.asciidoc.inline.references import USE
from docweir.formats.asciidoc.inline.xrefs import SOURCE_SUFFIXES
from docweir.formats.asciidoc.lexer import Directive, Tokens, as_directive
from docweir.formats.asciidoc.lines import Line
from docweir.formats.asciidoc.options import Options
from docweir.formats.asciidoc.outline import outline
from docweir.formats.asciidoc.reading import read_page
from docweir.formats.asciidoc.show.source import resolve
from docweir.formats.asciidoc.slips.attach import attach_to_item
from docweir.formats.asciidoc.state import Mode
from docweir.formats.protocol import Context, Format
from docweir.model import Reading, SphinxConf
from docweir.settings import Settings
from docweir.source import SourceFile, Span

SUFFIXES = (".adoc", ".asciidoc")
# Other kinds of file use these too, so they are discovered only where `books` names them.
_RARE_SUFFIXES = (".asc", ".ad")
# Set by Asciidoctor, its converters and the editors and sites that embed it.
_BUILT_IN = frozenset(
    (*builtin.SETTINGS, *builtin.FIXED, *builtin.about_file(""), *builtin.about_time())
) | {"env", "embedded", "leveloffset", "outdir", "outfile", "parent-context"}
_BUILT_IN_FAMILIES = (
    "env-", "backend-", "basebackend-", "filetype-", "doctype-", "safe-mode-", "asciidoctor-",
    "site-gen", "parent-context-",
)  # fmt: skip


class AsciiDoc(Format):
    name = "asciidoc"
    title = "AsciiDoc"
    suffixes = (*SUFFIXES, *_RARE_SUFFIXES)
    included_suffixes = SOURCE_SUFFIXES
    has_books = True
    has_named_links = False
    has_aligned_tables = False

    outline = staticmethod(outline)
    show = staticmethod(resolve)
    names = staticmethod(spelling.names)
    names_in_macros = staticmethod(spelling.names_in_macros)
    comments = staticmethod(spelling.comments)
    assignments = staticmethod(spelling.assignments)
    name_being_typed = staticmethod(spelling.name_being_typed)
    extra_anchor = staticmethod(extra_anchor)
    attach_to_item = staticmethod(attach_to_item)

    def source_suffixes(self, settings: Settings, conf: SphinxConf) -> tuple[str, ...]:
        books = settings.books or ()
        return (*SUFFIXES, *(s for s in _RARE_SUFFIXES if any(b.endswith(s) for b in books)))

    def options(self, context: Context) -> Options:
        attributes, files = context.variant.attributes, context.settings.attribute_files
        return Options(
            context.sources,
            attributes,
            files,
            project_layout=context.layout,
            extensions=lambda: context.conf().extensions,
            is_placeholder=context.settings.is_placeholder,
            macros=context.settings.macros,
        )

    def read(
        self, path: str, options: Options, *, alone: bool, forced: frozenset[Span], recover: bool
    ) -> Reading:
        return read_page(path, options, alone=alone, forced=forced, recover=recover)

    def substituted(
        self, path: str, options: Options, attribute: str, *, alone: bool, forced: frozenset[Span]
    ) -> Iterable[Span]:
        from docweir.formats.asciidoc.substituted import substituted

        return substituted(path, options, attribute, Mode(alone=alone, forced=forced))

    def comment(self, text: str) -> Sequence[str]:
        return (f"// {text}",)

    def has_words(self, text: str) -> bool:
        return any(map(_has_words, Tokens(SourceFile("", text), is_asciidoc=True).lines))

    def reference_to(self, attribute: str) -> str:
        return f"{{{attribute}}}"

    def is_built_in_condition(self, name: str) -> bool:
        return name in _BUILT_IN or name.startswith(_BUILT_IN_FAMILIES)

    def evaluate(self, expression: str, values: Mapping[str, str | None]) -> bool | None:
        def fill(side: str) -> str:
            return USE.sub(lambda name: values.get(name[1].lower()) or "", side)

        return ifeval.evaluate(expression.strip(), fill)


def _has_words(line: Line) -> bool:
    """Tell whether a line is neither blank, an include, nor an entry without text of its own."""
    if line.entry:
        return bool(line.entry.text.string) and not USE.fullmatch(line.entry.text.string)
    token = as_directive(line)
    return token.name != "include" if isinstance(token, Directive) else bool(line.string)
