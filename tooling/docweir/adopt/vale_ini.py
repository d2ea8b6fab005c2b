"""A `.vale.ini`, read as Vale reads it."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from docweir.errors import DocweirError
from docweir.source import Sources
from docweir.source.git import top_of

CORE = ""  # The keys before the first section.

_NAMES = (".vale", "_vale", "vale.ini", ".vale.ini", "_vale.ini")
_SECTION = re.compile(r"\[(.*)\][^\]]*")
_ENTRY = re.compile(r"""["`]?([^=:"`]+?)["`]?\s*[=:]\s*(.*?)(?:\s+[#;].*)?""")


class Section(dict[str, list[str]]):
    """Every value of each key, since a key can be repeated."""

    def first(self, key: str) -> str:
        return self.get(key, [""])[0]

    def last(self, key: str) -> str:
        return self.get(key, [""])[-1]

    def merged(self, key: str) -> list[str]:
        items = (item.strip(" \"'") for value in self.get(key, ()) for item in value.split(","))
        return list(dict.fromkeys(filter(None, items)))


Sections = defaultdict[str, Section]


def find_ini(root: Path, source: str) -> Path | None:
    """Find the nearest `.vale.ini`, from the documents up to the top of the repository."""
    start = root / source
    top = top_of(root) or root
    folders = [folder for folder in (start, *start.parents) if folder.is_relative_to(top)]
    return next((f / name for f in folders for name in _NAMES if (f / name).is_file()), None)


def read_ini(path: Path) -> tuple[Sections, Path]:
    """Return its sections, after those of `vale sync`'s packages, and the styles folder."""
    folder = _styles_folder(_sections([path])[CORE].last("StylesPath"), path.parent)
    packaged = sorted(file for file in (folder / ".vale-config").glob("*") if file.is_file())
    return _sections([*packaged, path]), folder


def glob_matches(glob: str, path: str) -> bool:
    """Match a path against one of Vale's globs, in which * crosses folders."""
    if glob.startswith("!"):
        return not glob_matches(glob[1:], path)
    if choice := re.search(r"\{([^{}]*)\}", glob):
        head, tail = glob[: choice.start()], glob[choice.end() :]
        return any(glob_matches(head + option + tail, path) for option in choice[1].split(","))
    return fnmatchcase(path, glob) or fnmatchcase(path, glob.replace("**/", ""))


def _sections(paths: list[Path]) -> Sections:
    sections: Sections = defaultdict(Section)
    for path in paths:
        for section, key, value in _entries(path):
            sections[section].setdefault(key, []).append(value)
    return sections


def _entries(path: Path) -> Iterator[tuple[str, str, str]]:
    # Not configparser, which keeps only the last value of a key.
    real = path.resolve()
    text = re.sub(r"\\[ \t]*\n", "", Sources(real.parent).read_strictly(real.name).text)
    section = CORE
    for line in map(str.strip, text.split("\n")):
        if not line or line[0] in "#;":
            continue
        if heading := _SECTION.fullmatch(line):
            section = heading[1]
        elif entry := _ENTRY.fullmatch(line):
            yield section, entry[1], entry[2].strip("\"'`")
        else:
            raise DocweirError(f"'{line}' in {path.name} is neither a [section] nor a key = value.")


def _styles_folder(stated: str, beside: Path) -> Path:
    if stated:
        return beside / os.path.expanduser(stated)  # noqa: PTH111 (Path's raises for ~unknown)
    data = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")  # noqa: PTH111
    return Path(os.environ.get("VALE_STYLES_PATH") or Path(data, "vale", "styles"))
