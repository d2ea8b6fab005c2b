"""The state of the parser in one page: its path, its attributes, and what has been found."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import Literal
from urllib.parse import unquote

from msgspec import Struct

from docweir import limits
from docweir.errors import LimitError, Place
from docweir.formats.asciidoc.attributes.placeholders import may_be_meant
from docweir.formats.asciidoc.attributes.store import Store
from docweir.formats.asciidoc.attrlist import AttributeList, expand_apart, parse_attribute_list
from docweir.formats.asciidoc.inline import templates
from docweir.formats.asciidoc.inline.links import URL_START
from docweir.formats.asciidoc.inline.parse import substitute_attributes
from docweir.formats.asciidoc.inline.run import pattern
from docweir.formats.asciidoc.inline.state import TextTooLarge
from docweir.formats.asciidoc.inline.values import Undefined
from docweir.formats.asciidoc.lexer import Repairs
from docweir.formats.asciidoc.lines import Line
from docweir.formats.asciidoc.missing_includes import MissingIncludes
from docweir.formats.asciidoc.options import Options
from docweir.layout import Unresolved
from docweir.layout.generated import why_maybe_built
from docweir.model import Anchor, Inclusion, Problem, Reading, RuleName, did_you_mean
from docweir.model.suggest import files_like, slip_of
from docweir.source import Span, Text

LONGEST_LABEL = 1000  # Each reference without text of its own repeats its target's.
NO_NETWORK = "docweir fetches nothing from the network. Copy the file into the project."
_MOST_HINTS = 200


def is_url(target: str) -> bool:
    return pattern(URL_START).match(target) is not None


class Mode(Struct, frozen=True):
    """How a reading departs from Asciidoctor's. By default it does not."""

    recover: bool = False  # Read past each mistake as it was meant, so that nothing follows on.
    alone: bool = False  # No book reaches the file.
    forced: frozenset[Span] = frozenset()  # Conditions to take as true.
    repairs: Mapping[str, Repairs] = {}  # For open blocks, by path.


