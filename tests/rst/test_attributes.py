"""Attributes and substitutions."""

import pytest

VALUES = {"ver": "4.2", "product": "Acme *Cloud*", "empty": "", "mark": "A&#174; & B&trade;"}
UNDEFINED, NOT_EXPANDED = "Attributes.Undefined", "Attributes.NotExpanded"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Get |product| |VER|\\ x|empty|.", "Get Acme *Cloud* 4.2x|empty|."),
        ("|mark|", "A® & B™"),
        ("**|product|** and *v|ver|*", "Acme *Cloud* and v4.2"),
        ("`tool |ver| <https://example.org>`_", "tool 4.2"),
        (":file:`tool-|ver|.zip` and ``|x|`` and \\|ver|", "tool-4.2.zip and |x| and |ver|"),
        (".. |full| replace:: *tool* |ver|\n\nGet |full|.", "Get tool 4.2."),
        (".. |ver| replace:: 1.0\n\nGet |ver|.", "Get 4.2."),
        (".. |dash| unicode:: U+2014\n\nA |dash| B", "A — B"),
    ],
)
def test_readers_get_the_values(read, text, shown):
    result = read(text, attributes=VALUES)
    assert (result.texts, result.found) == ([shown], [])


def test_conf_py_defines_substitutions(read):
    conf = {"rst_prolog": ".. |a| replace:: one", "rst_epilog": ".. include:: /end.inc"}
    files = {"end.inc": ".. |b| replace:: two"}
    result = read("|a| |b| |release|", files, path="deep/page.rst", release="3.1", **conf)
    assert (result.texts, result.found) == (["one two 3.1"], [])


def test_a_fault_in_a_substitution_of_conf_py_is_reported_where_it_is_used(read):
    prolog = ".. |a| replace:: one |b|\n.. |b| replace:: two |c|"
    assert read("Get |a|.", rst_prolog=prolog).found == [(UNDEFINED, 1, 5)]


def test_a_fault_deep_inside_substitutions_is_placed(read):
    chain = "".join(f".. |a{n}| replace:: |a{n + 1}|\n" for n in range(40))
    assert set(read(chain + "\nGet |a0|.").found) == {(UNDEFINED, 40, 20)}


def test_text_from_a_substitution_is_placed_at_its_definition(read):
    result = read(".. |tool| replace:: the needle\n\nUse |tool|.")
    assert result.place("needle") == ("index.rst", 1, 25)


@pytest.mark.parametrize(
    "text",
    [
        "`It <https://example.org/|ver|.zip>`_",
        "https://example.org/|ver|.zip",
        ".. _it: https://example.org/|ver|.zip",
        ".. image:: https://example.org/a.png\n   :target: https://example.org/|ver|.zip",
        ".. toctree::\n\n   It <https://example.org/|ver|.zip>",
    ],
)
def test_link_targets_are_expanded(read, text):
    result = read(text, attributes=VALUES)
    assert (result.references(), result.found) == ([("link", "https://example.org/4.2.zip")], [])
    broken = read(text.replace("|ver|", "|vers|"), attributes=VALUES)
    assert [(p.rule, broken.typed(p.span)) for p in broken.problems] == [(UNDEFINED, "|vers|")]
    assert "Did you mean 'ver'?" in broken.problems[0].message


def test_code_expands_only_when_asked(read):
    sample = "\n\n   get tool-|ver| |tool| | sort|uniq|head\n\n.. |tool| replace:: now"
    asked = read(".. code-block:: sh\n   :substitutions:" + sample, attributes=VALUES)
    assert (asked.code, asked.found) == (["get tool-4.2 now | sort|uniq|head"], [])
    assert read(".. code-block:: sh" + sample, attributes=VALUES).found == [(NOT_EXPANDED, 3, 13)]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("::\n\n   get |ver|", [(NOT_EXPANDED, 3, 8)]),
        ("Run ``get |ver|``.", [(NOT_EXPANDED, 1, 11)]),
        (".. |own| replace:: x\n\n**Get |own|**", [(NOT_EXPANDED, 3, 7)]),
        (".. code-block:: rst\n\n   Get |ver|.", []),
        (".. code-block:: sh\n\n   ls |sort| head |empty|", []),
        (".. parsed-literal::\n\n   get |ver|", []),
        (".. code-block:: sh\n   :substitutions:\n\n   get |release-name|", [(UNDEFINED, 4, 8)]),
        (".. versionadded:: |vers|", [(UNDEFINED, 1, 19)]),
        ("**Get |edition|**", [(UNDEFINED, 1, 7)]),
        ("*The length |v| of a vector*", []),
    ],
)
def test_names_that_would_reach_readers_as_typed(read, text, found):
    assert read(text, attributes=VALUES).found == found


def test_only_a_page_without_attributes_or_tags_is_the_same_in_every_variant(read):
    assert not read("Plain *text*.").reading.varies
    assert read("Get |ver|.").reading.varies
    assert read("::\n\n   |ver|").reading.varies
    assert read(".. only:: a\n\n   Text.").reading.varies
