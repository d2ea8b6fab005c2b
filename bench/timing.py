"""Running a command for its time and memory."""

import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

# One run of a command this slow is steady enough.
_SLOW_SECONDS = 20
# A process inherits its parent's peak memory, so a small one starts each command.
_MEASURE = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0  # The peak of its largest process.


class Row(NamedTuple):
    work: str
    peer: str
    ours: Cost
    theirs: Cost


def run(folder: Path, *command: str | Path) -> Cost:
    """Measure a command. A linter may exit with 1, since real documents have findings."""
    allowed = (0, 1) if "lint" in command or command[0] == "vale" else (0,)
    measure = (sys.executable, "-I", "-S", "-c", _MEASURE)
    seconds, peak = map(float, output(folder, *command, runner=measure, allowed=allowed).split())
    return Cost(seconds, peak / (1e6 if sys.platform == "darwin" else 1e3))


def output(
    folder: Path, *command: str | Path, runner: Sequence[str] = (), allowed: Sequence[int] = (0,)
) -> str:
    """Return what a command prints, or end the benchmark if it fails."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [*runner, *command],
        cwd=folder,
        env={**os.environ, "PATH": path},
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode not in allowed or "Traceback" in done.stderr:
        sys.exit(f"{' '.join(map(str, command[:6]))} failed:\n{done.stderr[-2000:]}")
    return done.stdout


def median(measure: Callable[[], Cost], runs: int) -> Cost:
    costs = [measure()]
    while len(costs) < runs and costs[0].seconds < _SLOW_SECONDS:
        costs.append(measure())
    return _median_of(costs)


def in_turns(ours: Callable[[], Cost], theirs: Callable[[], Cost], runs: int) -> tuple[Cost, Cost]:
    """Return both medians, of runs that alternate so that a slow minute hits both sides."""
    own, other = [ours()], [theirs()]
    for number in range(1, runs + 1):
        own.append(ours())
        if number < runs and other[0].seconds < _SLOW_SECONDS:
            other.append(theirs())
    return _median_of(own), _median_of(other)


def _median_of(costs: Sequence[Cost]) -> Cost:
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))
