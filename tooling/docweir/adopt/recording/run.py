"""Running a team's build in a copy of its tree, with recorders in place of its converters."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
import psutil

from docweir.adopt.recording import recorder
from docweir.adopt.recording.calls import Call
from docweir.adopt.recording.tree_copy import TreeCopy, replace_path
from docweir.errors import DocweirError
from docweir.source import git

_HOOKS = ("sitecustomize.py", "node.cjs", "docweir_hook.rb")
_MARKER = "DOCWEIR_RECORDING"  # In the environment of every process of the build.
# These would lead git to the real repository.
_GIT_VARIABLES = re.compile(r"GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY)")
_LAST_LINES = 15


def record_calls(root: Path, commands: Sequence[str], time_limit: float) -> list[Call]:
    """Run the commands in turn, in one copy of the repository, and return their calls."""
    top = git.top_of(root)
    if top is None or Path.home().is_relative_to(top):  # Some keep their whole home in git.
        top = root
    start = Path.cwd() if Path.cwd().is_relative_to(top) else root
    # A container may leave files there that belong to another user.
    temporary = tempfile.TemporaryDirectory(prefix="docweir-", ignore_cleanup_errors=True)
    with _cleaning_up_on_signals(), temporary as name:
        scratch = Path(name).resolve()
        copy = TreeCopy(top, scratch)
        recording = _Recording(copy, scratch / "recorder")
        try:
            for command in commands:
                recording.run(command, copy.path / start.relative_to(top), time_limit)
            return recording.calls()
        finally:
            recording.remove_outside_output()


class _Recording:
    def __init__(self, copy: TreeCopy, folder: Path) -> None:
        self._copy = copy
        self._folder = folder
        self._output = folder / "output"
        self._install()

    def _install(self) -> None:
        folder, here = self._folder, Path(__file__).parent
        for name in ("bin", "calls", "hooks"):
            (folder / name).mkdir(parents=True)
        shutil.copy(here / "recorder.py", folder)
        for name in _HOOKS:
            shutil.copy(here / "hooks" / name, folder / "hooks")
        command = [sys.executable, "-I", "-S", str(folder / "recorder.py")]
        (folder / "hooks/command.json").write_text(json.dumps(command), encoding="ascii")
        for program in (*recorder.PROGRAMS, *recorder.LAUNCHERS):
            script = folder / "bin" / program
            line = shlex.join([*command, program])
            script.write_bytes(os.fsencode(f'#!/bin/sh\nexec {line} "$@"\n'))
            script.chmod(0o755)
            if os.name == "nt":
                line = subprocess.list2cmdline([*command, program])
                script.with_suffix(".cmd").write_text(f"@{line} %*\n", encoding="oem")
        # The project's environments load the hook even where the build sets its own PYTHONPATH.
        hook = f"import sys; sys.path.insert(0, {str(folder / 'hooks')!a})\n"
        for environment in self._copy.environments:
            for packages in environment.glob("lib/*/site-packages"):
                (packages / "docweir-recorder.pth").write_text(hook, encoding="ascii")

    def _environment(self, start: Path) -> dict[str, str]:
        inherited = (item for item in os.environ.items() if not _GIT_VARIABLES.fullmatch(item[0]))
        variables = {name: self._copy.inward(value) for name, value in inherited}
        hooks = self._folder / "hooks"
        for name, first, separator in (
            ("PATH", self._folder / "bin", os.pathsep),
            ("PYTHONPATH", hooks, os.pathsep),
            ("RUBYLIB", hooks, os.pathsep),
            ("RUBYOPT", "-rdocweir_hook", " "),
            ("NODE_OPTIONS", f'--require "{(hooks / "node.cjs").as_posix()}"', " "),
        ):
            variables[name] = separator.join(filter(None, (str(first), variables.get(name))))
        return variables | {"PWD": str(start), _MARKER: str(self._folder)}

    def run(self, command: str, start: Path, time_limit: float) -> None:
        before = len(self._call_files())
        with self._output.open("wb") as output:
            process = subprocess.Popen(
                self._copy.inward(command),
                shell=True,
                cwd=start,
                env=self._environment(start),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
            try:
                status = process.wait(time_limit)
            except subprocess.TimeoutExpired:
                status = None
            finally:
                self._end_all(process)
        if status is None:
            raise self._failure(
                f"`{command}` did not end within {time_limit:g} s, and was stopped. If it starts "
                "a server, name a command that only builds. Or else raise --time-limit."
            )
        if status:
            raise self._failure(
                f"`{command}` failed with exit status {status}. It ran in a copy of the "
                "repository, where converters write empty pages. If a later step needs the real "
                "pages, name a command that stops before it."
            )
        if len(self._call_files()) == before:
            raise self._failure(
                f"`{command}` built nothing with asciidoctor, asciidoctor-pdf, antora or "
                "sphinx-build. Name the command that does, such as `make html`. Calls in a "
                "container, or through Maven, Gradle or a library, are not seen: name the "
                "command that runs in the container, or type the converter's own command line."
            )

    def _end_all(self, process: "subprocess.Popen[bytes]") -> None:
        """End what the command started, also what has left its process group or lost its parent."""
        started: set[psutil.Process] = set()
        if process.poll() is None:
            with suppress(psutil.Error):
                started.update(psutil.Process(process.pid).children(recursive=True))
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        ended: set[psutil.Process] = set()
        while left := (started | set(filter(self._is_marked, psutil.process_iter()))) - ended:
            for other in left:
                with suppress(psutil.Error):
                    other.kill()
            ended |= left

    def _is_marked(self, process: psutil.Process) -> bool:
        try:
            return process.environ().get(_MARKER) == str(self._folder)
        except (psutil.Error, OSError):
            return False

    def _failure(self, message: str) -> DocweirError:
        with self._output.open("rb") as output:
            output.seek(max(0, self._output.stat().st_size - 8000))
            text = self._outward(output.read().decode(errors="replace"))
        text = re.sub(r"\x1b\[[\d;?]*[A-Za-z]|[\x00-\x08\x0e-\x1f\x7f]", "", text)
        lines = [f"\n  {line}" for line in text.splitlines() if line.strip()][-_LAST_LINES:]
        end = f"Its output ends:{''.join(lines)}" if lines else "It printed nothing."
        return DocweirError(f"{message} Nothing was written. {end}")

    def _outward(self, text: str) -> str:
        return replace_path(text, self._copy.path, self._copy.real)

    def _call_files(self) -> list[Path]:
        return sorted((self._folder / "calls").glob("*.json"))

    def calls(self) -> list[Call]:
        """Return the calls in their order, with the real tree's paths for the copy's."""
        old, new = (json.dumps(str(path))[1:-1] for path in (self._copy.path, self._copy.real))
        texts = (file.read_text("ascii").replace(old, new) for file in self._call_files())
        # Bytes that are not UTF-8 arrive as lone surrogates, which no settings file can hold.
        tables = (json.dumps(json.loads(text), ensure_ascii=False) for text in texts)
        calls = [msgspec.json.decode(text.encode(errors="replace"), type=Call) for text in tables]
        books = {call.id: call for call in calls if call.program == "asciidoctor"}
        for page in self._new_pages() if books else ():
            found = re.findall(rf"{recorder.MARK}([\w-]+)", page.read_text("latin-1"))
            if len(found) == 1 and found[0] in books:
                books[found[0]].copies.append(self._outward(str(page)))
        return calls

    def _new_pages(self) -> list[Path]:
        began = (self._folder / "recorder.py").stat().st_mtime_ns
        walk = os.walk(self._copy.path)
        pages = (Path(top, n) for top, _, names in walk for n in names if n.endswith(".html"))
        times = {page: page.stat().st_ctime_ns for page in pages if page.is_file()}
        return sorted((page for page in times if times[page] >= began), key=times.__getitem__)

    def remove_outside_output(self) -> None:
        """Remove the empty pages that the recorders had to write outside the copy."""
        log = self._folder / "outside"
        names = os.fsdecode(log.read_bytes()).split("\0")[:-1] if log.exists() else []
        for path in map(Path, sorted(names, reverse=True)):
            with suppress(OSError):  # The build may have put its own files there.
                path.rmdir() if path.is_dir() else path.unlink()


@contextmanager
def _cleaning_up_on_signals() -> Iterator[None]:
    """Treat SIGTERM and SIGHUP as Ctrl-C, since the build is in a session that they miss."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, n) for n in ("SIGTERM", "SIGHUP") if is_main and hasattr(signal, n)]
    earlier = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
