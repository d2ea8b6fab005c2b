"""Styles, rule levels and vocabularies, taken over from a `.vale.ini`."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from docweir.adopt.documents import Documents
from docweir.adopt.vale_ini import CORE, Sections, find_ini, glob_matches, read_ini
from docweir.adopt.variants import Attributes
from docweir.errors import DocweirError, FileError
from docweir.formats import format_of
from docweir.model import SEVERITIES
from docweir.prose import has_style, load_styles
from docweir.settings import SETTINGS_FILE, Settings
from docweir.settings.schema import Level
from docweir.source.paths import relative

_NOT_GLOBS = (CORE, "formats", "asciidoctor")
_NOT_CARRIED = ("IgnoredScopes", "SkippedScopes", "IgnoredClasses", "BlockIgnores", "TokenIgnores")
_TURNS_ON = ("YES", *SEVERITIES)  # To Vale, any other value means "NO".


class ValeSettings(Struct, frozen=True):
    """What is taken over. The defaults are for a repository that does not use Vale."""

    file: str = ""
    styles_path: str | None = None
    styles: list[str] = []
    vocabularies: list[str] = []
    rules: dict[str, Level] = {}
    stated: list[str] = []  # The rules to which it gives a level.
    attributes: Attributes = {}


def read_vale_settings(settings: Settings, layout: Documents, notes: list[str]) -> ValeSettings:
    path = find_ini(settings.root, layout.source)
    if path is None:
        return ValeSettings()
    shown = relative(path, settings.root)
    try:
        sections, folder = read_ini(path)
    except DocweirError as error:
        notes.append(f"{shown} cannot be read, so nothing is taken from it: {error}")
        return ValeSettings()
    styles_path = relative(folder, settings.root) if folder.is_dir() else None
    bare = replace(settings, styles=(), styles_paths=(styles_path,) if styles_path else ())
    files = [relative(settings.root / file, path.parent) for file in layout.files]
    styles, levels = _for_documents(sections, files, notes)
    missing = [style for style in styles if not has_style(bare, style)]
    present = [style for style in styles if style not in missing]
    levels = {rule: value for rule, value in levels.items() if rule.split(".")[0] not in missing}
    taken = ValeSettings(
        file=shown,
        styles_path=styles_path,
        styles=[
            s for s in present if _loads(replace(bare, styles=(s,)), levels, f"style {s}", notes)
        ],
        vocabularies=[
            name
            for name in sections[CORE].merged("Vocab")
            if _loads(replace(bare, vocabularies=(name,)), {}, f"vocabulary {name}", notes)
        ],
        rules=dict(_levels(bare, levels, notes)),
        stated=[rule for rule, value in levels.items() if value in SEVERITIES],
        attributes={
            name.lower(): {"YES": "", "NO": None}.get(values[0], values[0])
            for name, values in sections["asciidoctor"].items()
        },
    )
    notes += _left_behind(sections, shown, missing)
    return taken


def _for_documents(
    sections: Sections, files: list[str], notes: list[str]
) -> tuple[list[str], dict[str, str]]:
    """Return the styles and levels that Vale gives most files of either format."""
    globs = sorted((g for g in sections if g not in _NOT_GLOBS), key=lambda glob: glob != "*")
    styles: list[str] = []
    levels: dict[str, str] = {}
    used = set()
    for format in sorted(set(map(format_of, files))):
        own = [file for file in files if format_of(file) == format]
        based_on: list[str] = []
        for glob in globs:
            if 2 * sum(glob_matches(glob, file) for file in own) > len(own):
                used.add(glob)
                if "BasedOnStyles" in sections[glob]:  # It replaces that of an earlier section.
                    based_on = sections[glob].merged("BasedOnStyles")
                levels |= {key: sections[glob].first(key) for key in sections[glob] if "." in key}
        styles += based_on
    for rule, value in levels.items():
        # A level, unlike on and off, holds beyond its section.
        stated = [level for glob in globs if (level := sections[glob].first(rule)) in SEVERITIES]
        if value in _TURNS_ON:
            levels[rule] = stated[-1] if stated else value
    for glob in globs:
        if glob not in used and any(glob_matches(glob, file) for file in files):
            notes.append(
                f"Vale's section [{glob}] is not taken over, because settings hold for all files. "
                "Use 'exclude', or `docweir: off` comments."
            )
    return list(dict.fromkeys(styles)), levels


def _loads(settings: Settings, levels: Mapping[str, str], what: str, notes: list[str]) -> bool:
    off: dict[str, Level] = {r: "off" for r, value in levels.items() if value not in _TURNS_ON}
    try:
        load_styles(replace(settings, rules=off))
    except DocweirError as error:
        is_in_settings = isinstance(error, FileError) and error.path == SETTINGS_FILE
        notes.append(f"The {what} is left out: {error.args[-1] if is_in_settings else error}")
        return False
    return True


def _levels(
    settings: Settings, levels: Mapping[str, str], notes: list[str]
) -> Iterator[tuple[str, Level]]:
    known = load_styles(replace(settings, rules=dict.fromkeys(levels, "off"))).rules
    for rule, value in levels.items():
        if rule not in known:
            notes.append(f"'{rule} = {value}' is left out, because there is no such rule here.")
        elif value in _TURNS_ON:
            yield rule, next((s for s in SEVERITIES if s == value), known[rule].severity)
        else:
            yield rule, "off"


def _left_behind(sections: Sections, shown: str, missing: list[str]) -> Iterator[str]:
    core = sections[CORE]
    if missing:
        advice = " Fetch its packages with `vale sync`, then run `docweir init` anew."
        yield (
            f"{shown} names styles that are not in its styles folder: {', '.join(missing)}."
            + (advice if core.first("Packages") else "")
        )
    if (least := core.last("MinAlertLevel")) in ("warning", "error"):
        yield (
            f"{shown} hides alerts below '{least}'. docweir shows all and fails only on errors; "
            "turn off unwanted rules under [rules]."
        )
    if keys := [key for key in _NOT_CARRIED if any(key in own for own in sections.values())]:
        yield (
            f"Not taken over from {shown}: {', '.join(keys)}. "
            "docweir never reads code, comments, IDs or link targets as prose."
        )
