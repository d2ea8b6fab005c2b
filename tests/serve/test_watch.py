"""Which changes of files count as saves."""

from docweir.serve import watch


def test_output_and_a_file_written_again_unchanged_are_no_saves(project):
    saves = watch(project.write({"a.rst": "", "b.rst": ""}).root)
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


def test_the_cache_is_no_save_and_a_quiet_while_can_be_told(project, monkeypatch):
    monkeypatch.setenv("DOCWEIR_CACHE_DIR", str(project.root / "cache"))
    saves = watch(project.root, poll_seconds=0.2)
    assert next(saves) == set()
    project.write({"cache/lint": "", ".docweir-cache/lint": "", ".a.rst.swp": ""})
    assert next(saves) == set()


def test_a_folder_that_is_generated_again_is_no_save(project):
    saves = watch(project.write({"_build/api/a.rst": ""}).root, poll_seconds=0.2)
    next(saves)
    (project.root / "_build/api").rename(project.root / "api")
    assert next(filter(None, saves)) == {"api"}
    (project.root / "api").rename(project.root / "_build/api")
    (project.root / "_build/api").rename(project.root / "api")
    assert next(saves) == set()
