"""Styles, rule levels and vocabularies, taken over from a `.vale.ini`."""

import configparser
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

from docweir.adopt.layout import Layout
from docweir.errors import DocweirError
from docweir.formats import format_of
from docweir.model import SEVERITIES
from docweir.prose import Styles, load_styles
from docweir.settings import Settings
from docweir.settings.schema import Level
from docweir.source import Sources

_NAMES = (".vale.ini", "_vale.ini", "vale.ini", ".vale", "_vale")
_CORE = "docweir: the keys before the first section"
_NOT_GLOBS = (_CORE, "formats", "asciidoctor")
_NOT_CARRIED = ("IgnoredScopes", "SkippedScopes", "IgnoredClasses", "BlockIgnores", "TokenIgnores")
_Sections = Mapping[str, Mapping[str, str]]


@dataclass(frozen=True)
class ValeSettings:
    file: str
    styles_path: str | None
    styles: list[str]
    vocabularies: list[str]
    rules: dict[str, Level]


def read_vale_settings(settings: Settings, layout: Layout, notes: list[str]) -> ValeSettings | None:
    path = _find(settings.root, layout.source)
    if path is None:
        return None
    shown = _relative(path, settings.root)
    try:
        sections = _parse(path)
    except (configparser.Error, DocweirError) as error:
        notes.append(f"{shown} cannot be read, so nothing is taken from it: {error}")
        return None
    core = sections[_CORE]
    folder = _styles_folder(core.get("StylesPath"), path.parent)
    styles_path = _relative(folder, settings.root) if folder.is_dir() else None
    bare = replace(settings, styles=(), styles_paths=(styles_path,) if styles_path else ())
    files = [_relative(settings.root / file, path.parent) for file in layout.files]
    styles, levels = _for_documents(sections, files, notes)
    taken = ValeSettings(
        file=shown,
        styles_path=styles_path,
        styles=[
            s for s in styles if _loads(replace(bare, styles=(s,)), levels, f"style {s}", notes)
        ],
        vocabularies=[
            name
            for name in _items(core.get("Vocab", ""))
            if _loads(replace(bare, vocabularies=(name,)), {}, f"vocabulary {name}", notes)
        ],
        rules=dict(_levels(bare, levels, notes)),
    )
    notes += _left_behind(sections, shown, complete=len(taken.styles) == len(styles))
    return taken


def _find(root: Path, source: str) -> Path | None:
    """The nearest one from the documents up to the top of the repository."""
    start = root / source
    top = next((f for f in (root, *root.parents) if (f / ".git").exists()), root)
    folders = [folder for folder in (start, *start.parents) if folder.is_relative_to(top)]
    return next((f / name for f in folders for name in _NAMES if (f / name).is_file()), None)


def _relative(path: Path, folder: Path) -> str:
    return Path(os.path.relpath(path, folder)).as_posix()


def _parse(path: Path) -> _Sections:
    parser = configparser.ConfigParser(
        delimiters=("=",),
        inline_comment_prefixes=("#", ";"),
        interpolation=None,
        strict=False,
        allow_no_value=True,
        default_section="",
    )
    parser.optionxform = str  # type: ignore[assignment,method-assign]
    real = path.resolve()
    text = re.sub(r"\\[ \t]*\n", "", Sources(real.parent).read(real.name).text)
    # To configparser an indented line continues the one before; to Vale it does not.
    parser.read_string("\n".join([f"[{_CORE}]", *map(str.strip, text.split("\n"))]), path.name)
    return {
        name: {key: (value or "").strip("\"'") for key, value in parser[name].items()}
        for name in parser.sections()
    }


def _items(value: str) -> list[str]:
    return [name for item in value.split(",") if (name := item.strip(" \"'"))]


def _styles_folder(stated: str | None, beside: Path) -> Path:
    if stated:
        return beside / os.path.expanduser(stated)  # noqa: PTH111 (Path's raises for ~unknown)
    data = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")  # noqa: PTH111
    return Path(os.environ.get("VALE_STYLES_PATH") or Path(data, "vale", "styles"))


def _for_documents(
    sections: _Sections, files: list[str], notes: list[str]
) -> tuple[list[str], dict[str, str]]:
    """The styles and levels that Vale gives most files of either format."""
    globs = sorted((g for g in sections if g not in _NOT_GLOBS), key=lambda glob: glob != "*")
    styles: list[str] = []
    levels: dict[str, str] = {}
    used = set()
    for format in sorted(set(map(format_of, files))):
        own = [file for file in files if format_of(file) == format]
        based_on = ""
        for glob in (g for g in globs if 2 * sum(_matches(g, file) for file in own) > len(own)):
            used.add(glob)
            based_on = sections[glob].get("BasedOnStyles", based_on)  # Replaces, and does not add.
            levels |= {key: value for key, value in sections[glob].items() if "." in key}
        styles += _items(based_on)
    for glob in globs:
        if glob not in used and any(_matches(glob, file) for file in files):
            notes.append(
                f"Vale's section [{glob}] is not taken over, because settings hold for all files. "
                "Use 'exclude', or `docweir: off` comments."
            )
    return list(dict.fromkeys(styles)), levels


def _matches(glob: str, path: str) -> bool:
    """In Vale's globs, * crosses folders."""
    if glob.startswith("!"):
        return not _matches(glob[1:], path)
    if choice := re.search(r"\{([^{}]*)\}", glob):
        head, tail = glob[: choice.start()], glob[choice.end() :]
        return any(_matches(head + option + tail, path) for option in choice[1].split(","))
    return fnmatchcase(path, glob) or fnmatchcase(path, glob.replace("**/", ""))


def _loads(
    settings: Settings, levels: Mapping[str, str], what: str, notes: list[str]
) -> Styles | None:
    off: dict[str, Level] = {rule: "off" for rule, level in levels.items() if level == "NO"}
    try:
        return load_styles(replace(settings, rules=off))
    except DocweirError as error:
        notes.append(f"The {what} is left out: {str(error).removeprefix('docweir.toml: ')}")
        return None


def _levels(
    settings: Settings, levels: Mapping[str, str], notes: list[str]
) -> Iterator[tuple[str, Level]]:
    known = load_styles(replace(settings, rules=dict.fromkeys(levels, "off"))).rules
    for rule, value in levels.items():
        choices: dict[str, Level] = {"NO": "off", **{level: level for level in SEVERITIES}}
        if rule not in known:
            notes.append(f"'{rule} = {value}' is left out, because there is no such rule here.")
        else:
            yield rule, choices.get(value, known[rule].severity)


def _left_behind(sections: _Sections, shown: str, complete: bool) -> Iterator[str]:
    core = sections[_CORE]
    if core.get("Packages") and not complete:
        yield f"{shown} names packages. Fetch them with `vale sync`, then run `docweir init` anew."
    if (least := core.get("MinAlertLevel")) in ("warning", "error"):
        yield (
            f"{shown} hides alerts below '{least}'. docweir shows all and fails only on errors; "
            "turn off unwanted rules under [rules]."
        )
    if keys := [key for key in _NOT_CARRIED if any(key in own for own in sections.values())]:
        yield (
            f"Not taken over from {shown}: {', '.join(keys)}. "
            "docweir never reads code, comments, IDs or link targets as prose."
        )
