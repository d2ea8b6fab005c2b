"""The gate finds a phrase however a file stores it, and leaves alone what lint does."""

import base64
import gzip
import io
import json
import pickle
import random
import tarfile
import zipfile
import zlib

import pytest

from docweir import limits
from docweir.checks.forbidden import quick_test
from docweir.gate.decoding import Undecodable, passages
from docweir.gate.hits import hits_in

SVG = '<svg xmlns="http://www.w3.org/2000/svg">{}</svg>'


def zipped(name, content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return data.getvalue()


def tarred(name, content, mode):
    data, member = io.BytesIO(), tarfile.TarInfo(name)
    member.size = len(content)
    with tarfile.open(fileobj=data, mode=mode) as archive:
        archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def pdf(title=b"", link=b""):
    objects = (
        b"/Type/Catalog/Pages 2 0 R",
        b"/Type/Pages/Kids[3 0 R]/Count 1",
        b"/Type/Page/Parent 2 0 R/MediaBox[0 0 300 300]/Annots[<</A<</URI(%s)>>>>]" % link,
        b"/Title(%s)" % title,
    )
    body = b"".join(b"%d 0 obj<<%s>>endobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R/Info 4 0 R>>"


def has_phrase(name, content, phrase="Acme Cloud"):
    data = content if isinstance(content, bytes) else content.encode()
    return any(hits_in(passages(name, data, quick_test((phrase,))), (phrase,)))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<p>Try ACME\n cloud.</p>"),
        ("a.html", "<p>Try <b>A</b>cme&nbsp;<i>Cl&#111;ud</i></p>"),
        ("a.html", "<p>Ac&shy;me<br>Cloud<sup>1</sup></p>"),
        ("a.html", "<div><span>Acme</span><span>Cloud</span></div>"),
        ("a.html", "<p>Acme <!-- x -->Cloud</p>"),
        ("a.html", "<!-- Acme Cloud --><html><body>x</body></html>"),
        ("a.html", "<html><body>x</body></html><!-- Acme Cloud -->"),
        ("a.html", "<html><body>x</body></html><p>Acme Cloud</p>"),
        ("a.html", '<meta name="description" content="ACME CLOUD">'),
        ("a.html", '<a href="https://a.example/?q=Acme%20Cloud">x</a>'),
        ("a.html", '<a class="reference external" href="https://a.example">acme cloud</a>'),
        ("a.html", r'<script>const name = "Acme\u0020Cloud"</script>'),
        ("a.html", "<title>Guide - Acme Cloud 2</title>"),
        ("a.html", "<template><p>Acme Cloud</p></template>"),
        ("a.html", "<pre><span>Acme</span><span> </span><span>Cloud</span></pre>"),
        ("a.html", "<p>Acme Cloud</p>".encode("utf-16")),
        ("a.html", "<div>" * 400 + "Acme Cloud"),
        ("a.svg", SVG.format("<text>&#65;cme&#x20;Cloud</text>")),
        ("a.svg", SVG.format("<text>\n <tspan>Ac</tspan>\n <tspan>me Cloud</tspan>\n</text>")),
        ("a.svg", SVG.format("<text>Acme</text>\n<text>Cloud</text>")),
        ("a.svg", SVG.format("<text><![CDATA[acme cloud]]></text>")),
        ("a.svg", SVG.format('<g content="&lt;c v=&quot;Acme&amp;amp;nbsp;Cloud&quot;&gt;"/>')),
        ("a.svg", '<!DOCTYPE svg [<!ENTITY n "Acme">]>' + SVG.format("<text>&n; Cloud</text>")),
        ("a.svg", "\ufeff" + SVG.format("<text>A&#99;me\r\nCloud</text>")),
        ("a.svg", SVG.format("<text>A&#99;me Cloud</text>").encode("utf-16")),
        ("a.svg", "<svg><a></b></svg> Acme Cloud"),
        ("a.svgz", gzip.compress(SVG.format("<text>A&#99;me Cloud</text>").encode())),
        (
            "a.css",
            b"a{b:url(data:image/svg+xml;base64," + base64.b64encode(b"<t>Acme Cloud</t>") + b")}",
        ),
        ("a.js", r"const text = 'Try\nAcme\x20Cloud'"),
        ("a.json", json.dumps({"body": "<p>Acme\nCloud</p>"})),
        ("a.fjson", json.dumps({"body": "<p><b>Acme</b> Cloud</p>"})),
        ("a.txt", "Try ACME\r\nCLOUD"),
        ("a.txt", "Acme Cloud".encode("utf-16")),
        ("a.txt", "Café Acme Cloud".encode("latin-1")),
        ("a.tex", r"\sphinxstylestrong{Acme} Cloud"),
        ("a.tex", r"Acme~Cloud"),
        ("a.1", r"\fBAcme\fP Cloud"),
        ("a.pf_fragment", gzip.compress(b'pagefind_dcd{"content":"Try\\nAcme Cloud"}')),
        ("searchindex.js", 'Search.setIndex({"titles":["Acme\\u00a0Cloud"],"terms":{}})'),
        ("objects.inv", b"# Sphinx inventory version 2\n#\n#\n#\n" + zlib.compress(b"Acme Cloud")),
        ("a.epub", zipped("a.xhtml", "<p>Acme <b>Cloud</b></p>")),
        ("a.docx", zipped("d.xml", "<p><r><t>Ac</t></r><r><t>me Cloud</t></r></p>")),
        ("a.zip", zipped("Acme Cloud.txt", "")),
        ("a.zip", zipped("b.zip", zipped("a.txt", "Acme Cloud"))),
        ("a.tgz", tarred("a.txt", b"Acme Cloud", "w:gz")),
        ("a.tar.xz", tarred("a.txt", b"Acme Cloud", "w:xz")),
        ("a.pf_index", gzip.compress(b"pagefind_dcd\0/acme cloud\0")),
        ("a.pdf", pdf(link=b"https://a.example/Acme%20Cloud")),
        ("a.pdf", pdf(title=b"Acme Cloud")),
        ("a.fpickle", pickle.dumps({"body": "<p>Try Acme Cloud today.</p>"})),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 16 else "",
)
def test_a_phrase_is_found(name, content):
    assert has_phrase(name, content)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<p>Run <code>acme</code>.</p><pre>pip install <span>ACME</span></pre>"),
        ("a.html", '<dt class="sig"><span>acme</span></dt>'),
        ("a.html", '<p>See <a class="reference internal" href="#acme">The acme command</a></p>'),
        ("a.html", "<title>The acme command</title>"),
        ("a.html", "<p>See https://acme.example, acme.run, /opt/acme and Acmes.</p>"),
        ("a.html", '<p class="Acme">Acme<b>s</b></p>'),
        ("a.html", '<img src="acme.png" alt="acme">'),
        ("a.html", "<pre>acme<div>acme</div></pre>"),
        ("a.html", ""),
        ("a.svg", ""),
        ("a.js", "import acme; ACME = 1"),
        ("a.txt", "pip install acme"),
        ("a.tex", r"\PYG{n}{ACME\PYGZus{}HOME} and ACME\_HOME"),
        ("a.png", b"\x89PNG\0\x81Acme\x02"),
    ],
)
def test_code_and_addresses_in_another_case_pass(name, content):
    assert not has_phrase(name, content, "Acme")


