"""Markdown through the real MyST-Parser."""

import re

import pytest

from conftest import Folder
from sites import PNG, build, everything_in, rst, sphinx_build

SETTINGS = """
[variants.free]
attributes = { product = "<Lark*spur*> & co", site = "https://example.org/f", tier = "a" }
forbid = ["Acme Cloud"]

[variants.paid]
attributes = { paid = "", product = "Acme Cloud", site = "https://example.org/p", tier = "b" }
"""
INDEX = """\
# Home

Use {{ product }}, [its site]({{ site }}/faq) and {{ site }}, with ![a map]({{ tier }}.png).

```{code-block} text
:substitutions:
install {{ product }}
```

```{eval-rst}
In rST, |product|. **Also |product|**
```

```{include} part.txt
```

See [](#tuning), [](book.adoc#tuning), [the part](old.rst#the-part), [here](#raw) and
[there](old.html).

<a name="raw"></a>

`````{only} paid
(tourmaline-label)=
## Tourmaline

![tourmaline](tourmaline.png) {index}`tourmaline`

```{toctree}
tourmaline
```
`````

```{only} free
## For free
```

### Under it

```{toctree}
:caption: About {{ product }}
old
book
```
"""
FILES = {
    "index.md": INDEX,
    "part.txt": "From a part, *{{ product }}*.\n",
    "tourmaline.md": "# Tourmaline\n",
    "old.rst": rst("Old", "The part\n--------\n\n:doc:`index`"),
    "book.adoc": "= Book\n\n[#tuning]\n== Tuning\n\nxref:index.md[]\n",
    **dict.fromkeys(("a.png", "b.png", "tourmaline.png"), PNG),
}
MYST = "extensions = ['myst_parser']\nmyst_enable_extensions = ['substitution']\n"


@pytest.fixture(scope="module", params=["substitution", "no conf.py"])
def site(request, tmp_path_factory):
    project = Folder(tmp_path_factory.mktemp("markdown")).write(FILES)
    if request.param == "substitution":
        project.write({"docweir.toml": SETTINGS, "conf.py": MYST})
    else:
        project.write({"docweir.toml": "markdown = true\n" + SETTINGS})
    build(project)
    return project.root / "_build/html"


def test_a_value_is_text_wherever_it_stands(site):
    page, value = (site / "free/index.html").read_text(), "&lt;Lark*spur*&gt; &amp; co"
    for text in (f"Use {value},", f"install {value}", f"In rST, {value}.", f"<em>{value}</em>"):
        assert text in page
    assert f"About {value}" in page
    assert f"<strong>Also {value}</strong>" in page
    for text in ('href="https://example.org/f/faq"', 'href="https://example.org/f"', "/a.png"):
        assert text in page


def test_hidden_text_reaches_no_file(site):
    assert "tourmaline" not in everything_in(site / "free")
    assert (site / "paid/tourmaline.html").is_file()


def test_a_heading_under_a_condition_is_an_ordinary_section(site):
    headings = re.findall(r"<(h\d)>(\w+)", (site / "free/index.html").read_text())
    assert headings == [("h1", "Home"), ("h2", "For"), ("h3", "Under")]


def test_links_cross_the_formats(site):
    page = (site / "free/index.html").read_text()
    assert len(re.findall(r'href="book.html#tuning"><span[^>]*>Tuning<', page)) == 2
    for address in ("old.html#the-part", "#raw", "old.html"):
        assert f'href="{address}"' in page
    assert re.search(r'href="index.html"><span[^>]*>Home<', (site / "free/book.html").read_text())


def test_no_file_outside_the_root_is_published(project):
    page = "# Home\n\n```{include} ../secret.txt\n```\n\n![x](../secret.png) [y](../secret.txt)\n"
    project.write({"docweir.toml": "markdown = true", "index.md": page})
    project.write({"../secret.txt": "tourmaline", "../secret.png": b"tourmaline"})
    build(project, "--no-lint")
    assert "tourmaline" not in everything_in(project.root / "_build")


def test_a_page_is_the_same_as_under_plain_sphinx(project):
    page = (
        "# Home\n\n> A *quote* with {{ x }}.\n\n| a |\n|---|\n| [b](#home) |\n\n```{note}\nc\n```\n"
    )
    page += "\n## Hub.start\n\n[](#Hub.start)\n"
    project.write({"api.rst": ":orphan:\n\n" + rst("API", ".. py:method:: Hub.start()")})
    conf = MYST + "myst_substitutions = {'x': '**y**'}\nhtml_theme = 'furo'\n"
    project.write({"docweir.toml": "", "conf.py": conf, "index.md": page})
    build(project)
    sphinx_build(project, ".", "_build/plain")
    ours, plain = (
        re.search(r"<article.*</article>", project.read(f"_build/{folder}/index.html"), re.S)[0]
        for folder in ("html/default", "plain")
    )
    assert ours == plain


def test_text_that_lint_cannot_read_is_counted_and_checked_by_the_build(project):
    conf = MYST + (
        "def setup(app):\n"
        "    from docutils.nodes import paragraph\n"
        "    app.connect('doctree-read', lambda app, tree: tree.append(paragraph(text=NEWS)))\n"
        "NEWS = 'News from Acme\\nCloud.'\n"
    )
    project.write({"docweir.toml": "markdown = false\n" + SETTINGS, "conf.py": conf})
    project.write({"index.rst": rst("Home", ".. toctree::\n\n   a"), "a.md": "# A\n"})
    assert "Not checked: 1 page" in project.run("lint").stdout
    failed = build(project, "--variant", "free", status=1).stderr
    assert re.search(r"(?m)^conf.py: error: .* in a.html, index.html.*Variants.Leak", failed)
    assert "1 of them not checked by lint" in build(project, "--variant", "paid").stdout
