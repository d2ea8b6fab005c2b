"""Sphinx settings for docweir's manual."""

project = html_title = "docweir"
html_show_copyright = False
html_static_path = ["_static"]
html_css_files = ["manual.css"]
# Pygments has no lexer for AsciiDoc, which the samples name for other renderers.
suppress_warnings = ["misc.highlighting_failure"]
