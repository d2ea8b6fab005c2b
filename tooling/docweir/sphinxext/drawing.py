"""Making SVG of a diagram, on this machine."""

import os
import re
import shlex
import subprocess
from pathlib import Path

from sphinx.config import Config

from docweir.formats.asciidoc.blocks.diagrams import NOTATIONS

_SECONDS = 60
# Labels as SVG text: an image cannot be relied on to show HTML, and a PDF never does.
_MERMAID_OPTIONS = '{"svg": {"pipeline": "resvg-safe"}}'
_FULL_WIDTH = re.compile(r' width="100%"(?=[^>]* viewBox="\S+ \S+ (\S+) ([^"]+)")')
# PlantUML keeps the source and the facts of this machine in comments.
_COMMENT = re.compile(r"<!--.*?-->|<\?plantuml.*?\?>", re.DOTALL)


class DrawingError(Exception):
    pass


def draw(notation: str, source: str, config: Config, folder: Path | None = None) -> str:
    """Return the SVG of a source, which may use files in `folder`. conf.py names the programs."""
    if notation == "mermaid":
        return _mermaid(source)
    if notation == "graphviz":
        program = getattr(config, "graphviz_dot", "dot")
        command = [program, *getattr(config, "graphviz_dot_args", ()), "-Tsvg"]
    else:
        program = getattr(config, "plantuml", "plantuml")
        start = shlex.split(program, posix=os.name != "nt") if isinstance(program, str) else program
        command = [*start, "-pipe", "-tsvg", "-charset", "utf-8"]
        if not re.search(r"^\s*@start", source, re.MULTILINE):
            source = f"@startuml\n{source}\n@enduml"
    return _COMMENT.sub("", _run(notation, command, source, folder))


def _mermaid(source: str) -> str:
    try:
        import merman
    except ImportError:
        raise DrawingError(f"'merman' is missing. {NOTATIONS['mermaid'].how_to_get}") from None
    try:
        svg: str = merman.Merman().render_svg(source, _MERMAID_OPTIONS)
    except merman.MermanError as error:
        raise DrawingError(getattr(error, "message", None) or str(error)) from None
    return _FULL_WIDTH.sub(r' width="\1" height="\2"', svg, count=1)


def _run(notation: str, command: list[str], source: str, folder: Path | None) -> str:
    sandbox = {} if folder else {"PLANTUML_SECURITY_PROFILE": "SANDBOX"}
    try:
        done = subprocess.run(
            command,
            input=source.encode(),
            capture_output=True,
            cwd=folder,
            env=os.environ | sandbox,
            timeout=_SECONDS,
            check=False,
        )
    except OSError:
        advice = NOTATIONS[notation].how_to_get
        raise DrawingError(f"'{command[0]}' cannot be run. {advice}") from None
    except subprocess.TimeoutExpired:
        raise DrawingError(f"'{command[0]}' took over {_SECONDS} seconds") from None
    svg, end, _ = done.stdout.decode(errors="replace").partition("</svg>")
    if done.returncode or not end:
        said = " ".join(done.stderr.decode(errors="replace").split())[:300]
        raise DrawingError(f"'{command[0]}' failed: {said or 'it drew nothing'}")
    return svg + end
