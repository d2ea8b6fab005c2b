"""Conditions, decided while the page is read, so that hidden text reaches no index and no file."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, cast

from docutils import nodes
from docutils.statemachine import StateMachine
from sphinx import addnodes

from docweir.formats.rst_myst import ifconfig
from docweir.formats.rst_myst.lists import is_numbered
from docweir.formats.rst_myst.tags import decide, is_builder_tag, parse_condition, tag_name
from docweir.patches import internals
from docweir.patches.parsing import go_on_in
from docweir.sphinxext.rst import lists
from docweir.sphinxext.rst.variant import Addition

# A condition that never holds, which stands for the end of one that does.
_END = [".. only:: docweir-end-of-condition"]


class _Condition(Addition):
    @property
    def renderer(self) -> Any:
        """Return MyST-Parser's renderer, or None in rST."""
        return getattr(self.state, "_renderer", None)

    @property
    def parent(self) -> nodes.Element:
        node: nodes.Element = self.renderer.current_node if self.renderer else self.state.parent
        return node

    def render(self) -> None:
        """Read the content as Markdown that stands in the directive's place."""
        # MyST-Parser has no lines to add to, and this is how its own include reads on.
        self.renderer.nested_render_text("\n".join(self.content), self.lineno + self.content_offset)

    def following(self) -> Iterable[str]:
        """Return the lines of rST that the parser reads next. In Markdown they do not matter."""
        machine: Any = self.state_machine
        return (
            () if self.renderer else islice(machine.input_lines.data, machine.line_offset + 1, None)
        )

    def let_list_go_on(self, lines: Iterable[str] = ()) -> None:
        """Let the list that was read last go on in `lines`, or else in what is read next."""
        lists.let_go_on(self.parent.children, () if self.renderer else lines or self.following())


class Only(_Condition):
    def run(self) -> Sequence[nodes.Node]:
        document, expression = self.state.document, self.arguments[0]
        source = document.current_source or ""
        condition = parse_condition(expression, source)
        if condition is None:
            first_line = expression.partition("\n")[0]
            message = f"The condition '{first_line}' cannot be read, so its text is left out."
            return [document.reporter.error(message, line=self.lineno)]
        tags = internals.tags(self.env)
        given = {tag_name(tag) for tag in tags if not is_builder_tag(tag)}
        verdict = decide(condition, self.variant.tags | given)
        if isinstance(verdict, str):
            self.arguments[0] = verdict
            return self._for_builder(internals.tags(self.env).eval_condition(verdict))
        if verdict and self.renderer:
            self.let_list_go_on()
            self.render()
        elif verdict:
            # As an include does: the lines are read next, and their titles are ordinary sections.
            following = next(filter(None, self.following()), "")
            if is_numbered(following) or following.startswith(".. "):
                StateMachine.insert_input(self.state_machine, _END, source)
            StateMachine.insert_input(self.state_machine, self.content, source)
        self.let_list_go_on()
        return []

    def _for_builder(self, is_shown: bool) -> Sequence[nodes.Node]:
        """Leave a builder's tags to Sphinx, but keep the block's sections in the order of the text.

        Sphinx puts them after the current section, and the text that follows the block inside it.
        """
        parent = self.parent
        has_sections = isinstance(parent, nodes.section | nodes.document)
        if has_sections and is_shown and self.renderer:
            self.env.note_reread()  # Another builder may get the same doctrees.
            self.render()
            return []
        ends = [(each, len(each)) for each in _ancestors(parent)]
        result = list(super().run())
        moved = [(each, node) for each, end in ends for node in each.children[end:]]
        moved = [pair for pair in moved if isinstance(pair[1], addnodes.only | nodes.section)]
        if not (has_sections and moved):
            return result
        self.env.note_reread()
        for above, node in moved:
            above.remove(node)
        if self.renderer:
            cast(nodes.Element, result[0]).extend(node for _, node in moved)
        elif is_shown:
            self._unwrap(*moved[0])
        else:
            result.append(moved[0][1])
        return result

    def _unwrap(self, above: nodes.Element, block: nodes.Node) -> None:
        """Make a block's sections ordinary ones of `above`, and read on in the last of them."""
        for node in block.children:
            (above if isinstance(node, nodes.section) else self.parent).append(node)
            if isinstance(node, nodes.section):
                last = node
                while isinstance(last[-1], nodes.section):
                    last = last[-1]
                go_on_in(self.state, last)


def _ancestors(node: nodes.Element | None) -> Iterator[nodes.Element]:
    while node is not None:
        yield node
        node = node.parent


class IfConfig(_Condition):
    def run(self) -> Sequence[nodes.Node]:
        values = {value.name: value.value for value in self.config}
        verdict = ifconfig.decide(self.arguments[0], values)
        if verdict and self.renderer:
            self.let_list_go_on()
            self.render()
        if verdict is False or (verdict and self.renderer):
            self.let_list_go_on()
            return []
        result = super().run()
        blocks = [block for node in result for block in node.children]
        if verdict is None or any(isinstance(block, nodes.section) for block in blocks):
            return result
        self.let_list_go_on(self.content)
        lists.let_go_on(blocks, self.following())
        return blocks


class ListTable(Addition):
    """An addition that allows `only` around rows and cells, although it splits their lists."""

    def check_list_content(self, node: nodes.Element) -> tuple[int, list[int]]:
        _join_lists(node)
        for rows in node.children:
            for row in rows.children if isinstance(rows, nodes.bullet_list) else ():
                assert isinstance(row, nodes.Element)
                _join_lists(row)
        return super().check_list_content(node)  # type: ignore[misc,no-any-return]


def _join_lists(parent: nodes.Element) -> None:
    shown = [child for child in parent.children if not isinstance(child, nodes.comment)]
    lists = [child for child in shown if isinstance(child, nodes.bullet_list)]
    if lists and len(lists) == len(shown):
        for later in lists[1:]:
            lists[0].extend(later.children)
        parent.children = [lists[0]]
