"""`--format epub`, held to EPUBCheck."""

import shutil
import subprocess
import zipfile

import pytest

from sites import PNG, build, rst, toctree

BOOK = """\
= The book
:experimental:
:stem: latexmath

[#start]
== Start

Press kbd:[Ctrl+C] in menu:File[Open].footnote:[A note.] See <<prices>>, xref:other.adoc#far[] and
https://example.org[the site^]. One +
two image:dot.png[Dot,16] icon:check[] [[mark]]here. stem:[a^2] +++<br>+++ image:gone.png[Gone]

[source,yaml]
----
kind: Pod # <1>
----
<1> The kind.

.More
[%collapsible%open]
====
Inside.
====

[%reversed]
. Two
. One

//
* [x] Done

[horizontal]
Term:: Meaning.

.Prices
[#prices,cols="1,>2a",width=80%]
|===
|Item |Price

.2+|Tea |* one
|two
|===

.A dot
image::dot.png[Dot,50%,link=https://example.org]

image::drawing.svg[Drawing,opts=inline]

image::drawing.svg[Drawing,100,opts=interactive]

video::abc[youtube]

video::https://example.org/a.mp4[width=200]

[tabs]
====
One:: First.
====

[quote,Someone,A work]
Words.

.Aside
****
Text.
****

<<<
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"></svg>'


@pytest.mark.needs("epubcheck", "java")
def test_every_construct_is_valid(project):
    other = "= Other\n\n[#far]\n== Far\n\nText.\n"
    project.write({"book.adoc": BOOK, "other.adoc": other, "dot.png": PNG, "drawing.svg": SVG})
    project.write({"index.rst": rst("Top", toctree("book", "other"))})
    build(project, "--no-lint", "--format", "epub")

    program = shutil.which("epubcheck")
    command = ["java", "-jar", program] if zipfile.is_zipfile(program) else [program]
    (book,) = project.root.rglob("*.epub")
    run = subprocess.run([*command, book], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    assert "0 errors / 0 warnings" in run.stdout
