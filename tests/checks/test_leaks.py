"""A forbidden phrase is reported wherever it is planted, or else no published file has it."""

import html
import json
import random
import re
import zlib

import pytest

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><text>A <tspan>@</tspan></text></svg>'
# "@" stands for a phrase, and "%" for one that is a single word.
ASCIIDOC = [
    *("@", "*@*", "`@`", "== @", ".@\nText.", "* @", "@:: Text.", "NOTE: @", " @", "----\n@\n----"),
    *("[quote, @]\nText.", "[quote, Ann, @]\nText.", "[verse, @]\nText.", '"Text."\n-- @'),
    *('[caption="@: "]\n.Title\n|===\n|a\n|===', '[NOTE,caption="@"]\nText.', "|===\nl|@\n|==="),
    *(":tip-caption: @\n\nTIP: Text.", ":figure-caption: @\n\n.Title\nimage::a.png[]"),
    *(":appendix-caption: @\n\n[appendix]\n== Title", "[[i#,@]]\nText.\n\n<<i#>>", "[[%]]\nText."),
    *("A [[j#,@]]word, <<j#>>.", "[.%]\nText.", "[.%]#Text#", "[#%]#Text#", "[source,%]\nx"),
    *("(((@)))Text.", "((@))", "indexterm:[a,@]Text.", "footnote:[@]", "kbd:[%]", "btn:[@]"),
    *("menu:File[@]", "icon:%[]", 'icon:x[alt="@"]', "https://a.example[@]", "https://a.example/%"),
    *("https://a.example/%[Text]", 'https://a.example[Text,title="@"]', "mailto:a@a.example[A,%]"),
    *("https://a.example[Text,role=%]", "image::a.png[@]", "image::https://a.example/%.png[A]"),
    *("image::a.png[A,link=https://a.example/%]", 'An image:a.png[A,title="@"].', "image::%.png[]"),
    *(
        "An image:a.png[A,link=https://a.example/%].",
        "An image:a.png[A,role=%].",
        "image::#.svg[A]",
    ),
    *("video::%[youtube]", "video::https://a.example/a.mp4[poster=https://a.example/%.png]"),
    *("++++\n<p>@</p>\n++++", '++++\n<p title="@">A</p>\n++++', 'pass:[<b title="@">A</b>]'),
    *("++++\n<!-- @ -->\n++++", "latexmath:[\\text{@}]", "[latexmath]\n++++\n\\text{@}\n++++"),
    *("// @", "////\n@\n////", ":unused#: @", "ifdef::paid[]\n@\nendif::[]", "[%]\n. Text."),
    *('[foo="@"]\nText.', ".@\n[%collapsible]\n====\nText.\n====", ":v#: @\n\n[quote,{v#}]\nText."),
]
RST = [
    *("@", "**@**", "``@``", "@\n--------------------", "* @", "@\n   Text.", ":@: Text."),
    *("Text::\n\n   @", ".. note:: @", ".. admonition:: @\n\n   Text.", ".. rubric:: @", "| @"),
    *("Text.\n\n   Quoted.\n\n   -- @", ".. code-block:: text\n   :caption: @\n\n   x", ".. @"),
    *(".. index:: @", ":index:`Text <@>`", ":abbr:`A (@)`", ":guilabel:`@`", ":math:`\\text{@}`"),
    *("`@ <https://a.example>`__", "`Text <https://a.example/%>`__", ".. _%:\n\nText."),
    *("t#_\n\n.. _t#: https://a.example/%", ".. image:: a.png\n   :alt: @", ".. image:: #.svg"),
    *(".. image:: a.png\n   :target: https://a.example/%", ".. figure:: a.png\n\n   @"),
    *(":download:`Text <#.txt>`", ".. raw:: html\n\n   <p>@</p>", ".. meta::\n   :keywords: @"),
    *(".. raw:: html\n\n   <!-- @ -->", ".. versionadded:: @", ".. envvar:: %", ".. title:: @"),
    *(".. |s#| replace:: @\n\n|s#|", ".. |u#| replace:: @", ".. only:: paid\n\n   @"),
    *(".. container:: %\n\n   Text.", ".. note::\n   :class: %\n\n   Text.", ".. math:: \\text{@}"),
    *("[#n#]_\n\n.. [#n#] @", "[%]_\n\n.. [%] Text.", ".. glossary::\n\n   @\n      Text."),
    *(".. csv-table::\n   :header: @\n\n   a", ".. sectionauthor:: @", ".. function:: f(%)"),
    ".. |i#| image:: a.png\n   :alt: @\n\n|i#|",
]
MARKDOWN = [
    *("@", "`@`", "## @", "> @", "```\n@\n```", "| @ |\n|---|\n| a |", "<!-- @ -->", "% @"),
    *('[Text](https://a.example "@")', "[Text](https://a.example/%)", "![@](a.png)", "![A](#.svg)"),
    *('![A](a.png "@")', '<p title="@">Text.</p>', 'A <b title="@">word</b>.', "```{note}\n@\n```"),
    *("Text.[^n#]\n\n[^n#]: @", '[r#]\n\n[r#]: https://a.example "@"', "(%)=\n## Title #"),
    *("```{index} @\n```", "{index}`Text <@>`", "{abbr}`A (@)`", "{download}`Text <#.txt>`"),
]
HEADERS = [
    ("adoc", "= Title\n@ <a@a.example>\n"),
    ("adoc", "= Title\nAnn\nv1, 2020: @\n"),
    ("adoc", "= Title\n:description: @\n"),
    ("adoc", "---\ntitle: @\n---\nText.\n"),
    ("md", "---\ntitle: @\n---\nText.\n"),
    ("md", "---\nmyst:\n  html_meta:\n    keywords: @\n---\n# Title\n"),
]
CONF = 'extensions = ["myst_parser"]\nproject = "@"\n'


