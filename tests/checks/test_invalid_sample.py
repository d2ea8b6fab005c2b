import pytest

from docweir.checks.samples import json, yaml


def line_of(parser, sample):
    fault = parser.fault_in(sample)
    return fault and sample.count("\n", 0, fault.offset) + 1


@pytest.mark.parametrize(
    ("sample", "line"),
    [
        ("a:\n  b: 1\n   c: 2", 3),
        ("a:\n    b: é\n  c: 2", 3),
        ("a:\n\tb: 1", 2),
        ("a: 1\nb:<name>\nc: 2", 2),
        ("- a: 1\nb: 2", 2),
        ('a: "open\nb: 2', 1),
        ("a: Note: this", 1),
        ("a:\n  ...\n  b: 1\n   c: 2", 4),
        ("$ kubectl apply -f - <<EOF\na:\n  b: 1\n   c: 2\nEOF", 4),
        ('a: "b" <1>\nc: [d] <2> <3>\ne: "f" (4)', None),
        ("a: <b: c>\n<key>: ${D}\ne: {{ f }}/g\nh: {i}:j\n<more settings>", None),
        ("a: 1\n...\n      b: 2\n    - c\n    d: 3\n  e: 4", None),
        ("...\n    a: 1\n  [...]\nb: ...\nc: 'd' …", None),
        ("a: |\n  one\n  ...\n  two: three: four\nb: *elsewhere", None),
        ("    ---\n    a: !secret b", None),
        ("a:\n{% if b %}\n  c: 1\n{% endif %}", None),
        ("$ oc get pods\nNAME: a\n  b: c", None),
        ('a: 1\n//<1>\nb: "c" //\nd: *****', None),
        ("a: 1\nb:#<1>\n  c: 2\nd:#\n  e: 3", None),
        ("a: ... # optional\n  b: 1", None),
        ("---\n[other keys...]\n  a:\n    b: 1", None),
        ("[other keys...]\n  a: 1\n   b: 1", 3),
        ("", None),
    ],
)
def test_yaml(sample, line):
    assert line_of(yaml, sample) == line


@pytest.mark.parametrize(
    ("sample", "line"),
    [
        ('{\n"a": 1\n"b": 2\n}', 3),
        ('{\n"a": 1,\n}', 2),
        ("{\n'a': 1\n}", 2),
        ('{\n"a": [1\n}', 3),
        ('{\n"a": {"b": 1}', 2),
        ('{\n"a": 1\n}\n}', 4),
        ('{\n"a": “b”\n}', 2),
        ('{\n...\n"a": 1\n"b": 2\n}', 4),
        ('{\n"a": 1, <1>\n"b": "//" // why\n}', None),
        ('{\n"a": <port>,\n<name>: ${B},\n<more>\n"c": {{ d }}, "e": YOUR_ID\n}', None),
        ('{\n...\n"a": [...],\n"b": ...,\n"c": [1, ..., 9], "d": {...}\n...\n}', None),
        ('"a": {"b": 1},\n"c": 2,', None),
        ('...\n"a": 1\n}\n', None),
        ('{"a": 1}\n{"a": 2}', None),
        ('HTTP/1.1 200 OK\n\n{"a": 1}', None),
        ('...\n{"a": 1}\n...\n"b": {}', None),
        ("[" * 50_000, None),
    ],
    ids=range(17),
)
def test_json(sample, line):
    assert line_of(json, sample) == line


def test_a_sample_is_read_by_its_language_in_any_format(project):
    bad = "a: 1\n b: 2\n"
    asciidoc = (
        f"= A\n\n[source,YAML]\n----\n{bad}----\n\n[source,text]\n----\n{bad}----\n\n"
        f"This one is invalid.\n\n[source,yaml]\n----\n{bad}----\n\n"
        "Use this one.\n\n[source,json]\n----\ninclude::c.json[]\n----\n"
    )
    rst = "B\n=\n\n.. code-block:: yaml\n\n   a: 1\n    b: 2\n\n.. literalinclude:: d.txt\n"
    files = {"a.adoc": asciidoc, "c.json": '{"a": 1,\n}\n', "d.txt": bad}
    project.write({**files, "b.rst": f"{rst}   :language: yaml\n"})
    assert [(f.path, f.line) for f in project.lint("Content.InvalidSample")] == [
        ("a.adoc", 6),
        ("b.rst", 7),
        ("c.json", 1),
        ("d.txt", 2),
    ]


@pytest.mark.parametrize(("comment", "count"), [("Pseudo code!", 0), ("Pseudonyms", 1)])
def test_pseudocode_is_not_for_copying(project, comment, count):
    sample = f"# {comment}\na: 1\n b: 2\n"
    project.write({"a.adoc": f"= A\n\n[source,yaml]\n----\n{sample}----\n"})
    assert len(project.lint("Content.InvalidSample")) == count
