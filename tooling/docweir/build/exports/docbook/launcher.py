"""A script that runs asciidoc3 in a process of its own: `python launcher.py FOLDER ARGUMENT...`.

Even with --safe, asciidoc3 hands a block to any shell command that the document names as its
filter. Here it gets no shell. The one filter that works is asciidoc3 itself, for a table cell.
"""

import runpy
import subprocess
import sys
from typing import Any

_CELL_FILTER = "convert-cell"  # As dialect.conf names it.


def _main(folder: str, *arguments: str) -> None:
    popen = subprocess.Popen

    def start_filter(command: str, **options: Any) -> Any:
        if command != _CELL_FILTER:
            raise PermissionError("docweir lets no document run a command")
        own = [sys.executable, "-I", "-X", "utf8", __file__, folder, "-s", *arguments]
        return popen(own, **{**options, "shell": False})

    vars(subprocess)["Popen"] = start_filter
    sys.path.insert(0, folder)
    sys.argv[1:] = arguments
    runpy.run_module("asciidoc3", run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _main(*sys.argv[1:])
