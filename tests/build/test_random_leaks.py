"""A word in a file that a variant should lack is in none of its output, and no other is lost.

DOCWEIR_LEAK_SEEDS=40 tries that many projects of each kind, and every format more often.
"""

import gzip
import os

import pytest

from docweir.project.published_files import published_files
from random_projects import VARIANTS, AntoraProject, MixedProject
from sites import build, everything_in, files_in

SEEDS = int(os.environ.get("DOCWEIR_LEAK_SEEDS", "2"))
KINDS = (MixedProject, AntoraProject)
# What each format has of the planted words. The exports cover only AsciiDoc.
FORMATS = {
    "dirhtml": ("text", "file"),
    "epub": ("text",),
    "adoc": (),
    "singlehtml": ("text",),
    "pdf": ("text",),
    "docbook": (),
    "latex": ("text",),
    "gettext": (),
}


def all_text(folder):
    """All that `everything_in` has, with the search index unpacked and the text of each PDF."""
    texts = [everything_in(folder)]
    for name, data in files_in(folder).items():
        if data.startswith(b"\x1f\x8b"):
            texts.append(gzip.decompress(data).decode(errors="replace"))
        elif name.endswith(".pdf"):
            from pypdf import PdfReader

            pages = PdfReader(folder / name).pages
            texts += ("".join(page.extract_text().replace("-\n", "").split()) for page in pages)
    return "\n".join(texts).lower()


def check(project, planted, format, kinds):
    build(project, "--no-lint", "--format", format)
    for variant in sorted(VARIANTS):
        text = all_text(project.root / "_build" / format / variant)
        assert planted.leaked(variant, text) == [], variant
        assert planted.lost(variant, text, kinds) == [], variant


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("kind", KINDS)
def test_a_site_has_the_words_of_its_variant_and_no_others(project, kind, seed):
    planted = kind(seed)
    planted.write(project)
    assert sum(word.readers != VARIANTS for word in planted.planted) > 50
    assert [finding for finding in project.lint() if finding.severity == "error"] == []
    check(project, planted, "html", ("text", "file"))

    # What is known without Sphinx is what Sphinx did.
    opened = project.open()
    for name, variant in opened.settings.variants.items():
        pages = (*opened.pages(variant), *opened.navigation_of(variant))
        media = [use for page in pages for use in opened.read(page, variant).media]
        files = published_files(opened, variant, media)
        site = files_in(project.root / "_build/html" / name)
        assert {at: data for at, data in site.items() if "zq" in at and at[-5:] != ".html"} == {
            at: (project.root / path).read_bytes() for at, path in files.items() if "zq" in at
        }


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("kind", KINDS)
def test_every_format_too_where_pages_use_excluded_files(project, kind, seed):
    format = list(FORMATS)[(seed + 2 * KINDS.index(kind)) % len(FORMATS)]
    planted = kind(1000 + seed, is_careless=True)
    planted.write(project)
    check(project, planted, format, FORMATS[format])
