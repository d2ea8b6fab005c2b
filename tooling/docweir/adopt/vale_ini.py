"""A `.vale.ini`, read as current Vale reads it."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from msgspec import Struct

from docweir.errors import DocweirError
from docweir.model import SEVERITIES
from docweir.settings import Patterns
from docweir.source import Sources
from docweir.source.git import top_of

CORE = ""  # The keys before the first section.
PARAMETER = re.compile(r"([^\[\]]+\.[^\[\]]+)\[([A-Za-z][A-Za-z0-9]*)\]")  # Style.Rule[max]

_NAMES = (".vale.ini", "_vale.ini", "vale.ini", ".vale", "_vale", ".config/vale.ini")
_NOT_GLOBS = (CORE, "formats", "asciidoctor", "sphinx")
_SECTION_KEYS = {
    *("BasedOnStyles", "BlockIgnores", "CommentDelimiters", "IgnorePatterns", "Lang"),
    *("TokenIgnores", "Transform", "View", "Vocab"),
}
_SECTION = re.compile(r"\[(.*)\][^\]]*")
_ENTRY = re.compile(r"""["`]?([^=:"`]+?)["`]?\s*[=:]\s*(.*?)(?:\s+[#;].*)?""")
_COMMA_OUTSIDE_BRACES = re.compile(r",(?![^{]*\})")


class Section(dict[str, list[str]]):
    """Every value of each key, since a key can be repeated."""

    def last(self, key: str) -> str:
        return self.get(key, [""])[-1]

    def merged(self, key: str) -> list[str]:
        """Return the items of a list. `NONE` drops those before it."""
        items: list[str] = []
        for value in self.get(key, ()):
            for item in (own.strip(" \"'") for own in _COMMA_OUTSIDE_BRACES.split(value)):
                items = [] if item == "NONE" else [*items, item]
        return list(dict.fromkeys(filter(None, items)))


class FileRules(Struct, frozen=True):
    """What Vale runs on a file. A switch or a level is for a rule, or for a whole style."""

    styles: tuple[str, ...] = ()
    switches: tuple[tuple[str, bool], ...] = ()
    levels: tuple[tuple[str, str], ...] = ()
    vocabularies: tuple[str, ...] = ()

    @property
    def runs_any(self) -> bool:
        switches = dict(self.switches)
        return any(switches.values()) or any(style not in switches for style in self.styles)


class ValeIni:
    """A project's file, laid over those of the packages that `vale sync` has installed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Globs start from here.
        self.folder = path.parent.parent if path.parent.name == ".config" else path.parent
        self.stated_styles_path = _sections([path])[CORE].last("StylesPath")
        self.styles_folder = _styles_folder(self.stated_styles_path, path.parent)
        packaged = sorted(f for f in (self.styles_folder / ".vale-config").glob("*") if f.is_file())
        self.sections = _sections([*packaged, path])
        self.core = self.sections[CORE]
        globs = (glob for glob in self.sections if glob not in _NOT_GLOBS)
        self.globs = sorted(globs, key=lambda glob: glob != "*")
        ignored = (own.rstrip("/") for p in self.core.merged("IgnoredPaths") for own in _choices(p))
        self._ignored = Patterns(own if "/" in own else f"**/{own}" for own in ignored)

    def rules_for(self, file: str) -> FileRules:
        """Return what the sections give a file, whose path is from `folder`."""
        if self._ignored.cover(file):
            return FileRules()
        styles: list[str] = []
        switches: dict[str, bool] = {}
        levels: dict[str, str] = {}
        vocabularies = self.core.merged("Vocab")
        for section in (self.sections[glob] for glob in self.globs if glob_matches(glob, file)):
            if "BasedOnStyles" in section and not (styles := section.merged("BasedOnStyles")):
                switches.clear()
            vocabularies += section.merged("Vocab")
            for key in section:
                if key in _SECTION_KEYS or PARAMETER.fullmatch(key):
                    continue
                if (value := section.last(key)) == "UNSET":
                    switches.pop(key, None)
                    levels.pop(key, None)
                else:  # To Vale, any unknown value means "NO".
                    switches[key] = value in ("YES", *SEVERITIES)
                    levels |= {key: value} if value in SEVERITIES else {}
        return FileRules(
            tuple(styles),
            tuple(sorted(switches.items())),
            tuple(sorted(levels.items())),
            tuple(dict.fromkeys(vocabularies)),
        )

    def parameters(self) -> dict[str, dict[str, str]]:
        """Return the keys that are set for each rule. They hold wherever it runs."""
        found: dict[str, dict[str, str]] = defaultdict(dict)
        for section in map(self.sections.__getitem__, self.globs):
            for match in filter(None, map(PARAMETER.fullmatch, section)):
                found[match[1]][match[2].lower()] = section.last(match[0])
        return found


def find_ini(root: Path, source: str) -> Path | None:
    """Find the nearest `.vale.ini`, from the documents up to the top of the repository."""
    start = root / source
    top = top_of(root) or root
    folders = [folder for folder in (start, *start.parents) if folder.is_relative_to(top)]
    return next((f / name for f in folders for name in _NAMES if (f / name).is_file()), None)


def glob_matches(glob: str, path: str) -> bool:
    """Match a path against one of Vale's globs, in which * crosses folders."""
    if glob.startswith("!"):
        return not glob_matches(glob[1:], path)
    return any(
        fnmatchcase(path, g) for own in _choices(glob) for g in (own, own.replace("**/", ""))
    )


def _choices(glob: str) -> Iterator[str]:
    """Yield the globs that one with braces stands for."""
    if choice := re.search(r"\{([^{}]*)\}", glob):
        for option in choice[1].split(","):
            yield from _choices(glob[: choice.start()] + option + glob[choice.end() :])
    else:
        yield glob


def _sections(paths: list[Path]) -> defaultdict[str, Section]:
    sections: defaultdict[str, Section] = defaultdict(Section)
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
