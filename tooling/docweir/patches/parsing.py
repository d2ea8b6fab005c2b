"""Changes to how docutils parses one document."""

from collections.abc import Callable, Container
from typing import Any

from docutils import nodes
from docutils.parsers.rst import states


def rewriting_inliner(rewrite: Callable[[str], str]) -> states.Inliner:
    """Make an inline parser that gets its text through `rewrite`, since rST cannot nest markup.

    An instance, not a subclass: docutils builds its patterns from the class's own variables.
    """
    inliner = states.Inliner()
    parse_inline = inliner.parse

    def parse(text: str, *arguments: Any) -> Any:
        return parse_inline(rewrite(text), *arguments)

    vars(inliner)["parse"] = parse
    return inliner


def skip_transforms(document: nodes.document, names: Container[str]) -> None:
    """Unqueue transforms. Sphinx queues rST's for every document, whatever its parser asks for."""
    transformer = document.transformer
    transformer.transforms = [
        entry for entry in transformer.transforms if entry[1].__name__ not in names
    ]


def go_on_in(state: states.RSTState, section: nodes.section) -> None:
    """Make the parser add what follows to this section, as it does after the section's title."""
    machine: Any = state.state_machine
    current = machine.node
    while machine is not None and machine.node is current:
        machine.node = section
        machine = getattr(machine, "parent_state_machine", None)
    state.memo.section_level = len(section.section_hierarchy())
