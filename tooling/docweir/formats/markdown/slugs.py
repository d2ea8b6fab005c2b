"""The anchors that MyST-Parser makes from headings."""

from myst_parser.slugs import SLUG_PRESETS, unique_slug

from docweir.formats.markdown import dialect
from docweir.formats.markdown.inline.tokens import Definitions, tokens
from docweir.formats.markdown.state import MarkdownPage
from docweir.formats.markdown.tree import Heading


class Slugs:
    def __init__(self, page: MarkdownPage, definitions: Definitions) -> None:
        self.page = page
        self.definitions = definitions
        self._taken: set[str] = set()
        self._suffixes: dict[str, int] = {}

    def of(self, heading: Heading, title: str) -> list[str]:
        """Return a heading's anchors. MyST-Parser makes them without what it substitutes."""
        myst = self.page.myst
        if heading.level > myst.heading_anchors:
            return []
        if self.page.has_substitutions or myst.sub_delimiters[0] * 2 not in heading.text.string:
            placed = tokens(dialect.parser(myst), heading.text.string, self.definitions)
            kinds = ("text", "text_special", "code_inline")
            title = "".join(token.content for token, _, _ in placed if token.type in kinds)
        preset = SLUG_PRESETS.get(myst.heading_slug_func)
        # The project's own function is not run, and is most likely near one of these.
        made = {slugify(title) for slugify in ([preset] if preset else SLUG_PRESETS.values())}
        slugs = [
            unique_slug(slug, self._taken, next_suffix=self._suffixes) for slug in made if slug
        ]
        self._taken.update(slugs)
        return sorted(slugs)
