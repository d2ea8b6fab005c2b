"""The pages in pages/*.txt, in which «Rule» stands just before each finding of that rule."""

import re
from pathlib import Path

from sites import PNG

HEAD = ":orphan:\n\nPage\n====\n\n"
OTHER_FILES = {
    "other.rst": HEAD + "See [Lamport94]_.\n\n.. [Lamport94] The manual.\n",
    "part.inc": "Part\n----\n\n.. mark\n\nOne,two.\n",
    "sample.py": "class Shape:\n    def area(self):\n        return 0\n# end\n",
    "latin.txt": "Café au lait.\n".encode("latin-1"),
    "logo.png": PNG,
}
_MARKER = re.compile(r"«(\w+)»")


def _pages(group):
    text = Path(__file__).with_name("pages").joinpath(f"{group}.txt").read_text("utf-8")
    parts = re.split(r"(?m)^%% (.+)\n", text)
    names = [name.lower().replace(" ", "-") + ".rst" for name in parts[1::2]]
    return {name: HEAD + body for name, body in zip(names, parts[2::2], strict=True)}


REJECTED = _pages("rejected")
PAGES = REJECTED | _pages("misread") | _pages("accepted")


def unmarked(text):
    return _MARKER.sub("", text)


def marked(text):
    """The rule, line and column of each marker."""
    return [
        (marker[1], number, len(unmarked(line[: marker.start()])) + 1)
        for number, line in enumerate(text.split("\n"), 1)
        for marker in _MARKER.finditer(line)
    ]
