"""Scratch copies of a project, arranged for one measurement."""

import compileall
import json
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from bench.timing import output
from docweir.project import Project
from docweir.prose import as_markdown
from docweir.settings import SETTINGS_FILE, load_settings

_NOT_COPIED = shutil.ignore_patterns(".git", ".venv", ".docweir-cache", "_build")


def open_project(folder: Path) -> Project:
    return Project(load_settings(folder / SETTINGS_FILE))


def copy(folder: Path, target: Path) -> Path:
    return Path(shutil.copytree(folder, target, symlinks=True, ignore=_NOT_COPIED))


def released_command(ref: str, target: Path) -> list[str]:
    """Take another version of docweir from git, and return the command that runs it."""
    target.mkdir()
    archive = target / "code.tar"
    output(Path(__file__).parents[1], "git", "archive", "-o", archive, ref, "tooling", "lint_rules")
    output(target, "tar", "-xf", archive)
    compileall.compile_dir(target, quiet=1)
    return ["env", f"PYTHONPATH={target / 'tooling'}", "docweir"]


def switch_off(folder: Path, rules: Iterable[str]) -> None:
    file = folder / SETTINGS_FILE
    before, _, after = file.read_text(encoding="utf-8").partition("\n[rules]\n")
    lines = "".join(f'"{rule}" = "off"\n' for rule in rules)
    file.write_text(f"{before}\n[rules]\n{lines}{after}", encoding="utf-8")


def prose_as_markdown(project: Project, target: Path) -> Path:
    variant = next(iter(project.settings.variants.values()))
    target.mkdir()
    for number, page in enumerate(project.pages(variant)):
        text = as_markdown(project.read(page, variant).prose)
        (target / f"{number}.md").write_text(text, encoding="utf-8")
    return target


def pattern_rules(style: Path, target: Path) -> int:
    """Copy a style's `existence` and `substitution` rules, and count them."""
    target.mkdir(parents=True)
    kind = re.compile(r"^extends:\s*(existence|substitution)\b", re.MULTILINE)
    rules = [rule for rule in style.glob("*.yml") if kind.search(rule.read_text(encoding="utf-8"))]
    for rule in rules:
        shutil.copyfile(rule, target / rule.name)
    return len(rules)


def add_style(folder: Path, style: Path) -> None:
    """Run the style beside the project's own."""
    settings = open_project(folder).settings
    paths = [*settings.styles_paths, str(style.parent)]
    _set(folder, {"styles-path": paths, "styles": [*settings.styles, style.name]})


def multiplied(folder: Path, target: Path, times: int) -> Path:
    """Make one project of several copies, with words changed so that no text is shared."""
    project = open_project(folder)
    for number in range(times):
        part = copy(folder, target / f"part{number}")
        for path in project.files:
            text = (part / path).read_bytes()
            (part / path).write_bytes(
                re.sub(rb" (the|a|to|and) ", rb" \1%c " % (97 + number), text)
            )
    shutil.copyfile(folder / SETTINGS_FILE, target / SETTINGS_FILE)
    _set(target, {"source": ".", "books": [f"part*/{book}" for book in project.books]})
    return target


def with_more_variants(folder: Path, target: Path, times: int, *, is_used: bool) -> Path:
    """Copy each variant several times, with another value of one new attribute in each."""
    project, tables = open_project(copy(folder, target)), []
    for name, variant in project.settings.variants.items():
        for number in range(1, times):
            values = {
                key: value.string if value else False for key, value in variant.attributes.items()
            }
            own: dict[str, object] = {
                "forbid": variant.forbid,
                "exclude": variant.exclude,
                "site": variant.site,
            }
            own |= {f"attributes.{key}": value for key, value in values.items()}
            lines = [
                f"{key} = {json.dumps(value)}" for key, value in own.items() if value is not None
            ]
            tables.append(
                "\n".join(
                    (f"\n[variants.{name}-{number}]", *lines, f"attributes.tier = {number}\n")
                )
            )
    with (target / SETTINGS_FILE).open("a", encoding="utf-8") as settings:
        settings.writelines(tables)
    for book in project.books if is_used else ():
        with (target / book).open("a", encoding="utf-8") as stream:
            stream.write("\n\nifdef::tier[This is tier {tier}.]\n")
    return target


def without_forbid(folder: Path, target: Path) -> Path:
    file = copy(folder, target) / SETTINGS_FILE
    settings = re.sub(r"(?m)^forbid\s*=\s*\[[^\]]*\]", "", file.read_text(encoding="utf-8"))
    file.write_text(settings, encoding="utf-8")
    return target


def _set(folder: Path, values: dict[str, object]) -> None:
    file = folder / SETTINGS_FILE
    old = rf"""^(?:{"|".join(values)})\s*=\s*(?:\[[^\]]*\]|"[^"]*").*\n"""
    rest = re.sub(old, "", file.read_text(encoding="utf-8"), flags=re.MULTILINE)
    new = "".join(f"{key} = {json.dumps(value)}\n" for key, value in values.items())
    file.write_text(new + rest, encoding="utf-8")
