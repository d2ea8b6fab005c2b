"""Text that no page shows, but that Sphinx would still put in some file."""

from docutils import nodes
from sphinx.transforms import SphinxTransform
from sphinx.transforms.post_transforms import SphinxPostTransform


class DropDefinitions(SphinxTransform):
    """A transform that drops substitutions, which Sphinx indexes and copies even if unused."""

    default_priority = 870  # After every substitution, and before Sphinx collects the images.

    def apply(self, **kwargs: object) -> None:
        for definition in self.document.substitution_defs.values():
            if definition.parent and definition in definition.parent.children:
                definition.parent.remove(definition)


class DropTodos(SphinxTransform):
    """A transform that drops each switched-off `todo`, whose text Sphinx would still index."""

    default_priority = 849  # Before the domains take note of what it holds.

    def apply(self, **kwargs: object) -> None:
        if getattr(self.config, "todo_include_todos", True):
            return
        from sphinx.ext.todo import todo_node

        # For `todo_emit_warnings`.
        self.env.get_domain("todo").process_doc(self.env, self.env.docname, self.document)
        for todo in list(self.document.findall(todo_node)):
            todo.parent.replace(todo, nodes.target(ids=todo["ids"]) if todo["names"] else [])


class DropComments(SphinxPostTransform):
    default_priority = 900
    formats = ("texinfo", "xml", "pseudoxml")  # The others leave comments out by themselves.

    def run(self, **kwargs: object) -> None:
        for comment in list(self.document.findall(nodes.comment)):
            comment.parent.remove(comment)
