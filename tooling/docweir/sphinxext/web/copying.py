"""What the copy buttons copy."""

from sphinx.application import Sphinx

from docweir.patches.internals import is_set, set_defaults

# sphinx-copybutton's own way to leave out prompts and output, for a project that adjusts it.
_BY_LINES = {
    "copybutton_prompt_text": "$ ",
    "copybutton_line_continuation_character": "\\",
    "copybutton_here_doc_delimiter": "EOF",
}
_MORE_SETTINGS = (
    "copybutton_prompt_is_regexp",
    "copybutton_only_copy_prompt_lines",
    "copybutton_remove_prompts",
    "copybutton_copy_empty_lines",
)


def add_settings(app: Sphinx) -> None:
    app.connect("config-inited", lambda app, config: set_defaults(config, _BY_LINES), priority=110)


def setup(app: Sphinx) -> None:
    if "sphinx_copybutton" in app.extensions and not _is_adjusted(app):
        app.config.html_context["copybutton_prompt_text"] = ""
        exclude = app.config.copybutton_exclude
        app.add_js_file("docweir-copy.js", loading_method="defer", **{"data-exclude": exclude})


def _is_adjusted(app: Sphinx) -> bool:
    return any(is_set(app.config, name) for name in (*_BY_LINES, *_MORE_SETTINGS))
