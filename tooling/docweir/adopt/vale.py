"""Styles, rule levels and vocabularies, taken over from a `.vale.ini`."""

import glob
import posixpath
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from docweir.adopt.documents import Documents
from docweir.adopt.vale_ini import FileRules, ValeIni, find_ini, glob_matches
from docweir.adopt.variants import Attributes
from docweir.errors import DocweirError, FileError
from docweir.formats import format_of
from docweir.model import SEVERITIES, Severity, did_you_mean
from docweir.model.wording import some_of
from docweir.prose import has_style, load_styles
from docweir.settings import SETTINGS_FILE, Settings
from docweir.settings.schema import Level
from docweir.source.paths import relative

_NOT_CARRIED = ("IgnoredScopes", "SkippedScopes", "IgnoredClasses", "BlockIgnores", "TokenIgnores")
_LEVELS: dict[str, Severity] = {severity: severity for severity in SEVERITIES}


class ValeSettings(Struct, frozen=True):
    """What is taken over. The defaults are for a repository that does not use Vale."""

    file: str = ""
    styles_path: str | None = None
    styles: list[str] = []
    exclude: list[str] = []  # Patterns for the documents on which Vale runs no rule.
    vocabularies: list[str] = []
    rules: dict[str, Level] = {}
    options: dict[str, dict[str, str]] = {}
    report_level: Severity = "suggestion"
    attributes: Attributes = {}


def read_vale_settings(settings: Settings, layout: Documents, notes: list[str]) -> ValeSettings:
    path = find_ini(settings.root, layout.source)
    if path is None:
        return ValeSettings()
    shown = relative(path, settings.root)
    try:
        ini = ValeIni(path)
    except DocweirError as error:
        notes.append(f"{shown} cannot be read, so nothing is taken from it: {error}")
        return ValeSettings()
    folder = ini.styles_folder
    styles_path = relative(folder, settings.root) if folder.is_dir() else None
    bare = replace(settings, styles=(), styles_paths=(styles_path,) if styles_path else ())
    names = {file: relative(settings.root / file, ini.folder) for file in layout.files}
    by_file = {file: ini.rules_for(name) for file, name in names.items()}
    usual = _usual_rules(by_file)
    named = (*usual.styles, *(key.split(".")[0] for key, _ in usual.switches if "." in key))
    missing = [style for style in dict.fromkeys(named) if not has_style(bare, style)]
    switches = {key: on for key, on in usual.switches if key.split(".")[0] not in missing}
    off: dict[str, Level] = {rule: "off" for rule, is_on in switches.items() if not is_on}
    # A style's own key also turns it on, if another section has made Vale load it.
    loaded = [style for g in ini.globs for style in ini.sections[g].merged("BasedOnStyles")]
    styles = [
        style
        for style in dict.fromkeys(loaded)
        if switches.get(style, style in usual.styles)
        and has_style(bare, style)
        and _loads(replace(bare, styles=(style,), rules=off), f"style {style}", notes)
    ]
    rules = dict(_levels(replace(bare, styles=tuple(styles)), switches, dict(usual.levels), notes))
    unchecked = {file for file, own in by_file.items() if not own.runs_any}
    is_used = bool(styles or rules)
    notes += _left_behind(ini, shown, missing)
    notes += _other_sections(ini, {names[f]: own for f, own in by_file.items() if own.runs_any})
    vocabularies = [
        name
        for name in usual.vocabularies
        if _loads(replace(bare, vocabularies=(name,)), f"vocabulary {name}", notes)
    ]
    if {*usual.vocabularies} - {*vocabularies}:
        rules |= _without_spelling(replace(bare, styles=tuple(styles), rules=rules), notes)
    return ValeSettings(
        file=shown,
        styles_path=styles_path,
        styles=styles,
        exclude=_patterns(unchecked, layout.files, layout.source) if is_used else [],
        vocabularies=vocabularies,
        rules=rules,
        options=dict(_options(replace(bare, styles=tuple(styles), rules=rules), ini, notes)),
        report_level=_LEVELS.get(ini.core.last("MinAlertLevel"), "suggestion"),
        attributes={
            name.lower(): {"YES": "", "NO": None}.get(values[0], values[0])
            for name, values in ini.sections["asciidoctor"].items()
        },
    )


def _usual_rules(by_file: Mapping[str, FileRules]) -> FileRules:
    """Join what Vale runs on most of the checked files of each format."""
    checked = {file: rules for file, rules in by_file.items() if rules.runs_any}
    usual = [
        Counter(own for f, own in checked.items() if format_of(f) == format).most_common(1)[0][0]
        for format, _ in reversed(Counter(map(format_of, checked)).most_common())
    ]
    return FileRules(
        tuple(style for own in usual for style in own.styles),
        tuple(switch for own in usual for switch in own.switches),
        tuple(level for own in usual for level in own.levels),
        tuple(dict.fromkeys(name for own in usual for name in own.vocabularies)),
    )


