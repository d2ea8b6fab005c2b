"""The Python environment that a project keeps for its Sphinx, or how to make one."""

import os
import re
import shlex
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from docweir.adopt.sphinx_projects import read_the_docs
from docweir.project import Project
from docweir.source import Sources
from docweir.source.paths import relative

_OLDEST_SPHINX = 7, 1
_PROGRAMS = ("bin/python", "Scripts/python.exe", "python.exe")
_TOOLS = (".tox", ".nox", ".pixi/envs", ".direnv")  # Each keeps environments in its folder.
_EXTRAS = "optional-dependencies"
_FOR_DOCS = re.compile(r"(?<![a-z])(?:docs?|documentation|sphinx|rtd)(?![a-z])", re.IGNORECASE)


def find_python(project: Project, notes: list[str]) -> str | None:
    """Return the interpreter of the project's own environment, if that has Sphinx."""
    root = project.settings.root
    for folder in _environments(project):
        version = _sphinx_in(folder)
        python = next((folder / name for name in _PROGRAMS if (folder / name).is_file()), None)
        if folder.samefile(sys.prefix) or not (version and python):
            continue
        if version >= _OLDEST_SPHINX:
            return relative(python, root)
        notes.append(
            f"{relative(folder, root)} has Sphinx {version[0]}.{version[1]}, so docweir's own is "
            f"used. 'python' needs Sphinx {_OLDEST_SPHINX[0]}.{_OLDEST_SPHINX[1]} or later."
        )
    return None


def how_to_install(project: Project, python: str | None) -> str:
    """Return advice that leads to an environment with all that the project's Sphinx needs."""
    arguments = shlex.join(_requirements(project))
    if python:
        install = f"`{shlex.quote(python)} -m pip install {arguments}`"
        return f"Install what is missing: {install}." if arguments else f"Install it for {python}."
    names = (".venv", ".venv-docs", ".venv-docweir")
    folder = next((n for n in names if not (project.settings.root / n).exists()), names[-1])
    python = f"{folder}/{_PROGRAMS[os.name == 'nt']}"
    if not arguments:
        return (
            "Set 'python' to the environment that builds these documents, as in "
            f'python = "{python}".'
        )
    advice = (
        f"Make the project's environment with `python3 -m venv {folder} && {python} -m pip "
        f'install {arguments}`, and set python = "{python}".'
    )
    versions = filter(None, map(_sphinx_in, _environments(project)))
    if any(version < _OLDEST_SPHINX for version in versions):  # The same pins would give it again.
        oldest = ".".join(map(str, _OLDEST_SPHINX))
        advice += f" First raise any pin that keeps Sphinx below {oldest}."
    return advice


def _folders_above_conf(project: Project) -> list[str]:
    """Return the folder of conf.py, and then each folder up to the root."""
    return [folder.as_posix() for folder in Path(project.conf_path or "conf.py").parents]


def _environments(project: Project) -> list[Path]:
    """Return the environments beside conf.py and above it. One named for documents is first."""
    homes = [project.settings.root / folder for folder in _folders_above_conf(project)]
    found = [
        folder
        for home in homes
        for place in (home, *(home / tool for tool in _TOOLS))
        for folder in sorted(place.glob("*"))
        if os.path.exists(folder / "pyvenv.cfg") or os.path.exists(folder / "conda-meta")  # noqa: PTH110
    ]
    return sorted(found, key=lambda folder: not _FOR_DOCS.search(folder.name))


def _sphinx_in(environment: Path) -> tuple[int, int] | None:
    for packages in ("lib/*/site-packages", "Lib/site-packages"):
        for record in environment.glob(f"{packages}/[Ss]phinx-*.dist-info"):
            if found := re.match(r"(?i)sphinx-(\d+)\.(\d+)", record.name):
                return int(found[1]), int(found[2])
    return None


def _requirements(project: Project) -> list[str]:
    """Return the arguments with which pip installs what the documents need."""
    sources = project.sources
    if hosted := list(_installed_by_read_the_docs(sources)):
        return hosted
    for folder in _folders_above_conf(project):
        for pattern in ("*requirements*.txt", "requirements/*.txt"):
            files = [relative(f, sources.root) for f in (sources.root / folder).glob(pattern)]
            files = [f for f in sorted(files) if sources.is_file(f)]
            named = [f for f in files if _FOR_DOCS.search(f)]
            if own := named or [f for f in files if "sphinx" in sources.read(f).text.lower()]:
                return ["-r", min(own, key=len)]
    return _declared_in_pyproject(sources)


def _installed_by_read_the_docs(sources: Sources) -> Iterator[str]:
    steps = read_the_docs(sources, "python", "install")
    for step in steps if isinstance(steps, list) else ():
        if not isinstance(step, dict):
            continue
        if isinstance(file := step.get("requirements"), str):
            yield from ("-r", file)
        elif isinstance(path := step.get("path"), str):
            extras = step.get("extra_requirements")
            listed = f"[{','.join(map(str, extras))}]" if isinstance(extras, list) else ""
            # Without the dot, pip would take a folder for the name of a package.
            yield (path if path.startswith(".") else f"./{path}") + listed


def _declared_in_pyproject(sources: Sources) -> list[str]:
    if not sources.is_file("pyproject.toml"):
        return []
    try:
        table = tomllib.loads(sources.read("pyproject.toml").text)
        extras = list(filter(_FOR_DOCS.search, table.get("project", {}).get(_EXTRAS, ())))
        groups = list(filter(_FOR_DOCS.search, table.get("dependency-groups", {}).keys()))
    except (tomllib.TOMLDecodeError, AttributeError, TypeError):
        return []
    if extras:
        return [f".[{min(extras, key=len)}]"]
    if not groups:
        return []
    name, package = min(groups, key=len), ["."] if "project" in table else []
    members = table["dependency-groups"][name]
    # Spelled out where they can be, since the pip of a new environment may not know `--group`.
    is_plain = isinstance(members, list) and all(isinstance(each, str) for each in members)
    return [*package, *(members if is_plain else ("--group", name))]
