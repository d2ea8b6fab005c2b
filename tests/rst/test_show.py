"""`docweir show` for rST."""

from textwrap import dedent

from docweir.formats import FORMATS


def shown(result):
    return FORMATS["rst"].show(result.path, result.options)


def test_conditions_includes_and_attributes_are_resolved(read):
    page = """
        About |product|
        ===============

        .. only:: not pro

           Hidden.

        .. only:: pro

           Support
           -------

           * .. include:: part.inc

        .. only:: html

           ``|product|`` and |own|.

        .. literalinclude:: part.inc
        """
    files = {"part.inc": "Call\n|product|.\n"}
    result = read(page, files, attributes={"product": "Acme Cloud Suite"}, tags=["pro"])
    assert shown(result) == dedent("""\
        About Acme Cloud Suite
        ======================

        Support
        -------

        * Call
          Acme Cloud Suite.

        .. only:: html

           ``|product|`` and |own|.

        .. literalinclude:: part.inc
        """)


def test_attributes_are_expanded_wherever_they_stand(read):
    text = "|a| and **|a|** or (|a|), `x <https://example.org/|a|>`_ * |a|\n|a|\n"
    assert shown(read(text, attributes={"a": "one"})) == text.replace("|a|", "one")


def test_what_cannot_be_included_stays(read):
    text = ".. include:: nowhere.inc\n\n.. include:: index.rst\n"
    assert shown(read(text)) == text


def test_an_only_in_a_drawn_table_stays_with_its_text(read):
    table = "+-------------+\n| .. only:: a |\n|             |\n|    Text.    |\n+-------------+\n"
    assert shown(read(table)) == table


def test_the_command_prints_each_variant(project):
    project.with_variants().write({"a.rst": "One.\n\n.. only:: downstream\n\n   Get |edition|.\n"})
    assert project.run("show", "a.rst", "--variant", "downstream").stdout == "One.\n\nGet pro.\n"
    assert project.run("show", "a.rst", "--variant", "upstream").stdout.strip() == "One."