def published(site):
    for path in filter(lambda path: path.is_file(), site.rglob("*")):
        data = path.read_bytes()
        if path.name == "objects.inv":
            data = zlib.decompress(data.split(b"\n", 4)[-1])
        yield path.name + html.unescape(data.decode(errors="replace"))


@pytest.mark.parametrize("seed", [1])
def test_a_planted_phrase_is_reported_or_absent(project, seed):
    rng = random.Random(seed)
    files, planted = {"a.png": "png"}, {}

    def plant(template):
        number = len(planted)
        word = "".join(rng.choices("bcdfghjklmnpqrstvwxz", k=7)).capitalize()
        is_word = "%" in template and "@" not in template.replace("a@a", "")
        phrase = word if is_word else rng.choice([f"{word} Cloud", word, f"蓝鹰{word}"])
        planted[phrase] = template
        text = re.sub(r"(?<=[ijnrstuvd])#|#(?=\.[st])|(?<=Title )#", str(number), template)
        if f"{number}.svg" in text:
            files[f"{number}.svg"] = SVG.replace("@", phrase)
        elif f"{number}.txt" in text:
            files[f"{number}.txt"] = phrase
        return re.sub("%" if is_word else "(?<!a)@", phrase, text)

    for suffix, title, templates in (
        ("adoc", "= Title\n:experimental:", ASCIIDOC),
        ("rst", "Title\n=====", RST),
        ("md", "# Title", MARKDOWN),
    ):
        blocks = map(plant, rng.sample(templates, len(templates)))
        files[f"in-{suffix}.{suffix}"] = "\n\nThen.\n\n".join([title, *blocks]) + "\n"
    files |= {f"head{n}.{suffix}": plant(text) for n, (suffix, text) in enumerate(HEADERS)}
    files |= {"conf.py": plant(CONF), plant("%.rst"): "Title\n=====\n"}
    forbid = json.dumps(list(planted))
    project.write({**files, "docweir.toml": f"[variants.free]\nforbid = {forbid}\n"})
    reported = {f.message.split("'")[1] for f in project.lint("Variants.Leak", with_fixes=False)}
    assert project.run("build", "--no-lint").returncode == 0
    site = " ".join(published(project.root / "_build/html/free"))
    leaked = {phrase for phrase in planted if phrase in site}
    assert not (missed := [planted[phrase] for phrase in leaked - reported]), "\n".join(missed)
    assert len(leaked) > len(planted) * 0.8
    hidden = ("// @", "////\n@\n////", ":unused#: @", '[foo="@"]\nText.', ".. @", "% @")
    assert [planted[phrase] for phrase in reported if planted[phrase] in hidden] == []


@pytest.mark.parametrize(
    ("phrase", "text", "leaks"),
    [
        ("蓝鹰", "欢迎使用蓝鹰产品", True),
        ("蓝鹰", "欢迎使用蓝\n鹰产品", True),
        ("Acme", "欢迎使用Acme产品", True),
        ("Acme", "Acme는 좋다", True),
        ("แอคมี", "ยินดีต้อนรับสู่แอคมีคลาวด์", True),
        ("Acme", "Use Ac\u00adme.", True),
        ("Bob's Cloud", "Use Bob\u2019s Cloud.", True),
        ("Acme", "Use Acmeé.", False),
        ("Acme", "See https://acme.example/acme[the site].", False),
        ("Acme", "See https://a.example/Acme[the site].", True),
    ],
)
def test_where_a_phrase_starts_and_ends(project, phrase, text, leaks):
    settings = f'[variants.a]\nforbid = ["{phrase}"]\n'
    project.write({"docweir.toml": settings, "a.adoc": f"= A\n\n{text}\n"})
    assert len(project.lint("Variants.Leak")) == leaks


def test_a_label_is_reported_where_it_is_typed(project):
    text = "= A\n:tip-caption: Acme tip\n\nTIP: One.\n\nTIP: Two.\n\nimage::a.svg[A]\n"
    files = {"a.adoc": text, "a.svg": SVG.replace("@", "Acme"), "conf.py": '\nproject = "Acme"\n'}
    project.write({"docweir.toml": '[variants.a]\nforbid = ["Acme"]\n', **files})
    assert project.places("Variants") == [
        "a.adoc:2:15 Variants.Leak",
        "a.svg:1:56 Variants.Leak",
        "conf.py:2:12 Variants.Leak",
    ]
