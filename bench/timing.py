"""Running a command for its time and memory."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

# One run of a command this slow is steady enough.
_SLOW_SECONDS = 30


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0  # The peak of its largest process.


class Row(NamedTuple):
    work: str
    peer: str
    ours: Cost
    theirs: Cost


def run(folder: Path, *command: str | Path) -> Cost:
    """Exit status 1 counts as success, since real documents have findings."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, "PATH": path},
            stdout=subprocess.DEVNULL,
            stderr=errors,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        said = errors.read().decode(errors="replace")
    allowed = (0, 1) if "lint" in command or command[0] == "vale" else (0,)
    if process.returncode not in allowed or "Traceback" in said:
        sys.exit(f"{' '.join(map(str, command[:6]))} failed:\n{said[-2000:]}")
    return Cost(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def median(measure: Callable[[], Cost], runs: int) -> Cost:
    costs = [measure()]
    while len(costs) < runs and costs[0].seconds < _SLOW_SECONDS:
        costs.append(measure())
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))
