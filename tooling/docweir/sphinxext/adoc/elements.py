"""Nodes for what docutils lacks. Each extends a standard node, for other builders to use."""

from docutils import nodes


class unshown_title(nodes.title):
    """The name, in the navigation, of a book that shows no title."""


class code_block(nodes.literal_block):
    """A listing. With callouts, "code" is its text without them, and "marks" has them by line."""


class callout(nodes.inline):
    """The number of a line of code, where the page has Asciidoctor's icons."""


class callout_list(nodes.enumerated_list):
    """What those numbers mean. In HTML it is a table, as in Asciidoctor."""


class callout_item(nodes.list_item):
    pass


class icon(nodes.inline):
    """A font icon, as a "drawing" in SVG. It holds its name in brackets, for other formats."""


class line_break(nodes.inline):
    pass


class collapsible(nodes.container):
    pass


class summary(nodes.rubric):
    """The title of a `collapsible`."""


class countdown(nodes.enumerated_list):
    """A list whose numbers go down."""


class absent_image(nodes.inline):
    """An image that is no file of the project. It holds the alternative text."""


class drawing(nodes.image):
    """An SVG image whose links and text work. With "markup", it is a part of the page itself."""


class player(nodes.paragraph):
    """A "video", an "audio" or an "iframe", as "tag" says. It holds a link to the recording."""


class passthrough(nodes.paragraph):
    """Tags, and the text between them. In HTML, nothing is put around them."""
