"""An attribute is renamed where a parser substitutes it, and nowhere else."""

import pytest

from docweir.refactor import rename_attribute
from refactor.helpers import do

# "USE" is renamed, and "TEXT" stays.
ASCIIDOC = """\
= Book {USE}
:dir: v{USE}
:locked: {USE}
:raw: pass:[{TEXT}]
:cooked: pass:a[{USE}]

++++
<script>let a = `${TEXT}`;</script>
:TEXT: 2
++++

[subs=attributes]
++++
<b>{USE}</b>
++++

pass:[{TEXT}], pass:[<b>{TEXT}</b>], pass:a[{USE}], +++<a href="{TEXT}">a</a>+++ and {USE}.
++{TEXT}++, `+{TEXT}+`, `{USE}`, $${TEXT}$$, \\{TEXT} and latexmath:[x_{TEXT}].

[latexmath]
++++
x_{TEXT}
++++

[pass]
<i>{TEXT}</i>

[subs=none]
Not {TEXT}.

 indented {TEXT}

```sh
// ${TEXT}
```

// Was {USE}.

====
An example.

.A title of nothing, {USE}
====

[#in-{USE}]
.Title {USE}
|===
|{USE} l|{TEXT}
a|include::tip{USE}.adoc[] |https://example.com/{USE}[]
|===

include::tip{USE}.adoc[tag=shown]

----
include::sample.adoc[]
----

ifeval::["{USE}" == "2"]
Two {USE}, pass:[{TEXT}].

++++
<p title="{TEXT}"></p>
++++

ifeval::[{USE} > 1]
include::tip{USE}.adoc[]
endif::[]
endif::[]
ifdef::nothing[include::tip{USE}.adoc[]]
"""
TIP = "// tag::shown[]\nShown {USE}.\n// end::shown[]\n"
RST = """\
Title
=====

Get |USE|, **|USE|** and ``|TEXT|``, from https://example.com/|USE|/a.

.. |long| replace:: Acme |USE|

.. productionlist::
   rule: a |TEXT| b

.. raw:: html

   <script>let a = b |TEXT| c;</script>

.. math:: a |TEXT| b

.. code-block:: rst

   .. |TEXT| replace:: 2
   .. Was |TEXT|.

.. code-block:: sh
   :substitutions:

   get |USE|

.. Was |USE|.

.. only:: nothing

   Hidden |USE|, :math:`|TEXT|`.

   .. productionlist::
      other: a |TEXT| b
"""
MARKDOWN = """\
# Title

Get {{ USE }}, `{{ TEXT }}` and [it](https://example.com/{{ USE }}).

```{raw} html
<p v-if="a">{{ TEXT }}</p>
```

```html
<!-- {{ TEXT }} -->
```

```{math}
a_{{ TEXT }}
```

<!-- Was {{ USE }}. -->

```{eval-rst}
Get |USE|, not ``|TEXT|``.
```
"""
OWN = "Title\n=====\n\n.. |USE| replace:: 2\n\nGet |USE|, not ``|TEXT|``.\n"
SETTINGS = 'markdown = true\n[attributes]\nUSE = "1"\nlocked = ""\n'
ANTORA = "name: acme\nversion: ~\nasciidoc:\n  attributes:\n    USE: '1'\n    locked: ''\n"
PARTS = {
    "tip1.adoc": TIP + "\nifdef::nothing[]\nNot {USE}.\nendif::[]\n",
    "sample.adoc": "Type {TEXT}.\n",
}
PROJECTS = {
    "asciidoc": {"docweir.toml": 'books = ["a.adoc"]\n' + SETTINGS, "a.adoc": ASCIIDOC, **PARTS},
    "antora": {
        "antora.yml": ANTORA,
        "modules/ROOT/pages/a.adoc": ASCIIDOC.replace("include::", "include::partial$"),
        **{f"modules/ROOT/partials/{name}": text for name, text in PARTS.items()},
    },
    "rst": {"docweir.toml": SETTINGS, "index.rst": RST},
    "substitution": {"index.rst": OWN},
    "markdown": {"docweir.toml": SETTINGS, "index.md": MARKDOWN},
    "left out by a tag": {
        "docweir.toml": 'books = ["a.adoc"]\n' + SETTINGS,
        "a.adoc": "= Book\n\ninclude::tip.adoc[tag=shown]\n",
        "tip.adoc": TIP + "\nUntagged {USE}, +{TEXT}+.\n",
    },
}


def spelled(files, use):
    return {path: t.replace("USE", use).replace("TEXT", "edition") for path, t in files.items()}


@pytest.mark.parametrize("name", PROJECTS)
def test_only_what_is_substituted_is_renamed(project, monkeypatch, name):
    monkeypatch.setenv("DOCWEIR_JOBS", "1")
    files = PROJECTS[name]
    do(project.write(spelled(files, "edition")), rename_attribute, "edition", "issue")
    assert {path: project.read(path) for path in files} == spelled(files, "issue")
