"""The label that shows a page's variant, since the variants' pages look alike."""

from html import escape
from typing import Any

from sphinx.application import Sphinx

from docweir.sphinxext.context import current


def setup(app: Sphinx) -> None:
    if _label(app):
        app.connect("html-page-context", _show_label)


def _label(app: Sphinx) -> str:
    project, variant = current(app.env)
    if variant.label is not None:
        return variant.label
    return variant.name if len(project.settings.variants) > 1 else ""


def _show_label(app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any) -> None:
    label = f'<p class="docweir-variant">{escape(_label(app))}</p>'
    sidebars = list(context.get("sidebars") or ())
    if "sidebar/brand.html" in sidebars:  # Furo's.
        sidebars.insert(sidebars.index("sidebar/brand.html") + 1, "docweir-variant.html")
        context.update(sidebars=sidebars, docweir_variant_label=label)
    elif "body" in context:
        context["body"] = label + context["body"]