def test_a_phrase_does_not_run_from_one_cell_into_the_next():
    assert not has_phrase("a.html", "<table><tr><td>Acme</td><td>Cloud</td></tr></table>")


def test_a_phrase_may_hold_the_dash_that_divides_a_title():
    assert has_phrase("a.html", "<title>Acme - Cloud</title>", "Acme - Cloud")


def test_the_words_around_a_phrase_come_from_its_own_string():
    [hit] = hits_in(passages("a.json", b'["one", "Get Acme now", "two"]'), ("Acme",))
    assert hit.context == ("Acme", "teg", "now")


def test_archives_are_unpacked_only_so_deep():
    data = b"Words"
    for _ in range(limits.ARCHIVE_DEPTH + 1):
        data = gzip.compress(data)
    with pytest.raises(Undecodable, match="levels of archives"):
        list(passages("a.gz", data))


def test_a_short_phrase_is_not_found_in_noise():
    noise = random.Random(1).randbytes(1_000_000)
    assert b"AI" in noise
    assert not has_phrase("a.png", noise, "AI")


def test_a_drawing_cannot_bring_in_another_file(tmp_path):
    (tmp_path / "other.txt").write_text("Acme Cloud")
    entity = f'<!DOCTYPE svg [<!ENTITY n SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    assert not has_phrase("a.svg", entity + SVG.format("<text>&n;</text>"))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.zip", b"PK\x03\x04 cut short", "cannot be unpacked"),
        ("a.gz", gzip.compress(b"0" * 2000), "unpacks to over 1,000 bytes"),
        ("a.zip", zipped("a", "0" * 2000), "unpacks to over 1,000 bytes"),
        ("a.tar.xz", tarred("a", b"0" * 2000, "w:xz"), "unpacks to over 1,000 bytes"),
        ("a.pdf", b"%PDF-1.7 cut short", "cannot be opened"),
    ],
    ids=["damaged", "gzip", "zip", "tar", "pdf"],
)
def test_what_cannot_be_decoded_is_not_taken_for_clean(monkeypatch, name, content, cause):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    with pytest.raises(Undecodable, match=cause):
        list(passages(name, content))
