"""What the walk needs from a format's inline markup."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from docweir.formats.rst_myst import files, tree
from docweir.formats.rst_myst.named_links import Destination, NamedLinks
from docweir.formats.rst_myst.names import Names
from docweir.formats.rst_myst.printed import Slip
from docweir.formats.rst_myst.references import refer, target_of
from docweir.formats.rst_myst.roles import role_details
from docweir.formats.rst_myst.state import PageState
from docweir.formats.rst_myst.unknown_markup import check_role
from docweir.model import Block, Detail, Mark
from docweir.source import Text

Phrase = tuple[Text, Sequence[Mark]]


class Phrases(ABC):
    """Reads the inline markup of one page. A text's details and links wait here for `finish`."""

    def __init__(self, page: PageState) -> None:
        self.page = page
        self.names = Names(page)
        self.default_role = page.options.conf.default_role or "title-reference"
        self.own_roles = set(page.options.conf.extlinks)
        self.links = NamedLinks()
        self.details: list[Detail] = []
        self._images: list[Block] = []
        self._named_links: list[tuple[Destination, Text]] = []

    @abstractmethod
    def read(self, source: Text) -> Phrase:
        """Return the text that readers get, with its marks."""

    @abstractmethod
    def section_name(self, title: str) -> str:
        """Return an underlined title without its markup, and with no substitution made."""

    @abstractmethod
    def expand_code(self, code: Text) -> Text:
        """Expand attributes and the page's own substitutions in code with `:substitutions:`."""

    @abstractmethod
    def check_parsed_literal(self, code: Text) -> None:
        """Report the markup that garbles the code of a `parsed-literal`."""

    @abstractmethod
    def check_definition(self, definition: tree.Definition) -> None:
        """Report the faults of a substitution, which Sphinx rejects even where it is unused."""

    @property
    def is_waiting(self) -> bool:
        return bool(self.details or self._named_links)

    def finish(self, block: Block) -> None:
        """Give a block the details, images and links of the text that was read last."""
        block.details += tuple(self.details)
        block.children += self._images
        self.links.use(block, self._named_links)
        self.details, self._images, self._named_links = [], [], []

    def report(self, slip: Slip, source: Text) -> None:
        at = source.slice(slip.start, slip.end)
        fix = tree.change(at, slip.corrected) if slip.corrected else ()
        self.page.report(slip.check, at, slip.message, *fix, is_certain=slip.is_certain)

    def use_name(self, name: str, at: Text) -> Destination:
        self.names.use(name, at)
        self._named_links.append((Destination(name), at))
        return Destination(name)

    def use_anonymous(self, at: Text) -> None:
        self.names.anonymous_uses.append(at)
        self._named_links.append((Destination(""), at))

    def follow_role(
        self, at: Text, role: str, typed: str, has_text: bool, shown: tuple[int, int]
    ) -> None:
        """Note where a role leads, and the details of one that no reference tells all of."""
        page, count = self.page, len(self.page.reading.references)
        target = " ".join((target_of(page, typed, at) or "").split())
        refer(page, role, target, at, has_text)
        is_download = role == "download" and target and not files.is_url(target)
        if is_download and (path := files.publish(page, target, at)):
            self.details.append(Detail("file", path, shown))
        elif len(page.reading.references) == count:
            self.details += role_details(role, target if has_text else "", shown)
        elif role == "numref":
            self.details += role_details(role, "", shown)

    def check_role(self, role: str, at: Text) -> None:
        check_role(self.page, role, at, self.own_roles)
