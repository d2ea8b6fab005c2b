"""What one variant's build is given."""

from pathlib import Path
from typing import NamedTuple

from docweir.parallel import Progress
from docweir.project import Project
from docweir.settings import Variant


def no_progress(done: int, total: int) -> None:
    pass


class Task(NamedTuple):
    project: Project
    variant: Variant
    format: str
    output: Path
    scratch: Path  # A folder that nobody else can write to: it will hold pickles.
    jobs: int
    progress: Progress = no_progress
