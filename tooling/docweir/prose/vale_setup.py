"""One run of the real Vale, in a folder that is made for it."""

import hashlib
import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec
from msgspec import Struct

from docweir.errors import DocweirError, FileError
from docweir.prose.options import with_values
from docweir.prose.rulefile import RuleFile
from docweir.prose.vocabulary import Vocabulary

_OWN_NAME = "docweir-run"
# Only a pattern that never finishes should meet this bound.
_SECONDS, _CHARACTERS_A_SECOND = 30, 2_000
_KEYS_THAT_NAME_FILES = ("ignore", "dicpath", "aff", "dic", "script")


class Use(NamedTuple):
    """A rule, and the scope that it gets in place of its own, if any."""

    rule: str
    scope: str | None


class Job(NamedTuple):
    text: str
    suffix: str
    uses: tuple[Use, ...]


class Alert(Struct, rename="pascal"):
    check: str
    message: str
    match: str
    line: int
    span: tuple[int, int]


class _Failure(Struct, rename="pascal"):
    text: str
    path: str = ""


@dataclass
class Setup:
    rules: Mapping[str, RuleFile]
    vocabulary: Vocabulary
    root: Path
    folders: Sequence[Path]

    def fingerprint(self) -> list[object]:
        """Describe Vale itself, and the dictionaries, scripts and word lists that it can read."""
        program = shutil.which("vale")
        status = Path(program).stat() if program else None
        places = sorted(set(self._places_read()))
        files = (file for place in places for file in (place, *sorted(place.rglob("*"))))
        return [
            status and (program, status.st_size, status.st_mtime_ns),
            *((f.name, hashlib.blake2b(f.read_bytes()).digest()) for f in files if f.is_file()),
        ]

    def _places_read(self) -> Iterator[Path]:
        yield from (folder / "config" for folder in self.folders)
        for rule in self.rules.values():
            for key in _KEYS_THAT_NAME_FILES:
                value = rule.table.get(key, [])
                for name in value if isinstance(value, list) else [value]:
                    places = (folder / str(name) for folder in (self.root, *self.folders))
                    yield from (place for place in places if name and os.path.exists(place))  # noqa: PTH110

    def run(self, jobs: Sequence[Job]) -> list[list[Alert]]:
        """Run Vale, and return the alerts of each job in order, under the rules' own names."""
        uses = sorted({use for job in jobs for use in job.uses}, key=str)
        names = {
            use: f"{_OWN_NAME}.R{index}" if self.rules[use.rule].text else use.rule
            for index, use in enumerate(uses)
        }
        own_names = {name: use.rule for use, name in names.items()}
        try:
            with TemporaryDirectory(prefix="docweir-") as temporary:
                folder = Path(temporary)
                self._write_styles(folder / "styles", names)
                files = _write_jobs(folder, jobs, names)
                by_path = self._call(folder, sum(len(job.text) for job in jobs), own_names)
        except OSError as error:
            raise DocweirError(f"Vale could not be run: {error}") from None
        by_file = {Path(path).name: alerts for path, alerts in by_path.items()}
        for alerts in by_file.values():
            for alert in alerts:
                alert.check = own_names[".".join(alert.check.split(".")[:2])]
            alerts.sort(key=lambda alert: (alert.line, alert.span, alert.check, alert.message))
        return [by_file.get(file, []) for file in files]

    def _write_styles(self, styles: Path, names: Mapping[Use, str]) -> None:
        words = styles / "config" / "vocabularies" / _OWN_NAME
        words.mkdir(parents=True)
        for file, terms in zip(("accept.txt", "reject.txt"), self.vocabulary, strict=True):
            (words / file).write_text("".join(f"{term}\n" for term, _ in terms), "utf-8")
        (styles / _OWN_NAME).mkdir()
        for use, name in names.items():
            if text := self.rules[use.rule].text:
                copy = styles / f"{name.replace('.', '/')}.yml"
                copy.write_text(
                    with_values(text, {"scope": use.scope}) if use.scope else text, "utf-8"
                )
        # Rules name their dictionaries and word lists by a path from the styles folder. They are
        # copied, because Windows does not let everyone make links.
        places = [Path(os.path.normpath(place)) for place in self._places_read()]
        for folder in (Path(os.path.normpath(folder)) for folder in reversed(self.folders)):
            for place in places:
                if place.is_relative_to(folder):
                    _copy(place, styles / place.relative_to(folder))

    def _call(self, folder: Path, size: int, names: Mapping[str, str]) -> dict[str, list[Alert]]:
        seconds = _SECONDS + size // _CHARACTERS_A_SECOND
        options = ["--no-global", "--no-exit", "--output=JSON", f"--config={folder / 'vale.ini'}"]
        try:
            run = subprocess.run(
                [shutil.which("vale") or "vale", *options, folder / "prose"],
                cwd=self.root,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=seconds,
                check=True,
            )
            return msgspec.json.decode(run.stdout, type=dict[str, list[Alert]])
        except subprocess.TimeoutExpired:
            raise DocweirError(
                f"Vale did not finish in {seconds} seconds. Look for a slow pattern or script in: "
                + ", ".join(rule.path for rule in self.rules.values())
            ) from None
        except subprocess.CalledProcessError as error:
            raise self._failure(error.stderr or error.stdout, names) from None
        except msgspec.DecodeError as error:
            raise DocweirError(f"Vale's report cannot be read: {error}") from None

    def _failure(self, output: bytes, names: Mapping[str, str]) -> DocweirError:
        try:
            failure = msgspec.json.decode(output, type=_Failure)
        except msgspec.DecodeError:
            failure = _Failure(output.decode(errors="replace").strip().partition("\n")[0])
        cause = " ".join(failure.text.split())
        if rule := names.get(f"{_OWN_NAME}.{Path(failure.path).stem}"):
            return FileError(self.rules[rule].path, f"Vale refuses this rule: {cause}")
        paths = ", ".join(rule.path for rule in self.rules.values())
        return DocweirError(f"Vale failed: {cause} (while running {paths})")


def _copy(source: Path, destination: Path) -> None:
    if source.is_dir():
        for entry in source.glob("[!.]*"):
            if entry.name != "vocabularies":
                _copy(entry, destination / entry.name)
    elif source.is_file():
        destination.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, destination)


def _write_jobs(folder: Path, jobs: Sequence[Job], names: Mapping[Use, str]) -> list[str]:
    """Write a file for each job, with an ending that selects its rules. Return their names."""
    (folder / "prose").mkdir()
    endings: dict[tuple[tuple[Use, ...], str], str] = {}
    files = []
    for index, job in enumerate(jobs):
        ending = endings.setdefault((job.uses, job.suffix), f".set{len(endings)}{job.suffix}")
        files.append(f"{index}{ending}")
        (folder / "prose" / files[-1]).write_bytes(job.text.encode())
    lines = ["StylesPath = styles", "MinAlertLevel = suggestion", f"Vocab = {_OWN_NAME}"]
    for (uses, _), ending in endings.items():
        lines += [f"[*{ending}]", *(f"{names[use]} = YES" for use in uses)]
    (folder / "vale.ini").write_text("\n".join(lines) + "\n", "utf-8")
    return files
