"""What the tests of builds and of the preview share."""

import contextlib
import functools
import subprocess
import sys
import threading
import zipfile
import zlib
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO

PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d4948445200000001000000010806000000"
    "1f15c4890000000d49444154789c6360606060000000050001a5f645400000000049454e44ae426082"
)


def rst(title, body=""):
    return f"{title}\n{'=' * len(title)}\n\n{body}\n"


def toctree(*entries, options=""):
    return f".. toctree::\n   {options}\n\n" + "".join(f"   {entry}\n" for entry in entries) + "\n"


def files_in(folder):
    """The bytes of every file below a folder, by path."""
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def differing(one, other):
    return sorted(name for name in one.keys() | other.keys() if one.get(name) != other.get(name))


def everything_in(folder):
    """All names and contents below a folder, unpacked and in lower case."""
    chunks = []
    for name, data in files_in(folder).items():
        if name.endswith("objects.inv"):
            data = zlib.decompress(data.split(b"\n", 4)[4])
        elif name.endswith(".epub"):
            archive = zipfile.ZipFile(BytesIO(data))
            data = b"".join(map(archive.read, archive.namelist()))
        chunks += [name, data.decode(errors="replace")]
    return "\n".join(chunks).lower()


def build(project, *arguments, status=0, **options):
    run = project.run("build", *arguments, **options)
    assert "Traceback" not in run.stderr, run.stderr
    assert run.returncode == status, run.stdout + run.stderr
    return run


def sphinx_build(project, *arguments, status=0):
    command = [sys.executable, "-m", "sphinx", "-q", "--no-color", *map(str, arguments)]
    run = subprocess.run(command, cwd=project.root, capture_output=True, text=True, check=False)
    assert run.returncode == status, run.stderr
    return run


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextlib.contextmanager
def served(folder):
    """The address of a folder, on a web server of the test's own."""
    handler = functools.partial(_QuietFiles, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
