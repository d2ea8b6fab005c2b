"""The outline of a page: the levels of its titles, and its dividing lines."""

from collections.abc import Iterator
from contextlib import contextmanager

from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.state import PageState
from docweir.model import RuleName


class Levels:
    """A title's level is the order in which its style of underline first appeared."""

    def __init__(self, page: PageState) -> None:
        self.page = page
        self.current = 0
        self._styles: list[str] = []
        self._base = 0  # The level of the section in which these styles started.

    def enter(self, title: tree.Title) -> None:
        if title.style not in self._styles:
            self._styles.append(title.style)
        level = self._base + self._styles.index(title.style) + 1
        if level > self.current + 1:
            right = self._styles[self.current - self._base]
            lines = "an overline and an underline" if len(right) > 1 else "an underline"
            message = (
                f"This title skips from level {self.current} to level {level}, and Sphinx drops "
                f"it. Level {self.current + 1} has {lines} of '{right[0]}' in this page."
            )
            self.page.report(RuleName.SECTION_LEVEL, title.text, message)
        self.current = level

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Give the titles inside a directive styles of their own, as Sphinx does."""
        outer = self.current, self._styles, self._base
        self._styles, self._base = [], self.current
        yield
        self.current, self._styles, self._base = outer


def check_transitions(page: PageState, blocks: list[tree.Block]) -> None:
    """Report each dividing line that lacks something on one side."""
    shown = [block for block in blocks if type(block) not in (tree.Fault, tree.RuleComment)]
    for index, block in enumerate(shown):
        if type(block) is not tree.Transition:
            continue
        if index == 0 or type(shown[index - 1]) is tree.Title:
            fault = "start a page or a section"
        elif type(shown[index - 1]) is tree.Transition:
            fault = "follow another"
        elif index == len(shown) - 1:
            fault = "end a page"
        else:
            continue
        message = f"A dividing line cannot {fault}, and Sphinx rejects this one. Remove it."
        page.report("MisplacedBlock", block.at, message, is_certain=False)
