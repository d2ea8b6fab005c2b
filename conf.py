"""Sphinx settings for the guide. Choose a variant with ``-D docweir_variant=NAME``."""

project = "GPU guide"
extensions = ["docweir.sphinxext", "sphinx_design"]

html_title = project
html_show_copyright = False
templates_path = ["docs_src/_templates"]
html_static_path = ["docs_src/_static"]
html_css_files = ["guide.css"]
