"""Text that no page shows, but that Sphinx would still put in some file."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.transforms.post_transforms import SphinxPostTransform


class DropDefinitions(SphinxTransform):
    """Sphinx indexes a substitution's text and copies its image, even if only `only` uses it."""

    default_priority = 870  # After every substitution, and before Sphinx collects the images.

    def apply(self, **kwargs: object) -> None:
        for definition in self.document.substitution_defs.values():
            if definition.parent and definition in definition.parent.children:
                definition.parent.remove(definition)


class DropComments(SphinxPostTransform):
    default_priority = 900
    formats = ("texinfo", "xml", "pseudoxml")  # The others leave comments out by themselves.

    def run(self, **kwargs: object) -> None:
        for comment in list(self.document.findall(nodes.comment)):
            comment.parent.remove(comment)


def setup(app: Sphinx) -> None:
    app.add_transform(DropDefinitions)
    app.add_post_transform(DropComments)
