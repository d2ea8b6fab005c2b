"""Fuzz the reStructuredText reader.

    pip install atheris
    python tests/fuzz/fuzz_rst.py -max_total_time=600 -timeout=20 -max_len=1500 "$(mktemp -d)"

It starts from the pages in tests/rst/pages. Any page must either be read, with every position
inside its file, or give a DocweirError.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

sys.path.insert(0, str(Path(__file__).parents[1]))

with atheris.instrument_imports(include=["docweir"]):
    import docweir.formats.rst.show  # noqa: F401 (the reader would load it too late to be measured)
    from rst import invariants, samples


def seed(corpus):
    for name, text in samples.PAGES.items():
        Path(corpus, name).write_text(samples.unmarked(text).removeprefix(samples.HEAD), "utf-8")


if __name__ == "__main__":
    seed(sys.argv[-1])
    with TemporaryDirectory() as folder:
        root = invariants.prepare(Path(folder))
        atheris.Setup(sys.argv, lambda data: invariants.check(root, data.decode(errors="ignore")))
        atheris.Fuzz()
