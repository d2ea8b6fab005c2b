"""Which changes of files count as saves."""

from docweir.serve import watch
from docweir.settings import load_settings


def test_output_and_a_file_written_again_unchanged_are_no_saves(project):
    saves = watch(load_settings(start=project.write({"a.rst": "", "b.rst": ""}).root))
    assert next(saves) == set()

    def save(name, text):  # In one step, so that no half-written file is ever seen.
        project.write({"_build/new": text})
        (project.root / "_build/new").replace(project.root / name)

    save("a.rst", "One")
    assert next(saves) == {"a.rst"}
    save("a.rst", "One")
    save("b.rst", "Two")
    assert next(saves) == {"b.rst"}
    (project.root / "a.rst").unlink()
    assert next(saves) == {"a.rst"}
