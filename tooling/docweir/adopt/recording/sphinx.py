"""The source folder, conf.py, tags and environment in a build's calls of Sphinx."""

import hashlib
import posixpath
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from docweir.adopt.recorded import Recorded
from docweir.adopt.recording.calls import Call, from_root
from docweir.adopt.recording.editions import Conversion
from docweir.model.wording import some_of
from docweir.project import Project
from docweir.project.discovery import discover


def sphinx_conversions(
    project: Project, calls: Sequence[Call], wanted: str | None, recorded: Recorded
) -> list[Conversion]:
    """Fill in the `wanted` Sphinx project, or else the first, and return its conversions."""
    root, notes = project.settings.root, recorded.notes
    confs = discover(project.settings, project.sources, ("conf.py",)) if calls else []
    # A link check or a test reads the same pages, but is not what the team publishes.
    calls = [call for call in calls if call.format == "html"] or calls
    found = [(call, *_folders(call, root, confs)) for call in calls]
    sources = list(dict.fromkeys(source for _, source, _ in found if source))
    sources.sort(key=lambda source: source != wanted)
    if not sources:
        notes += ["The build runs Sphinx on a folder that is not in this project."] * bool(calls)
        return []
    if sources[1:]:
        notes.append(
            f"The build also runs Sphinx on {some_of(sources[1:])}. One settings file is for one "
            "Sphinx project, so run init for each, with --source DIR and --config FILE."
        )
    first, source, conf = next(each for each in found if each[1] == sources[0])
    own = [call for call, folder, _ in found if folder == source]
    usual = (posixpath.normpath(f"{folder}/conf.py") for folder in (source, "."))
    recorded.source = source
    recorded.conf = None if conf == next(filter(project.sources.is_file, usual), None) else conf
    recorded.python = _python(first.python, root, notes)
    if overrides := list(dict.fromkeys(entry for call in own for entry in call.overrides)):
        notes.append(
            f"The build gives Sphinx {some_of([f'-D {entry}' for entry in overrides])}, and "
            "docweir takes its values from conf.py alone. Set there those that change the pages; "
            "`tags.has` tells the variant."
        )
    tags = dict.fromkeys(tag for call in own for tag in call.attributes)
    if unfit := [tag for tag in tags if not re.fullmatch(r"\w[\w-]*", tag)]:
        notes.append(f"These tags cannot be attributes, so name a variant so: {some_of(unfit)}.")
    return [
        Conversion(sources[0], call.format, {t: "" for t in call.attributes if t not in unfit})
        for call in own
    ]


def _folders(call: Call, root: Path, confs: Sequence[str]) -> tuple[str | None, str | None]:
    """Return the source folder and conf.py, also if the build ran Sphinx on a copy of them."""
    source, conf = from_root(call.source, root), from_root(call.conf, root)
    is_beside = Path(call.conf).parent == Path(call.source)
    if call.conf and conf not in confs:
        digests = {hashlib.sha256((root / path).read_bytes()).hexdigest(): path for path in confs}
        if conf := digests.get(call.digest):
            source = posixpath.dirname(conf) or "." if is_beside else source
    return source if source and (root / source).is_dir() else None, conf


def _python(program: str, root: Path, notes: list[str]) -> str | None:
    """Return the interpreter beside a program, if that is in an environment in the project."""
    path = from_root(program, root)
    if path is None:
        environment = Path(program).parent.parent
        if program and (environment / "pyvenv.cfg").is_file() and environment != Path(sys.prefix):
            notes.append(
                f"The build's Sphinx is in {environment}, outside the project. For docweir to ask "
                "that one, name its interpreter in DOCWEIR_PYTHON."
            )
        return None
    folder = posixpath.dirname(path)
    pythons = (posixpath.join(folder, name) for name in ("python", "python3", "python.exe"))
    python = next((python for python in pythons if (root / python).is_file()), None)
    if python is None and not (root / path).exists():
        notes.append(
            f"The build makes an environment for Sphinx. Once you have run it yourself, set "
            f'python = "{folder}/python", so that docweir asks that Sphinx.'
        )
    return python
