"""Open MPI on this machine alone, and the code blocks of the guide's MPI pages."""

import os
import re
import shutil
import subprocess
import textwrap
from pathlib import Path

GUIDE = Path(__file__).parents[1] / "docs_src"
SAMPLES = GUIDE / "samples" / "mpi"
ENVIRONMENT = {
    # conda-forge's mpicc calls a compiler that its package does not install.
    "OMPI_CC": shutil.which("cc") or "gcc",
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    # Messages stay in shared memory, or on the loopback interface where a command asks for TCP.
    "OMPI_MCA_btl": "self,sm",
    "OMPI_MCA_btl_tcp_if_include": "lo",
    "UCX_TLS": "self,sm",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    **os.environ,
}
CODE_BLOCK = re.compile(r"(?m)^( *)\.\. code-block:: (\w+)\n((?:\1   .*\n|\n)+)")


def run(*command, cwd=None, **variables):
    options = {"env": ENVIRONMENT | variables, "capture_output": True, "text": True}
    return subprocess.run(command, cwd=cwd, timeout=120, check=False, **options)


def shell(script, cwd=None):
    """What a script prints. It must succeed."""
    result = run("bash", "-ec", script, cwd=cwd)
    assert result.returncode == 0, f"{script}\n{result.stdout}{result.stderr}"
    return result.stdout


def code_blocks(page):
    """The language, the options and the text of each."""
    source = (GUIDE / "mpi" / f"{page}.rst").read_text(encoding="utf-8")
    for _, language, block in CODE_BLOCK.findall(source):
        options, _, text = f"\n{textwrap.dedent(block)}".partition("\n\n")
        yield language, options, text.strip()


def command(page, phrase):
    """The page's first shell block that has the phrase."""
    return next(text for kind, _, text in code_blocks(page) if kind == "bash" and phrase in text)


def outputs(page):
    return [text for _, options, text in code_blocks(page) if "Output without a GPU" in options]
