"""The site of a project's Antora components: navigation, images, attachments and aliases."""

from sphinx.application import Sphinx
from sphinx.config import Config

from docweir.layout.antora import AntoraLayout
from docweir.patches import internals
from docweir.sphinxext import assets
from docweir.sphinxext.antora import files, navigation, sidebar
from docweir.sphinxext.context import project_of


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _set_up_for_components, priority=115)


def _set_up_for_components(app: Sphinx, config: Config) -> None:
    layout = project_of(config).layout
    if not isinstance(layout, AntoraLayout):
        return
    if len(layout.latest) == 1 and not internals.is_set(config, "project"):
        title = next(iter(layout.latest.values())).title
        internals.set_defaults(config, {"project": title, "html_title": title})
    assets.add_static_folder(config, __file__, ".conum-text")
    app.add_css_file("antora.css")
    # Sphinx would hide every e-mail address from robots, and Antora does not.
    app.connect("builder-inited", lambda app: app.env.settings.update(cloak_email_addresses=False))
    for part in (files, navigation, sidebar):
        part.setup(app)
