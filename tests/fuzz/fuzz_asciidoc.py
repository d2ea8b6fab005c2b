"""Fuzz the AsciiDoc reader, `docweir show` and the conversion to docutils nodes.

    pip install atheris
    python tests/fuzz/fuzz_asciidoc.py -max_total_time=600 -timeout=20 -max_len=2000 "$(mktemp -d)"

Any text must either be read, with every position inside its file, or give a DocweirError.
"""

import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

TESTS = Path(__file__).parents[1]
sys.path.append(str(TESTS))

with atheris.instrument_imports(include=["docweir.formats.asciidoc", "docweir.sphinxext.adoc"]):
    import docweir.formats.asciidoc.unclosed  # noqa: F401 (the reader would import it uninstrumented)

    from asciidoc_samples import Sampler
    from asciidoc_support import Book, assert_positions_inside
    from docweir.errors import DocweirError

CONSTRUCTS = re.split(r"(?m)^### .+\n", (TESTS / "fidelity/constructs.txt").read_text("utf-8"))


def mutate(data, max_size, seed):
    """Patterns give the fuzzer no feedback, so now and then splice in some real markup."""
    sampler = Sampler(seed)
    pick = sampler.random
    if pick.random() < 0.7:
        return atheris.Mutate(data, max_size)
    lines = pick.choice([sampler.anything(), pick.choice(CONSTRUCTS)]).splitlines(keepends=True)
    start = pick.randrange(len(lines) + 1)
    piece = "".join(lines[start : start + pick.randint(1, 12)]).encode()
    at = data.rfind(b"\n", 0, pick.randrange(len(data) + 1)) + 1
    return (data[:at] + piece + data[at:])[:max_size]


def run(data):
    main, _, part = data.decode(errors="ignore").partition("\n%\n")
    with suppress(DocweirError):
        assert_positions_inside(Book(root, {"main.adoc": main, "part.adoc": part or main}))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        atheris.Setup(sys.argv, run, custom_mutator=mutate)
        atheris.Fuzz()
