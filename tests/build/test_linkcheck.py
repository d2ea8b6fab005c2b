"""The format linkcheck, against a server of the test's own."""

from sites import build, rst, served


def test_a_dead_link_is_reported_in_the_file_that_holds_it(project):
    with served(project.root) as address:
        project.write(
            {
                "book.adoc": "= Book\n\ninclude::m/part.adoc[]\n",
                "m/part.adoc": f"One.\n\n{address}book.adoc[Alive]\n\n{address}gone[Dead]\n",
                "index.rst": rst("Home", ".. include:: part.inc"),
                "part.inc": f"One.\n\n{address}lost\n",
            }
        )
        run = build(project, "--no-lint", "--format", "linkcheck", status=1)

    broken = [line.split(": ")[0] for line in run.stderr.splitlines() if "broken link" in line]
    assert broken == ["m/part.adoc:5", "part.inc:3"]