class ParserState:
    def __init__(self, path: str, options: Options, mode: Mode) -> None:
        self.path = posixpath.normpath(path)
        self.options = options
        self.sources = options.sources
        self.layout = options.layout
        self.mode = mode
        self.conventions = self.layout.conventions(self.path)
        self.store = Store(
            (self.sources.root / self.path).as_posix(),
            self.layout.attributes(self.path, options.locked),
            self.layout.built_in_attributes(self.path, options.locked),
        )
        self.store.values.update(templates.as_values(options.macros))
        self.macro_line: Line | None = None  # The block macro whose template is being read.
        self.reading = Reading(used_attributes=self.store.used)
        self.undefined: list[Undefined] = []
        self.included: set[str] = set()  # From the page's folder, without suffixes.
        self.missing_includes = MissingIncludes()
        self.lacks_unread_text = False  # Whatever seems undefined may be in there.
        self.lacks_generated_text = False  # Unlike a remote text, the team's build surely has it.
        self.last_include_of: dict[str, Span] = {}  # By the path of the included file.
        self.opened: set[tuple[str, ...]] = set()  # The identity of all that has been included.
        self.ids: set[str] = set()
        self.media: dict[str, str] = {}  # By URI: the file or address of an image or recording.
        self.characters = 0
        self._repeats = 0
        self._hints = 0

    def report(self, rule: str, span: Span, message: str) -> None:
        self.reading.problems.append(Problem(rule, span, message))

    def guess(self, rule: str, span: Span, message: str) -> None:
        """Report what may not be broken in the team's own build."""
        self.reading.problems.append(Problem(rule, span, message).uncertain())

    def unsupported(self, span: Span, message: str) -> None:
        self.report(RuleName.UNSUPPORTED, span, message)

    def report_missing(self, span: Span, effect: str, cause: str) -> None:
        """Report a file that readers do not get. `effect` completes "Readers ..."."""
        self.report(RuleName.MISSING_FILE, span, f"Readers {effect}: {cause}")

    def report_no_file(self, span: Span, effect: str, path: str) -> None:
        """Report a path that leads to no file. One that a build may write is no certain fault."""
        if message := why_maybe_built(self.sources, path, path):
            self.guess(RuleName.MISSING_FILE, span, message)
        else:
            self.report_missing(span, effect, self._why_missing(path, span))

    def anchor(
        self,
        name: str,
        span: Span,
        title: str | None = None,
        kind: Literal["id", "generated"] = "id",
    ) -> None:
        self.ids.add(name)
        self.reading.anchors.append(Anchor(name, kind, span, title and title[:LONGEST_LABEL]))

    def expand(self, text: Text) -> Text:
        """Replace the attribute references in a target or an attribute list."""
        return self._expanded(text)

    def expand_in_template(self, listed: Text) -> Text:
        """Replace the references in an attribute list, so that no value adds an attribute."""
        return expand_apart(listed, self._expanded)

    def _expanded(self, text: Text) -> Text:
        if "{" not in text.string:
            return text
        expanded, undefined, _ = substitute_attributes(text, self.store)
        self.undefined += undefined
        self.count_characters(len(expanded.string))
        return expanded

    def expand_list(self, text: Text) -> AttributeList:
        return parse_attribute_list(
            (self.expand_in_template if self.macro_line else self.expand)(text)
        )

    def count_characters(self, count: int) -> None:
        self.characters += count
        if self.characters > limits.PAGE_CHARACTERS:
            what = "characters from includes and attributes in one page"
            raise limits.exceeded(self.path, what, limits.PAGE_CHARACTERS)

    def count_repeats(self, count: int) -> None:
        """Count what is typed once and read many times, which is much work for few characters."""
        self._repeats += count
        if self._repeats > limits.REPEATS_PER_PAGE:
            what = "repeated lines, cells and pieces of markup in one page"
            raise limits.exceeded(self.path, what, limits.REPEATS_PER_PAGE)

    def over_limit(self, line: Line, what: str, limit: int) -> LimitError:
        return limits.exceeded(self.where(line.place), what, limit)

    @contextmanager
    def naming_the_line(self) -> Iterator[None]:
        """Say where a text is that turns out to be over a limit meanwhile."""
        try:
            yield
        except TextTooLarge as error:
            where = self.where(error.span) if error.span else self.path
            raise limits.exceeded(where, error.what, error.limit) from None

    def where(self, span: Span) -> Place:
        return self.sources.where(span)

    def find_media(self, uri: str, span: Span, noun: str = "image", target: str = "") -> None:
        """Note in `media` the file that readers get for `uri`, or report that there is none."""
        image = target if self.conventions.resource_ids and noun == "image" else None
        if self.is_remote(image or uri) or self.mode.alone:
            return
        paths = self.layout.media(uri, self.path, image)
        if isinstance(paths, Unresolved):
            if paths.url:
                self.media[uri] = paths.url
            elif "{" not in uri:
                self.report_unresolved(RuleName.MISSING_FILE, span, f"see no {noun}", paths)
            return
        for spelling in (s for p in paths for s in (p, unquote(re.split("[?#]", p)[0]))):
            state, real = self.sources.locate(spelling)
            if state != "file":
                continue
            if refusal := self.layout.admission.refusal(spelling, self.path):
                self.report_missing(span, f"see no {noun}", refusal)
            else:
                self.media[uri] = spelling if self.conventions.resource_ids else real
                self.reading.media.append(Inclusion(span, real, is_markup=False))
            return
        if "{" in uri:  # The cause is an undefined attribute.
            return
        if above := None if self.conventions.resource_ids else self._file_above(uri):
            message = (
                f"'{paths[0]}' does not exist, so readers see no {noun} unless the build copies "
                f"'{above}' there. Correct the path, or 'imagesdir'."
            )
            self.guess(RuleName.MISSING_FILE, span, message)
        else:
            self.report_no_file(span, f"see no {noun}", paths[0])

    def _file_above(self, uri: str) -> str | None:
        """Return the file that `uri` names from a folder above, as it may from the built page."""
        rest = re.sub(r"\A(?:\.{0,2}/)+", "", uri)
        paths = ((folder / rest).as_posix() for folder in PurePosixPath(self.path).parents)
        return next((path for path in paths if self.sources.locate(path).state == "file"), None)

    def is_remote(self, target: str) -> bool:
        if self.conventions.resource_ids:  # There, "name:" is a module.
            return "://" in target or target.startswith(("data:", "//"))
        return is_url(target) or target.startswith("//")

    def report_unresolved(self, rule: str, span: Span, effect: str, found: Unresolved) -> None:
        """Report a target that leads nowhere. `effect` completes "Readers ..."."""
        if found.is_foreign:
            advice = "Add its folder to 'antora' in the settings"
            if "included" not in effect:
                advice += ", or its address to [antora-addresses]"
            rule, found = (
                RuleName.OTHER_COMPONENT,
                Unresolved(f"{found.cause} {found.advice or advice}."),
            )
        self.report(rule, span, f"Readers {effect}. {found.cause}")

    def from_folder(self, path: str) -> str:
        """Return a path from the project root, as one from the page's folder."""
        folder = posixpath.dirname(self.path)
        return posixpath.relpath(f"/{path}", f"/{folder}") if folder else path

    def hint(self, name: str, known: Iterable[str], cutoff: float = 0.75) -> str:
        """Return a "did you mean". Each takes a while, so a page gets only so many."""
        self._hints += 1
        return did_you_mean(name, known, cutoff) if self._hints <= _MOST_HINTS else ""

    def _why_missing(self, path: str, use: Span) -> str:
        state = self.sources.locate(path).state
        if state == "outside":
            return f"'{path}' is outside the project root. Move the file into the project."
        if state == "folder":
            return f"'{path}' is a folder. Name a file."
        if cause := self.sources.why_missing(path):
            return cause
        folder, name = posixpath.split(path)
        others = files_like(name, self.sources.names_in(folder or "."))
        hint = self.hint(name, [n for n in others if posixpath.join(folder, n) != use.path])
        return f"'{path}' does not exist.{hint or ' Correct the path, or add the file.'}"

    def problems(self) -> list[Problem]:
        """Return all that was reported, once for each rule and place."""
        found = [*self.reading.problems, *self._undefined_problems()]
        first = {(p.rule, p.span.path, p.span.start): p for p in reversed(found)}
        return list(reversed(first.values()))

    def _undefined_problems(self) -> Iterable[Problem]:
        if self.mode.alone or not self.undefined:
            return
        advice: dict[str, str] = {}
        printed = {f"{{{use.name}" for use in self.undefined}
        samples = (t for t in self.reading.code if any(map(t.string.__contains__, printed)))
        code = [span for text in samples if (span := text.span())]
        for use in self.undefined:
            if use.span is None or self._may_be_generated(use.name):
                continue
            if use.name not in advice:
                advice[use.name] = self._advice(use.name)
            message = f"Readers see '{{{use.name}}}' as typed: {advice[use.name]}"
            is_guess = self.lacks_unread_text or may_be_meant(use.span, code, self.sources)
            is_guess |= self.conventions.lacks_playbook
            yield Problem(RuleName.UNDEFINED, use.span, message).uncertain(is_guess)

    def _may_be_generated(self, name: str) -> bool:
        """Tell whether an include that the team's build writes may define an attribute."""
        known = self.store.written
        return self.lacks_generated_text and name.lower() not in known and not slip_of(name, known)

    def _advice(self, name: str) -> str:
        defined = self.store.written
        value = defined.get(name.lower())
        if value is not None and (span := value.span()):
            return f"it is defined only later, at {self.where(span)}. Define it before this use."
        escape = f" Define it, or write '\\{{{name}}}' to keep the braces."
        return f"the attribute is not defined.{self.hint(name, defined, 0.8) or escape}"
