"""Conditions, decided while the page is read, so that hidden text reaches no index and no file."""

from collections.abc import Sequence

from docutils import nodes
from docutils.statemachine import StateMachine

from docweir.formats.rst_myst import ifconfig
from docweir.formats.rst_myst.tags import decide, is_builder_tag, parse_condition, tag_name
from docweir.patches import internals
from docweir.sphinxext.rst.variant import Addition


class Only(Addition):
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
            return super().run()
        if verdict and (renderer := getattr(self.state, "_renderer", None)):
            # MyST-Parser has no lines to add to, and this is how its own include reads on.
            renderer.nested_render_text("\n".join(self.content), self.lineno + self.content_offset)
        elif verdict:
            # As an include does: the lines are read next, and their titles are ordinary sections.
            StateMachine.insert_input(self.state_machine, self.content, source)
        return []


class IfConfig(Addition):
    def run(self) -> Sequence[nodes.Node]:
        values = {value.name: value.value for value in self.config}
        if ifconfig.decide(self.arguments[0], values) is False:
            return []
        return super().run()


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
