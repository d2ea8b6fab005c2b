"""How the pages of a layout differ from those of plain Asciidoctor."""

from typing import NamedTuple


class Conventions(NamedTuple):
    # Cross-references, images and includes name their targets by IDs, which the layout resolves.
    resource_ids: bool = False
    # The site takes the page's title, its name in the navigation and its aliases from its header.
    site_header: bool = False
    callout_icons: bool = False  # Where the page has icons, its callouts are icons too.
    lacks_playbook: bool = False  # No settings stand for it, so it may give any attribute.
    # For messages: how to publish a file that a page links to, and how to keep a file a page.
    how_to_publish: str = "Publish it with html_extra_path in conf.py, or correct the link."
    how_to_stay_page: str | None = None