def _other_sections(ini: ValeIni, checked: Mapping[str, FileRules]) -> Iterator[str]:
    """Yield a note for each section that gives some files other rules than most have."""
    usual = _usual_rules(checked)
    for section in ini.globs:
        own = [rules for file, rules in checked.items() if glob_matches(section, file)]
        if 0 < len(own) < len(checked) and not any(_is_same(rules, usual) for rules in own):
            yield (
                f"Vale's section [{section}] is not taken over as it is, because levels hold for "
                "all files. Use 'styles-exclude', or `docweir: off` comments."
            )


def _is_same(one: FileRules, other: FileRules) -> bool:
    sets = [({*own.styles}, dict(own.switches), dict(own.levels)) for own in (one, other)]
    return sets[0] == sets[1]


def _patterns(chosen: Collection[str], files: Sequence[str], source: str) -> list[str]:
    """Return few patterns, from `source`, that match the chosen files and no others."""

    def fitting(file: str) -> list[str]:
        path = PurePosixPath(glob.escape(posixpath.relpath(file, source)))
        folders = (f"{folder}/**" for folder in reversed(path.parents[:-1]))
        return [*folders, f"**/*{path.suffix}", str(path)]

    too_wide = {pattern for file in files if file not in chosen for pattern in fitting(file)}
    return sorted({next(p for p in fitting(file) if p not in too_wide) for file in chosen})


def _loads(settings: Settings, what: str, notes: list[str]) -> bool:
    try:
        load_styles(settings)
    except DocweirError as error:
        is_in_settings = isinstance(error, FileError) and error.path == SETTINGS_FILE
        notes.append(f"The {what} is left out: {error.args[-1] if is_in_settings else error}")
        return False
    return True


def _without_spelling(settings: Settings, notes: list[str]) -> dict[str, Level]:
    """Turn off the rules that would take each word of a lost vocabulary for a misspelling."""
    names = load_styles(settings).spelling_rules
    if names:
        notes.append(
            f"Spelling is turned off, since it would report the words that you accept: "
            f"{some_of(names)}. Turn it on in [rules] once you have added the vocabulary."
        )
    return dict.fromkeys(names, "off")


def _levels(
    settings: Settings, switches: Mapping[str, bool], levels: Mapping[str, str], notes: list[str]
) -> Iterator[tuple[str, Level]]:
    """Yield the level of each rule that is named, or whose style has a level."""
    known = load_styles(replace(settings, rules=dict.fromkeys(switches, "off"))).rules
    if unknown := [k for k in switches if k not in known and not has_style(settings, k)]:
        notes.append(f"These are left out, as there is no such rule or style: {some_of(unknown)}.")
    for rule, info in known.items():
        style = rule.partition(".")[0]
        level = _LEVELS.get(levels.get(rule) or levels.get(style, ""), info.severity)
        if rule in switches:
            yield rule, level if switches[rule] else "off"
        elif level != info.severity:
            yield rule, level


def _options(
    settings: Settings, ini: ValeIni, notes: list[str]
) -> Iterator[tuple[str, dict[str, str]]]:
    parameters = ini.parameters()
    known = load_styles(settings).rules if parameters else {}
    for rule, keys in parameters.items():
        what = f"setting {rule}[{', '.join(keys)}]"
        if rule not in known:
            notes.append(f"The {what} is left out, as that rule does not run here.")
        elif _loads(replace(settings, options={rule: keys}), what, notes):
            yield rule, keys


def _left_behind(ini: ValeIni, shown: str, missing: list[str]) -> Iterator[str]:
    folder, packages = ini.styles_folder, ini.core.last("Packages")
    advice = " Fetch its packages with `vale sync`, then run `docweir init` anew." * bool(packages)
    if ini.stated_styles_path and not folder.is_dir():
        beside = (path.name for path in folder.parent.glob("*/"))
        advice = did_you_mean(folder.name, beside) or advice
        lost = f", so these styles are left out: {', '.join(missing)}" if missing else ""
        yield f"The StylesPath of {shown}, '{ini.stated_styles_path}', is no folder{lost}.{advice}"
    elif missing:
        yield f"{shown} names styles that its styles folder lacks: {', '.join(missing)}.{advice}"
    if (least := ini.core.last("MinAlertLevel")) and least not in SEVERITIES:
        yield f"The MinAlertLevel of {shown}, '{least}', is no level, so all findings are shown."
    if keys := [key for key in _NOT_CARRIED if any(key in own for own in ini.sections.values())]:
        yield (
            f"Not taken over from {shown}: {', '.join(keys)}. "
            "docweir never reads code, comments, IDs or link targets as prose."
        )
