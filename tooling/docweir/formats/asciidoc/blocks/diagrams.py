"""Mermaid, Graphviz and PlantUML blocks and macros, as Asciidoctor Diagram spells them."""

import re
from typing import NamedTuple

from msgspec import json

from docweir import limits
from docweir.formats.asciidoc.blocks.metadata import apply_metadata, assign_caption
from docweir.formats.asciidoc.blocks.parser import Metadata, Parser
from docweir.formats.asciidoc.inline.subs import BASIC, resolve_subs
from docweir.formats.asciidoc.lines import Line
from docweir.formats.asciidoc.state import NO_NETWORK
from docweir.formats.asciidoc.tree import Diagram
from docweir.layout import Unresolved
from docweir.model import Inclusion, RuleName
from docweir.source import SourceFile, Span, Text, Typed


class Notation(NamedTuple):
    tool: str  # The program or the Python package that draws it.
    extension: str  # Sphinx's, which may name another program.
    how_to_get: str


NOTATIONS = {
    "mermaid": Notation(
        "merman",
        "sphinxcontrib.mermaid",
        "Install docweir's extra 'diagrams': in its clone, run pip install '.[diagrams]'",
    ),
    "graphviz": Notation(
        "dot",
        "sphinx.ext.graphviz",
        "Install Graphviz, as with 'apt install graphviz' or 'brew install graphviz'",
    ),
    "plantuml": Notation(
        "plantuml",
        "sphinxcontrib.plantuml",
        "Install PlantUML, as with 'apt install plantuml' or 'brew install plantuml'",
    ),
}
_INCLUDE = re.compile(r"^[ \t]*!include(_once|_many)?[ \t]+([^<\s][^!\n]*?)[ \t]*$", re.MULTILINE)
_BOUNDS = re.compile(r"^[ \t]*@(start|end)\w+.*\n?", re.MULTILINE)
# What would make PlantUML read a file or an address by itself. "<...>" is its own library.
_REACHES_OUT = re.compile(
    r"^[ \t]*!(?:(?:include\w*|import)\b(?![ \t]*<)|theme\b.*\bfrom\b)"
    r"|%(?:load_?json|getenv|file_?exists)|<img(?::|\s)(?!\s*data:)|<style\s+file",
    re.MULTILINE | re.IGNORECASE,
)


def read_diagram_file(parser: Parser, line: Line, meta: Metadata) -> Diagram | None:
    """Read a macro, such as `plantuml::flow.puml[]`. Its file is found as an include's is."""
    notation = line.string.partition("::")[0]
    target = parser.expand(line.slice(len(notation) + 2, line.string.index("["))).string
    file = _open(parser, target, line.path, line.place)
    if file is None:
        return None
    text = Typed(file.text.rstrip(), file.path, 0)
    return make_diagram(parser, notation, line.place, text, file.path, meta)


def _open(parser: Parser, target: str, origin: str, place: Span) -> SourceFile | None:
    path = None if parser.is_remote(target) else parser.layout.include(target, origin)
    if isinstance(path, str) and parser.sources.locate(path).state == "file":
        book = None if parser.mode.alone else parser.path
        if refusal := parser.layout.admission.refusal(path, book):
            parser.report_missing(place, "see no diagram", refusal)
            return None
        file = parser.sources.read(path)
        parser.reading.inclusions.append(Inclusion(place, file.path, is_markup=False))
        parser.count_characters(len(file.text))
        return file
    if parser.mode.alone or "{" in target:  # Or else the cause is an undefined attribute.
        return None
    if isinstance(path, Unresolved):
        parser.report_unresolved(RuleName.MISSING_FILE, place, "see no diagram", path)
    elif path is None:
        parser.unsupported(place, f"Readers see no diagram: {NO_NETWORK}")
    else:
        parser.report_no_file(place, "see no diagram", path)
    return None


def make_diagram(
    parser: Parser, notation: str, place: Span, text: Text, path: str, meta: Metadata
) -> Diagram:
    block = Diagram(context="literal", span=place, text=parser.empty, subs=BASIC)
    block.language = block.style = notation
    apply_metadata(parser, block, meta)
    assign_caption(parser, block, "figure", meta)
    parser.lead_into("sample")
    if "attributes" in resolve_subs(meta.get("subs") or "", ()):
        text = _expanded(parser, text)
    block.text = parser.inline(text, BASIC)
    parser.reading.code.append(block.text.prose)
    source = _whole_plantuml(parser, text, path, place) if notation == "plantuml" else text.string
    if source and _can_draw(parser, notation, text, place):
        block.source = source
    return block


def _expanded(parser: Parser, text: Text) -> Text:
    """Expand attributes. Braces right after a name are the diagram's own, as in `paid{Paid}`."""
    earlier, own = len(parser.undefined), set(re.findall(r"\w\{([\w-]+)\}", text.string))
    text = parser.expand(text)
    parser.undefined[earlier:] = [use for use in parser.undefined[earlier:] if use.name not in own]
    return text


def _can_draw(parser: Parser, notation: str, text: Text, place: Span) -> bool:
    tool, extension, how_to_get = NOTATIONS[notation]
    if not parser.sources.has_tool(tool):
        if extension in parser.options.extensions():
            return True
        cause = f"Readers see the diagram's source, because '{tool}' is missing"
        parser.unsupported(place, f"{cause}. {how_to_get}.")
        return False
    return notation != "mermaid" or _is_valid_mermaid(parser, text, place)


def _is_valid_mermaid(parser: Parser, text: Text, place: Span) -> bool:
    import merman

    try:
        found = json.decode(merman.Merman().analyze_json(text.string, None))["diagnostics"]
    except merman.MermanError:  # The build reports why it cannot be drawn.
        return True
    error = next((entry for entry in found if entry["severity"] == "error"), None)
    if error:
        before = text.string.encode()[: (error.get("span") or {}).get("byte_start", 0)]
        start = min(len(before.decode(errors="ignore")), len(text.string) - 1)
        message = f"Readers see the diagram's source, because it has an error: {error['message']}."
        parser.unsupported(text.span(start, start + 1) or place, message)
    return error is None


def _whole_plantuml(parser: Parser, text: Text, path: str, place: Span) -> str | None:
    """Put a diagram's includes in place, so that PlantUML needs neither files nor the network."""
    seen: set[str] = set()
    is_whole = True

    def expanded(text: Text, origin: str, depth: int) -> str:
        def included(match: re.Match[str]) -> str:
            nonlocal is_whole
            at = text.span(*match.span()) or place
            if depth >= limits.INCLUDE_DEPTH:
                what = "includes inside each other"
                raise limits.exceeded(parser.where(at), what, limits.INCLUDE_DEPTH)
            file = _open(parser, match[2].strip('"'), origin, at)
            is_whole &= file is not None
            if file is None or (file.path in seen and match[1] != "_many"):
                return ""
            seen.add(file.path)
            whole = Typed(file.text, file.path, 0)
            parser.reading.code.append(whole)
            return _BOUNDS.sub("", expanded(whole, file.path, depth + 1))

        return _INCLUDE.sub(included, text.string)

    source = expanded(text, path, 0)
    if is_whole and (found := _REACHES_OUT.search(source)):
        parser.unsupported(
            place,
            f"Readers see the diagram's source, because '{found[0].strip()}' would read from "
            "outside the project. Use '!include' with a file of the project.",
        )
        return None
    return source if is_whole else None
