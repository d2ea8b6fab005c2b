"""Images: the same names in every build, and none fetched from the network."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms.images import ImageDownloader

from docweir.patches import internals


class RemoteImageLinks(ImageDownloader):
    """A transform that links to an image in a format that would have to download it."""

    default_priority = ImageDownloader.default_priority - 1

    def handle(self, node: nodes.image) -> None:
        text = node.get("alt") or node["uri"]
        link: nodes.Element = nodes.inline("", text)
        if not isinstance(node.parent, nodes.reference):
            link = nodes.reference("", text, refuri=node["uri"])
        if not isinstance(node.parent, nodes.TextElement):
            link = nodes.paragraph("", "", link)
        node.replace_self(link)


def setup(app: Sphinx) -> None:
    app.add_post_transform(RemoteImageLinks)
    app.connect("env-updated", _name_in_order)


def _name_in_order(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Number images that share a name by their paths, and not by the order of reading."""
    before, env.images = env.images, internals.FilenameUniqDict()
    renamed: set[str] = set()
    for path, (pages, name) in sorted(before.items()):
        for page in pages:
            if env.images.add_file(page, path) != name:
                renamed.add(page)
    return sorted(renamed)
