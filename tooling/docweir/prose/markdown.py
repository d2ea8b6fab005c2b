"""Prose written as Markdown, the format that Vale reads without any other program."""

import re
from collections.abc import Sequence

from docweir.model import Prose
from docweir.prose.scopes import masked, tags_of

_SPECIAL = re.compile(r"[\\`*\[\]<|~]|&(?=#?\w+;)|(?<!\w)_|_(?!\w)|#\Z|\A[-+#>=]")
_CODE = re.compile("\0+")
_NUMBERED = re.compile(r"\A(\d+)([.)])(?= |\Z)")
# The first tag that a block has decides its form.
_FORMS = {
    "list": "- {}\n\n<!-- -->",
    "blockquote": "> {}",
    "header": "| {} |\n|-|",
    "cell": "| |\n|-|\n| {} |",
    "alt": "![{}](-)",
    **{f"h{level}": "#" * level + " {}" for level in range(1, 7)},
}


def as_markdown(prose: Sequence[Prose]) -> str:
    """Return a page's prose with each block on one line, in a form that has its scope."""
    return "".join(markdown_block(block) for block in prose)


def markdown_block(prose: Prose) -> str:
    tags = tags_of(prose)
    form = next((form for tag, form in _FORMS.items() if tag in tags), "{}")
    return form.format(_inline(prose)) + "\n\n"


def _inline(prose: Prose) -> str:
    text = _SPECIAL.sub(r"\\\g<0>", masked(prose, "\0").replace("\n", " ").strip())
    # Vale hides code in any case, and spelling it out would mislead its search for a match.
    text = _CODE.sub(lambda code: f"`{'*' * len(code[0])}`", text)
    return _NUMBERED.sub(r"\1\\\2", text)
