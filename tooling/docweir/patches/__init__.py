"""Everything that patches Sphinx, docutils or Furo, or reaches past their public interfaces.

A new release of one of them can break any of it, which is why `pyproject.toml` bounds all three.
Each patch gives its reason where it stands, and a test keeps such code out of the other packages.

Always in use, because the library has no hook for it:

    parsing     Attributes inside rST's inline markup; no rST transforms on other formats; the
                section in which text goes on after `only`.
    internals   Private state that docweir reads or resets.

For speed alone, with no change to the output. `DOCWEIR_PLAIN_SPHINX=1` turns these off:

    hot_paths   docutils' parser states, made on demand; garbage collection, once for each page.
    sidebar     Furo's sidebar, rendered once for the site instead of once for each page.
    loop        What `build.sphinx.reading` and `writing` need to take over Sphinx's loop.
    hooks       Whether an extension or a theme has a hand in a step, so that it gets no shortcut.

Subclasses change no library, so they stay with their work. These override methods that are not
documented: `formats.rst.blocks` (docutils' parser states), `build.sphinx.application` (the steps of
Sphinx's start), `sphinxext.pages` (finding documents), `sphinxext.toctree` and `sphinxext.rst`
(directives), and `sphinxext.images` (downloads).
In the browser, `docweir-search.js` replaces `Search.performSearch`, and `docweir.css` and
`docweir.js` rely on the names of Furo's classes. They are in `sphinxext/web/static`.
`sphinxext.web.long_sidebars` relies on the HTML of Furo's sidebar.
"""

import os


def wants_plain_sphinx() -> bool:
    """Tell whether to build with Sphinx's own loop, and without the patches for speed."""
    return os.environ.get("DOCWEIR_PLAIN_SPHINX", "") not in ("", "0")
