import os

import pytest

from docweir import limits
from docweir.errors import DocweirError, LimitError
from docweir.source import Sources
from docweir.source.atomic import replace_file


def test_byte_order_mark_and_line_ends_do_not_count(project):
    file = Sources(project.write({"a": "\ufeffé🚀\r\nb\rc"}).root).read("a")
    assert file.lines == ["é🚀", "b", "c"]
    assert [file.position(offset) for offset in (1, 3, 6)] == [(1, 2), (2, 1), (3, 2)]


def test_other_encodings_are_refused_with_the_line(project):
    with pytest.raises(DocweirError, match=r"a:2: not UTF-8 \(byte 0xE9\)"):
        Sources(project.write({"a": "one\ncafé\n".encode("latin-1")}).root).read_strictly("a")


def test_a_file_past_the_limit_is_refused(project):
    with pytest.raises(LimitError, match="a: over the limit of 5,000,000 bytes"):
        Sources(project.write({"a": b"x" * (limits.FILE_BYTES + 1)}).root).read_strictly("a")


@pytest.mark.parametrize(
    "path", ["../secret", "link", "folder-link/secret", "sub/../../secret", "ABS"]
)
@pytest.mark.posix
def test_nothing_outside_the_root_is_read(project, path):
    secret = project.root.parent / "secret"
    secret.write_text("secret")
    (project.root / "link").symlink_to(secret)
    (project.root / "folder-link").symlink_to(secret.parent)
    with pytest.raises(DocweirError, match="outside the project root"):
        Sources(project.root).read(path.replace("ABS", str(secret)))


def test_a_sibling_that_starts_with_the_root_s_name_is_outside(project):
    project.root.with_name("project-2").mkdir()
    assert Sources(project.root).locate("../project-2").state == "outside"


@pytest.mark.parametrize("path", ["pipe", "loop", "nul\0", "x" * 5000])
@pytest.mark.posix
def test_what_is_no_regular_file_is_missing(project, path):
    os.mkfifo(project.root / "pipe")
    (project.root / "loop").symlink_to("loop")
    assert Sources(project.root).locate(path).state == "missing"


def test_a_failed_write_leaves_the_file_whole(project, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        replace_file(project.write({"a": "old"}).root / "a", b"new")
    assert [(path.name, path.read_text()) for path in project.root.iterdir()] == [("a", "old")]
